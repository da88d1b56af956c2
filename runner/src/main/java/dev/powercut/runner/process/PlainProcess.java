package dev.powercut.runner.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.engine.shell.Patience;
import dev.powercut.oracle.CannotRunException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * A worker that runs none of the user's commands, and so needs no supervisor. An engine in it may still start
 * processes. Those die first, so that it reaps them: a zombie's id in a lock file would look alive.
 */
final class PlainProcess implements ChildProcess {
    private static final Duration REAPING = Duration.ofSeconds(2);
    private static final long POLL_NANOS = 500_000;

    private final Process process;

    /** {@code output} gets all that it prints, and then no bytes. */
    PlainProcess(List<String> command, Consumer<byte[]> output) throws IOException {
        process = new ProcessBuilder(command).redirectErrorStream(true).start();
        Thread reader = new Thread("worker-output") {
            @Override
            public void run() {
                byte[] chunk = new byte[8192];
                try (InputStream stream = process.getInputStream()) {
                    for (int count = stream.read(chunk); count >= 0; count = stream.read(chunk)) {
                        output.accept(Arrays.copyOf(chunk, count));
                    }
                } catch (IOException e) {
                    output.accept(("\n(the rest of the output is lost: " + e.getMessage() + ")").getBytes(UTF_8));
                } finally {
                    output.accept(new byte[0]);
                }
            }
        };
        reader.setDaemon(true);
        reader.start();
    }

    @Override
    public long pid() {
        return process.pid();
    }

    @Override
    public OutputStream input() {
        return process.getOutputStream();
    }

    @Override
    public boolean isAlive() {
        return process.isAlive();
    }

    @Override
    public boolean awaitExit(long nanos) {
        try {
            return process.waitFor(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            throw CannotRunException.interrupted(e);
        }
    }

    @Override
    public int status() {
        return process.exitValue();
    }

    @Override
    public boolean kill() {
        List<ProcessHandle> descendants =
                process.isAlive() ? process.descendants().toList() : List.of();
        // Parents first, so that none gets to restart or clean up after another.
        descendants.forEach(ProcessHandle::destroyForcibly);
        Patience patience = new Patience(REAPING);
        while (!descendants.isEmpty() && descendants.stream().anyMatch(ProcessHandle::isAlive) && !patience.isSpent()) {
            LockSupport.parkNanos(POLL_NANOS);
        }
        // Through the handle, since Process.destroyForcibly would drop the output that is still in the pipe.
        process.toHandle().destroyForcibly();
        process.onExit().join();
        return !descendants.isEmpty();
    }
}
