package dev.powercut.runner.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.powercut.engine.shell.OutputTail;
import dev.powercut.engine.shell.Patience;
import dev.powercut.engine.shell.ShellProcess;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.runner.cli.ShellCommand;
import dev.powercut.runner.process.Shutdown;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A script in {@code /bin/sh} that may neither hang nor flood us. It has a session of its own, so it has no terminal to
 * wait for, and its {@code kill 0} spares us. Closing it kills all that it started.
 */
final class WatchedShell implements AutoCloseable {
    /** By way of the environment, no character of the words is taken for anything else. */
    private static final String RUN_WORDS = "set -- \"$POWERCUT_WORDS\"; unset POWERCUT_WORDS; eval \"exec $1\"";

    /** A status follows its marker in this many digits. */
    static final int STATUS_DIGITS = 3;

    private static final long POLL_NANOS = 50_000_000;

    private final ShellProcess shell;
    private final OutputTail errors;
    private final byte[] chunk = new byte[1 << 16];
    private @Nullable Patience patience;
    private boolean hung;
    private boolean closed;

    WatchedShell(List<String> launcher, String script, Path directory, ProcessBuilder builder) throws IOException {
        List<String> words = new ArrayList<>(launcher);
        words.addAll(List.of("setsid", "/bin/sh", "-c", script));
        builder.environment().put("POWERCUT_WORDS", ShellCommand.line(words));
        shell = new ShellProcess(RUN_WORDS, directory, builder);
        errors = new OutputTail(shell.process().getErrorStream());
        Thread watchdog = new Thread(this::watch, "shell-watchdog");
        watchdog.setDaemon(true);
        watchdog.start();
    }

    ShellProcess shell() {
        return shell;
    }

    private void watch() {
        while (isOpenAfterALook()) {
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    private synchronized boolean isOpenAfterALook() {
        if (patience != null && patience.isSpent()) {
            hung = true;
            close();
        }
        return !closed;
    }

    /** Returns whether time had run out. */
    private synchronized boolean limitTo(@Nullable Patience limit) {
        patience = limit;
        return hung;
    }

    synchronized boolean isOpen() {
        return !closed;
    }

    /**
     * Reads until the script ends, or prints {@code marker} and a status. In the first case it is closed.
     *
     * @param whole whether to keep the output
     */
    CommandResult await(Duration timeout, @Nullable String marker, boolean whole) throws IOException {
        limitTo(new Patience(timeout));
        StringBuilder output = new StringBuilder();
        int end = read(output, marker);
        boolean flooded = (end < 0 ? output.length() : end) > CommandResult.MOST_OUTPUT;
        int status = 0;
        if (end >= 0) {
            int digits = end + requireNonNull(marker).length();
            status = Integer.parseInt(output, digits, digits + STATUS_DIGITS, 10);
            output.setLength(end);
        } else if (!flooded) {
            status = shell.process().onExit().join().exitValue();
        }
        boolean timedOut = limitTo(null);
        if (end < 0) {
            close();
            // Ctrl-C kills it too.
            Shutdown.awaitIfUnderWay();
        }
        CommandResult.End how =
                flooded ? CommandResult.End.FLOODED : timedOut ? CommandResult.End.HUNG : CommandResult.End.EXITED;
        return CommandResult.of(how, status, flooded ? "" : output.toString(), whole);
    }

    /** Returns where the marker stands, or -1 at the end of the output or past its limit. */
    private int read(StringBuilder output, @Nullable String marker) throws IOException {
        int trailer = marker == null ? 0 : marker.length() + STATUS_DIGITS;
        while (output.length() <= CommandResult.MOST_OUTPUT + trailer) {
            int count = shell.process().getInputStream().read(chunk);
            if (count < 0) {
                break;
            }
            int searched = output.length() - trailer;
            output.append(new String(chunk, 0, count, ISO_8859_1));
            int at = marker == null ? -1 : output.indexOf(marker, searched);
            if (at >= 0 && at + trailer <= output.length()) {
                return at;
            }
        }
        return -1;
    }

    /** Closes it, and gives the last lines of its standard error. */
    List<String> lastErrors() {
        close();
        try {
            return errors.lines();
        } catch (InterruptedException e) {
            throw CannotRunException.interrupted(e);
        }
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            shell.close();
        }
    }
}
