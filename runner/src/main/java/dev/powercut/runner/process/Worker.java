package dev.powercut.runner.process;

import dev.powercut.engine.RunClock;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.Texts;
import dev.powercut.worker.protocol.Job;
import dev.powercut.worker.protocol.WorkerReply;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Does jobs in another process, which is started when needed and replaced once it is gone. This is the only place that
 * interprets a death, a timeout or a shutdown: while the runner shuts down, no call returns.
 *
 * <p>One thread uses it at a time. An interrupt of that thread ends a call with {@link CannotRunException}.
 */
public final class Worker implements AutoCloseable {
    /** For our own work on a busy machine. It only has to end a hang. */
    public static final Duration PATIENCE = Duration.ofMinutes(10);

    private final WorkerJvm jvm;
    private @Nullable WorkerPipes pipes;
    private boolean up;
    private Duration timeout = PATIENCE;
    private long killAt = Long.MAX_VALUE;

    public Worker(WorkerJvm jvm) {
        this.jvm = jvm;
    }

    /** Starts the process ahead of its first call, and does not wait for it. Returns its id. */
    public long start() {
        return connected().pid();
    }

    public <P, R> CallEnd<R> call(Job<P, R> job, Duration timeout) {
        return call(job, timeout, progress -> {});
    }

    /**
     * Throws {@link CannotRunException} if the job threw, or if the process did not come up.
     *
     * @param timeout for each reply: it starts once the process is up, and anew after each progress
     * @param progress gets all that was sent before the end, in order, on the calling thread
     */
    public <P, R> CallEnd<R> call(Job<P, R> job, Duration timeout, Consumer<? super P> progress) {
        CallEnd<R> end = null;
        try {
            awaitUp();
            this.timeout = timeout;
            connected().send(job);
            end = follow(connected(), progress);
            return end;
        } finally {
            if (!(end instanceof CallEnd.Done) || connected().wasKilled()) {
                close();
            }
            killAt = Long.MAX_VALUE;
            Shutdown.awaitIfUnderWay();
        }
    }

    /** From a call's {@code progress}: another timeout for the rest of that call. */
    public void changeTimeout(Duration timeout) {
        this.timeout = timeout;
    }

    /** From a call's {@code progress}, or before the call: SIGKILL so long from now, unless the call ends first. */
    public void killAfter(Duration delay) {
        killAt = RunClock.nanoTime() + delay.toNanos();
    }

    /** The last lines that the running process has printed. */
    public String lastOutput() {
        return pipes == null ? "" : pipes.lastOutput();
    }

    /** For a process that has closed its pipes: waits for its end, and returns its status. */
    int awaitEnd() {
        WorkerPipes ended = connected();
        ended.finish();
        return ended.exitStatus();
    }

    /** Lets an idle process end by itself, which is cheaper than a kill. The next call gets a fresh one. */
    public void retire() {
        if (pipes != null) {
            pipes.finish();
            close();
        }
    }

    /** Kills the process and its descendants, and waits until they are reaped. The next call gets a fresh one. */
    @Override
    public void close() {
        if (pipes != null) {
            pipes.kill();
            pipes = null;
            up = false;
        }
    }

    private WorkerPipes connected() {
        if (pipes == null) {
            pipes = jvm.start();
        }
        return pipes;
    }

    private void awaitUp() {
        if (!up && connected().next(RunClock.nanoTime() + PATIENCE.toNanos()) == null) {
            died(connected()).orCannotRun("start a worker");
        }
        up = true;
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // The job's types say what it sends.
    private <P, R> CallEnd<R> follow(WorkerPipes process, Consumer<? super P> progress) {
        boolean hung = false;
        while (true) {
            long now = RunClock.nanoTime();
            long deadline = now + timeout.toNanos();
            WorkerReply reply = now < killAt || process.wasKilled() ? process.next(Math.min(deadline, killAt)) : null;
            if (reply == null && (process.wasKilled() || process.isOver())) {
                if (process.diedByItself()) {
                    return died(process);
                }
                return hung
                        ? new CallEnd.Hung<>(timeout, process.lastOutput())
                        : new CallEnd.Killed<>(process.lastOutput());
            } else if (reply == null) {
                hung = deadline < killAt;
                process.kill();
            } else if (reply.meaning() == WorkerReply.Meaning.PROGRESS) {
                progress.accept((P) reply.value());
            } else if (!process.lostChildren()) { // What the job makes of their death is our doing.
                if (reply.meaning() == WorkerReply.Meaning.CANNOT_RUN) {
                    throw new CannotRunException(Texts.plain(String.valueOf(reply.value())));
                }
                return new CallEnd.Done<>((R) reply.value());
            }
        }
    }

    private static <R> CallEnd<R> died(WorkerPipes process) {
        process.kill();
        Shutdown.awaitIfItEnded(process.exitStatus());
        return new CallEnd.Died<>(process.exitStatus(), process.lastOutput());
    }
}
