package dev.powercut.runner.process;

import static java.util.Objects.requireNonNull;

import dev.powercut.engine.shell.Patience;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.worker.supervisor.Notice;
import dev.powercut.worker.supervisor.Order;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A command on a {@link Machine}: its first process, and all that descend from it, daemons too. */
public final class RunningCommand implements ChildProcess {
    public static final int SIGKILL = 9;
    public static final int SIGTERM = 15;
    public static final int SIGCONT = 18;
    public static final int SIGSTOP = 19;

    private static final long POLL_NANOS = 100_000_000;

    final int number;

    private final Machine machine;
    private final Consumer<byte[]> output;
    private final Consumer<byte[]> errors;
    private final CompletableFuture<Boolean> exited = new CompletableFuture<>();
    private final CompletableFuture<Boolean> gone = new CompletableFuture<>();
    private volatile Notice.@Nullable Exited exit;
    private int pid;
    private @Nullable OutputStream input;

    RunningCommand(Machine machine, int number, Consumer<byte[]> output, Consumer<byte[]> errors) {
        this.machine = machine;
        this.number = number;
        this.output = output;
        this.errors = errors;
    }

    void started(int process, @Nullable OutputStream pipe) {
        pid = process;
        input = pipe;
    }

    void accept(Notice.OfCommand notice) {
        if (notice instanceof Notice.Printed printed) {
            (printed.isError() ? errors : output).accept(printed.bytes());
        } else if (notice instanceof Notice.Exited end) {
            exit = end;
            exited.complete(true);
        } else {
            gone.complete(true);
        }
    }

    /** Its machine has broken down. */
    void abandon() {
        exited.complete(true);
        gone.complete(true);
    }

    @Override
    public long pid() {
        return pid;
    }

    @Override
    public OutputStream input() {
        return requireNonNull(input);
    }

    /** All that it printed until then has been passed on. */
    @Override
    public boolean awaitExit(long nanos) {
        try {
            return exited.get(nanos, TimeUnit.NANOSECONDS);
        } catch (TimeoutException | ExecutionException notYet) {
            return false;
        } catch (InterruptedException e) {
            throw CannotRunException.interrupted(e);
        }
    }

    /** Time in which we ourselves were stopped does not count. */
    public boolean exitsWithin(Duration timeout) {
        Patience patience = new Patience(timeout);
        while (!awaitExit(Math.min(POLL_NANOS, timeout.toNanos()))) {
            if (patience.isSpent()) {
                return false;
            }
        }
        return true;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It only hands the task on.
    void whenExited(Runnable task) {
        exited.thenRun(task);
    }

    @Override
    public boolean isAlive() {
        return !exited.isDone();
    }

    @Override
    public int status() {
        return exit().status();
    }

    /** The names of the processes that still ran when the first one ended. */
    public List<String> leftRunning() {
        return exit().left().stream().map(RawNames::text).toList();
    }

    private Notice.Exited exit() {
        if (exit == null) {
            machine.requireWorking();
        }
        return requireNonNull(exit);
    }

    public boolean isGone() {
        return gone.isDone();
    }

    public List<ProcessHandle> processes() {
        return machine.order(new Order.Processes(number)).stream()
                .flatMap(id -> ProcessHandle.of(id).stream())
                .toList();
    }

    /** To all its processes. Any thread may call it, and it does not wait. */
    public void signal(int signal) {
        machine.tell(new Order.Signal(number, signal));
    }

    /** All at one instant, as far as their files can tell. */
    @Override
    public boolean kill() {
        if (!isGone()) {
            signal(SIGKILL);
            gone.join();
        }
        try {
            if (input != null) {
                input.close();
            }
        } catch (IOException unread) {
            // Nobody is left to read it.
        }
        return false;
    }
}
