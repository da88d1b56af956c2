package dev.powercut.runner.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.Texts;
import dev.powercut.runner.process.Shutdown;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;

/**
 * A shell that runs the commands which attach and mount, and undoes them when its input ends: when we close it, or are
 * killed. It has a session of its own, so it outlasts a signal to our process group by that moment. Since it does one
 * thing at a time, no mount can come after the undoing.
 */
final class CleanupShell implements AutoCloseable {
    private static final String END = "powercut-status ";
    private static final String SCRIPT = "trap '' PIPE; while read -r line; do eval \"$line\" </dev/null 2>&1; "
            + "printf '\\n" + END + "%s\\n' $?; done; eval \"$1\" >/dev/null 2>&1";

    private final Process shell;
    private final Shutdown.Registration onSignal;

    /** Both the script {@code undo} and the commands find the {@code variables} in their environment. */
    CleanupShell(String undo, Map<String, String> variables) throws IOException {
        ProcessBuilder builder = new ProcessBuilder("setsid", "sh", "-c", SCRIPT, "powercut-cleanup", undo)
                .directory(new File("/"))
                .redirectErrorStream(true);
        builder.environment().putAll(variables);
        shell = builder.start();
        // A shutdown kills all our children first.
        onSignal = Shutdown.before(() -> {
            try {
                builder.redirectInput(new File("/dev/null")).start().onExit().join();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** Runs one line, and returns what it printed. Throws if it fails. */
    synchronized String run(String command) throws IOException {
        shell.outputWriter(UTF_8).append(command).append('\n').flush();
        StringBuilder output = new StringBuilder();
        String line = shell.inputReader(UTF_8).readLine();
        for (;
                line != null && !line.startsWith(END);
                line = shell.inputReader(UTF_8).readLine()) {
            output.append(line).append('\n');
        }
        Shutdown.awaitIfUnderWay();
        if (!(END + 0).equals(line)) {
            throw new CannotRunException(
                    command + " failed: " + Texts.plain(output.toString().strip()));
        }
        return output.toString().strip();
    }

    @Override
    public void close() throws IOException {
        Shutdown.awaitIfUnderWay();
        shell.getOutputStream().close();
        shell.onExit().join();
        onSignal.close();
    }
}
