package dev.powercut.runner.process;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.reports.Texts;
import dev.powercut.worker.calls.Rules;
import dev.powercut.worker.supervisor.Launch;
import dev.powercut.worker.supervisor.Notice;
import dev.powercut.worker.supervisor.Order;
import dev.powercut.worker.supervisor.Plan;
import dev.powercut.worker.supervisor.Request;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Some commands, with all that they start, under one set of {@link Rules}. Once it is closed, none of their processes
 * is left. Any thread may use it. Methods throw {@link CannotRunException} if the supervisor is in trouble.
 */
public final class Machine implements AutoCloseable {
    private static final String REMEDY = ". Powercut follows a program with ptrace, which takes Linux 5.3 or later,"
            + " kernel.yama.ptrace_scope below 2, no debugger above this process, and a container that allows it"
            + " (--cap-add=SYS_PTRACE in Docker)";

    private final Supervisor supervisor;
    private final int number;
    private final boolean ownNetwork;
    private final Map<Integer, RunningCommand> commands = new ConcurrentHashMap<>();
    private final AtomicInteger lastCommand = new AtomicInteger();
    private final Map<Thread, CompletableFuture<Object>> awaited = new ConcurrentHashMap<>();
    private final List<Consumer<Record>> listeners = new CopyOnWriteArrayList<>();
    private volatile @Nullable String trouble;

    Machine(Supervisor supervisor, Plan plan) {
        this.supervisor = supervisor;
        ownNetwork = plan.ownNetwork();
        number = supervisor.add(this);
        try {
            ask(plan);
        } catch (CannotRunException e) {
            supervisor.remove(number);
            throw trouble == null
                    ? e
                    : new CannotRunException("cannot supervise a process (" + trouble + ")" + REMEDY, e);
        }
    }

    public static Machine of(Rules rules) {
        return new Machine(Supervisor.get(), new Plan(rules, Map.of(), false));
    }

    /** Null where the system gives us no such namespaces. */
    public static @Nullable Machine inNamespaces(Rules rules, Map<Path, Path> covers, boolean ownNetwork) {
        Map<String, String> raw = new LinkedHashMap<>();
        covers.forEach((place, cover) -> raw.put(RawNames.of(place), RawNames.of(cover)));
        try {
            return new Machine(Supervisor.get(), new Plan(rules, raw, ownNetwork));
        } catch (CannotRunException forbidden) {
            return null;
        }
    }

    public boolean isOpen() {
        return trouble == null;
    }

    public boolean hasOwnNetwork() {
        return ownNetwork;
    }

    /** It gets every notice but the answers, in order, on the thread that reads those of all machines. */
    public void listen(Consumer<Record> listener) {
        listeners.add(listener);
    }

    /** {@code output} and {@code errors} are called on that thread too. */
    RunningCommand start(Launch launch, Consumer<byte[]> output, Consumer<byte[]> errors) {
        RunningCommand command = new RunningCommand(this, lastCommand.incrementAndGet(), output, errors);
        commands.put(command.number, command);
        try {
            int[] started = order(new Order.Start(command.number, launch));
            command.started(started[0], started[1] < 0 ? null : new FileOutputStream(supervisor.handle(started[1])));
            if (started[1] >= 0) {
                tell(new Order.Release(started[1]));
            }
            return command;
        } catch (IOException | CannotRunException e) {
            commands.remove(command.number);
            throw new CannotRunException(
                    "cannot start " + RawNames.text(launch.words().get(0)) + ": " + e.getMessage(), e);
        }
    }

    @SuppressWarnings("unchecked") // The order's type says what it answers.
    public <R> R order(Order<R> order) {
        return (R) ask((Record) order);
    }

    private Object ask(Record content) {
        CompletableFuture<Object> answer = supervisor.ask(number, content);
        awaited.put(Thread.currentThread(), answer);
        try {
            requireWorking();
            return Supervisor.await(answer);
        } finally {
            awaited.remove(Thread.currentThread(), answer);
        }
    }

    /** Sends an order or an {@link Intent.Answer}, and waits for nothing. */
    public void tell(Record content) {
        supervisor.send(new Request(number, 0, content));
    }

    void requireWorking() {
        if (trouble != null) {
            throw new CannotRunException(Texts.plain(trouble));
        }
    }

    void accept(Record notice) {
        for (Consumer<Record> listener : listeners) {
            listener.accept(notice);
        }
        if (notice instanceof Notice.OfCommand news) {
            RunningCommand command =
                    news instanceof Notice.Gone ? commands.remove(news.command()) : commands.get(news.command());
            if (command != null) {
                command.accept(news);
            }
        } else if (notice instanceof Notice.Broke broke) {
            trouble = broke.problem();
            awaited.values().forEach(answer -> answer.completeExceptionally(new IOException(broke.problem())));
            commands.values().forEach(RunningCommand::abandon);
        }
    }

    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        try {
            if (trouble == null) {
                order(new Order.Close());
                trouble = "the machine is closed";
            }
        } finally {
            supervisor.remove(number);
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    void stopListening(Consumer<Record> listener) {
        listeners.remove(listener);
    }
}
