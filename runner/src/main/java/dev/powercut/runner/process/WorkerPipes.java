package dev.powercut.runner.process;

import dev.powercut.engine.RunClock;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.Texts;
import dev.powercut.worker.protocol.Job;
import dev.powercut.worker.protocol.MessageCodec;
import dev.powercut.worker.protocol.WorkerReply;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Duration;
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

    /** No reply is empty. */
    private static final String END_OF_OUTPUT = "";

    private final Process process;
    private final boolean launched;
    private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();
    private final ReplyReader reader = new ReplyReader(replies);
    private long drainedBy = Long.MAX_VALUE;
    private boolean outputEnded;
    private boolean killed;
    private boolean hadChildren;
    private int unreadAtKill;

    WorkerPipes(Process process, boolean launched) {
        this.process = process;
        this.launched = launched;
        Thread thread = new Thread("worker-output") {
            @Override
            public void run() {
                try {
                    reader.readAll(process.getInputStream());
                } finally {
                    replies.add(END_OF_OUTPUT);
                }
            }
        };
        thread.setDaemon(true);
        thread.start();
    }

    /** If the process is dead, {@link #next} says so. */
    void send(Job<?, ?> job) {
        byte[] message = MessageCodec.encode(job);
        reader.forgetOutput();
        try {
            DataOutputStream in = new DataOutputStream(process.getOutputStream());
            in.writeInt(message.length);
            in.write(message);
            in.flush();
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
                    process.waitFor(wait, TimeUnit.NANOSECONDS);
                } else {
                    String reply = replies.poll(wait, TimeUnit.NANOSECONDS);
                    unreadAtKill -= reply == null ? 0 : 1;
                    if (reply != null && !reply.equals(END_OF_OUTPUT)) {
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
            process.getOutputStream().close();
            process.waitFor(1, TimeUnit.MINUTES);
        } catch (IOException dead) {
            // As was wanted.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    void kill() {
        if (!killed) {
            killed = true;
            unreadAtKill = replies.size();
            hadChildren = new ProcessTree(process, launched).kill();
        }
    }

    boolean wasKilled() {
        return killed;
    }

    /** Whether what was read last may come from the moment by which a killed worker outlives its children. */
    boolean lostChildren() {
        return hadChildren && unreadAtKill < 0;
    }

    /** It may also have ended a moment before the kill. A launcher's status does not tell. */
    boolean diedByItself() {
        return !killed || (!launched && !lostChildren() && exitStatus() != KILLED);
    }

    long pid() {
        return process.pid();
    }

    int exitStatus() {
        return process.exitValue();
    }

    String lastOutput() {
        return reader.lastOutput();
    }
}
