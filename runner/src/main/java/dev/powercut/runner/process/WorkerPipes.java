package dev.powercut.runner.process;

import dev.powercut.engine.RunClock;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.reports.Texts;
import dev.powercut.worker.protocol.Job;
import dev.powercut.worker.protocol.MessageCodec;
import dev.powercut.worker.protocol.WorkerReply;
import dev.powercut.worker.supervisor.Launch;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The pipes to one worker process. */
final class WorkerPipes {
    private static final int KILLED = 128 + 9;
    private static final long POLL_NANOS = 100_000_000;

    /** How long output may keep coming after the process has ended: a child of it may hold the pipe open. */
    private static final Duration DRAIN_TIME = Duration.ofSeconds(5);

    private final ChildProcess process;
    private final @Nullable Machine ownMachine;
    private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();
    private final ReplyReader reader = new ReplyReader(replies);
    private long drainedBy = Long.MAX_VALUE;
    private boolean outputEnded;
    private boolean killed;
    private boolean hadChildren;
    private int unreadAtKill;

    WorkerPipes(List<String> command, @Nullable Machine machine, boolean ownsIt) throws IOException {
        ownMachine = ownsIt ? machine : null;
        if (machine == null) {
            process = new PlainProcess(command, reader);
            return;
        }
        Launch launch = new Launch(
                command.stream().map(RawNames::raw).toList(),
                Map.of(),
                RawNames.of(Path.of("").toAbsolutePath()),
                null,
                true);
        RunningCommand supervised = machine.start(launch, reader, reader);
        supervised.whenExited(() -> reader.accept(new byte[0]));
        process = supervised;
    }

    /** If the process is dead, {@link #next} says so. */
    void send(Job<?, ?> job) {

        reader.forgetOutput();
        try {
            MessageCodec.write(process.input(), job);
        } catch (IOException dead) {
            // See above.
        }
    }

    /** Null if the process lives and {@link RunClock} has reached the deadline, or if it is dead and all was read. */
    @Nullable
    WorkerReply next(long deadline) {
        try {
            while (!isOver()) {
                long now = RunClock.nanoTime();
                boolean alive = process.isAlive();
                drainedBy = alive ? drainedBy : Math.min(drainedBy, now + DRAIN_TIME.toNanos());
                long left = (alive ? deadline : drainedBy) - now;
                long wait = Math.min(left, POLL_NANOS);
                if (outputEnded) {
                    process.awaitExit(wait);
                } else {
                    String reply = replies.poll(wait, TimeUnit.NANOSECONDS);
                    unreadAtKill -= reply == null ? 0 : 1;
                    if (reply != null && !reply.equals(ReplyReader.END_OF_OUTPUT)) {
                        return WorkerReply.parse(reply);
                    }
                    outputEnded = reply != null || (!alive && left <= 0);
                }
                if (left <= 0 && process.isAlive()) {
                    break;
                }
            }
            return null;
        } catch (InterruptedException e) {
            throw CannotRunException.interrupted(e);
        } catch (IllegalArgumentException e) {
            throw new CannotRunException("a worker's reply is unreadable: " + Texts.plain(Texts.explain(e)), e);
        }
    }

    /** Whether the process is dead and all its output was read. */
    boolean isOver() {
        return outputEnded && !process.isAlive();
    }

    /** Ends the worker's input, on which it halts. */
    void finish() {
        try {
            process.input().close();
            process.awaitExit(TimeUnit.MINUTES.toNanos(1));
        } catch (IOException dead) {
            // As was wanted.
        }
    }

    void kill() {
        if (!killed) {
            killed = true;
            unreadAtKill = replies.size();
            hadChildren = process.kill();
            if (ownMachine != null) {
                ownMachine.close();
            }
        }
    }

    boolean wasKilled() {
        return killed;
    }

    /** Whether what was read last may come from the moment by which a killed worker outlives its children. */
    boolean lostChildren() {
        return hadChildren && unreadAtKill < 0;
    }

    /** It may also have ended a moment before the kill. */
    boolean diedByItself() {
        return !killed || (!lostChildren() && exitStatus() != KILLED);
    }

    long pid() {
        return process.pid();
    }

    int exitStatus() {
        return process.status();
    }

    String lastOutput() {
        return reader.lastOutput();
    }
}
