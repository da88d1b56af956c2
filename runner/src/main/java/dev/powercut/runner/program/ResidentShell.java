package dev.powercut.runner.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.Program;
import dev.powercut.runner.cli.ShellCommand;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

/**
 * A shell that runs one command again and again, each time in a subshell. To start a process from the JVM costs more
 * than a small command does.
 */
final class ResidentShell implements Closeable {
    private static final String SCRIPT =
            "while read -r _; do eval %s < %s; printf %s%%0" + WatchedShell.STATUS_DIGITS + "d $?; done";

    /** To look at more processes than this one by one is slower than to list all. */
    private static final int MOST_NEW_PROCESSES = 2000;

    private final String marker =
            "end" + Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE);
    private final RandomAccessFile loadAverage = new RandomAccessFile("/proc/loadavg", "r");
    private final byte[] line = new byte[128];
    private final WatchedShell watched;
    private final Consumer<String> leftRunning;

    /** {@code leftRunning} is told the name of what the command leaves behind. That is killed, and this shell with it. */
    ResidentShell(List<String> launcher, Program program, String command, View view, Consumer<String> leftRunning)
            throws IOException {
        this.leftRunning = leftRunning;
        ProcessBuilder builder = new ProcessBuilder().directory(new File("/"));
        if (program.judged() == Program.Judged.BY_CHECK) {
            builder.environment().put("POWERCUT_OUTPUT", view.output().toString());
        }
        // With the subshell inside the eval, the shell lets the last program take its place, and saves a fork.
        String subshell = "(cd \"$POWERCUT_DIR\" || exit; " + command + "\n)";
        String script = String.format(
                SCRIPT,
                ShellCommand.line(List.of(subshell)),
                ShellCommand.line(List.of(view.input().path().toString())),
                marker);
        watched = new WatchedShell(launcher, script, view.directory(), builder);
    }

    /** Once it is not, it runs nothing more. */
    boolean isOpen() {
        return watched.isOpen();
    }

    /** When it returns, no process of the command is left. */
    CommandResult run(Duration timeout, boolean whole) throws IOException {
        Process process = watched.shell().process();
        long before = latestProcess();
        process.getOutputStream().write('\n');
        process.getOutputStream().flush();
        CommandResult result = watched.await(timeout, marker, whole);
        if (isOpen() && mayHaveLeftSomething(before)) {
            watched.shell().running().stream()
                    .filter(each -> each.pid() != process.pid())
                    .findFirst()
                    .ifPresent(left -> {
                        leftRunning.accept(left.info().command().orElse("a process"));
                        watched.close();
                    });
        }
        // What was printed after the command's end must not count for the next state.
        if (isOpen() && process.getInputStream().available() > 0) {
            watched.close();
        }
        return result;
    }

    /** Process ids rise, so only the few new ones need a look. One that forks and ends meanwhile adds to them. */
    private boolean mayHaveLeftSomething(long before) throws IOException {
        long seen = before;
        for (long latest = latestProcess(); latest > seen; latest = latestProcess()) {
            while (seen < latest) {
                if (++seen - before > MOST_NEW_PROCESSES
                        || (new File("/proc/".concat(Long.toString(seen))).exists()
                                && watched.shell().tags(seen))) {
                    return true;
                }
            }
        }
        // The subshell took an id, so they have wrapped around if none is new, or if the latest is now lower.
        return seen == before || latestProcess() < seen;
    }

    /** The last field of {@code /proc/loadavg}. */
    private long latestProcess() throws IOException {
        loadAverage.seek(0);
        String text = new String(line, 0, loadAverage.read(line) - 1, ISO_8859_1);
        return Long.parseLong(text, text.lastIndexOf(' ') + 1, text.length(), 10);
    }

    /** Runs the command a last time, and gives all that it said. */
    CommandResult runAndClose(Duration timeout) throws IOException {
        try (this) {
            return run(timeout, true).withErrors(watched.lastErrors());
        }
    }

    @Override
    public void close() throws IOException {
        try (loadAverage) {
            watched.close();
        }
    }
}
