package dev.powercut.engine.server;

import dev.powercut.engine.api.SetupException;
import dev.powercut.engine.shell.OutputTail;
import dev.powercut.engine.shell.Patience;
import dev.powercut.engine.shell.ShellProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One life of a server. */
final class ServerProcess {
    private static final int ENDED_BY_SIGTERM = 128 + 15;
    private static final long LONGEST_PAUSE_MILLIS = 100;

    final Ports ports;
    private final String ready;
    private final Path dir;
    private final long started = System.nanoTime();
    private final Duration limit;
    private final ShellProcess shell;
    private final OutputTail output;

    ServerProcess(Server server, Path dir) throws IOException {
        this.dir = dir;
        limit = server.limit();
        ready = server.ready();
        ports = new Ports(List.of(server.command(), ready), Map.of());
        shell = start(ShellProcess.withoutShell(server.command()));
        output = new OutputTail(shell.process().getInputStream());
    }

    private ShellProcess start(String command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder().redirectErrorStream(true);
        builder.environment().putAll(ports.variables());
        ShellProcess process = new ShellProcess(ports.fill(command), dir, builder);
        process.process().getOutputStream().close();
        return process;
    }

    /** Whether one of its own processes listens on the port by now. */
    boolean listens() {
        return !ports.listenersAmong(shell.running()).isEmpty();
    }

    /** Runs {@code --ready} once, if there is one. Null if it is content, and else how it ended. */
    @Nullable
    String whyNotReady(Patience patience) throws IOException, InterruptedException {
        if (ready.isEmpty()) {
            return null;
        }
        try (ShellProcess probe = start(ready)) {
            OutputTail said = new OutputTail(probe.process().getInputStream());
            if (!patience.waitFor(probe.process())) {
                return "--ready does not end";
            }
            int status = probe.process().exitValue();
            String problem = status == 0 ? null : said.after("--ready ends with status " + status);
            if (problem != null && probe.couldNotRun()) {
                throw new SetupException(problem);
            }
            return problem;
        }
    }

    /** Signals the process that listens, which need not be the shell. */
    private void terminate() {
        List<ProcessHandle> listeners = ports.listenersAmong(shell.running());
        (listeners.isEmpty() ? List.of(shell.process().toHandle()) : listeners).forEach(ProcessHandle::destroy);
    }

    /** Waits a little, and the longer the slower its start has been. Returns false if it has ended. */
    boolean pause() throws InterruptedException {
        long millis = Math.min(3 + (System.nanoTime() - started) / 4_000_000, LONGEST_PAUSE_MILLIS);
        return !endsWithin(millis);
    }

    boolean endsWithin(long millis) throws InterruptedException {
        return shell.process().waitFor(millis, TimeUnit.MILLISECONDS);
    }

    /** Says how it ended, when it should not have. Throws if it is the command that is wrong. */
    IOException ending() throws InterruptedException {
        int status = shell.process().exitValue();
        if (status == 0 && !shell.running().isEmpty()) {
            throw new SetupException("--server must stay in the foreground, but it left a daemon and ended");
        }
        String message = output.after("the server ended with status " + status);
        if (shell.couldNotRun()) {
            throw new SetupException(message);
        }
        return new IOException(message);
    }

    /** Kills it, and says that it did not do {@code what} in time. */
    IOException tooSlowTo(String what, String detail) throws InterruptedException {
        kill();
        return new SlowServerException(
                output.after("the server did not " + what + " within " + limit.toSeconds() + " s" + detail));
    }

    /** Kills it, and adds its last words to the problem. */
    IOException failure(String problem) throws InterruptedException {
        kill();
        return new IOException(output.after(problem));
    }

    /** Sends SIGTERM, waits for its end, and kills what it leaves. */
    void stop() throws IOException, InterruptedException {
        try {
            if (!shell.process().isAlive()) {
                throw ending();
            }
            terminate();
            if (!new Patience(limit).waitFor(shell.process())) {
                throw tooSlowTo("stop on SIGTERM", "");
            } else if (shell.process().exitValue() > 128 && shell.process().exitValue() != ENDED_BY_SIGTERM) {
                // Any status of its own will do, since some end with 1 after a tidy stop. Another signal is a crash.
                throw new IOException(output.after(
                        "the server ended with status " + shell.process().exitValue() + " when it got SIGTERM"));
            }
        } finally {
            kill();
        }
    }

    void kill() {
        shell.close();
        ports.close();
    }
}
