package dev.powercut.engine.shell;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * A command in {@code /bin/sh} that an engine consists of. The worker that starts it is supervised, and so are all the
 * command's processes, daemons too.
 */
public final class ShellProcess implements AutoCloseable {
    public static final String DIRECTORY = "POWERCUT_DIR";
    public static final String CALLERS_DIRECTORY = "POWERCUT_CWD";

    private static final long POLL_NANOS = 1_000_000;

    private final Process process;

    /**
     * Starts {@code command} with {@code dir} for each {@code {dir}} in it, and as {@code $POWERCUT_DIR}.
     *
     * @param builder has the streams and the working directory that the command is to get
     */
    public ShellProcess(String command, Path dir, ProcessBuilder builder) throws IOException {
        builder.environment().put(DIRECTORY, dir.toAbsolutePath().toString());
        builder.environment()
                .put(CALLERS_DIRECTORY, Path.of("").toAbsolutePath().toString());
        process = builder.command("/bin/sh", "-c", withDirVariable(command)).start();
    }

    /**
     * Has the program take its shell's place, if the command is no more than a program and its arguments. Its own status
     * is then the one that we learn.
     */
    public static String withoutShell(String command) {
        boolean simple = command.matches("(?!(exec|command|eval|time|\\.) )[\\w./-]+ [^;&|()`\n]*");
        return simple ? "exec " + command : command;
    }

    /** Puts the variable in, quoted to suit the quotes that are open there: no character of the path is special. */
    public static String withDirVariable(String command) {
        return replaceQuoted(command, "{dir}", "${" + DIRECTORY + "}");
    }

    /** As {@link #withDirVariable}, for a text that is known now. */
    public static String withLiteral(String command, String placeholder, String text) {
        return replaceQuoted(command, placeholder, text.replaceAll("[$`\"\\\\]", "\\\\$0"));
    }

    /** {@code text} is as it would stand between double quotes. */
    private static String replaceQuoted(String command, String placeholder, String text) {
        StringBuilder script = new StringBuilder();
        char quote = 0;
        for (int i = 0; i < command.length(); i++) {
            char c = command.charAt(i);
            if (command.startsWith(placeholder, i) && !command.startsWith("$", i - 1)) {
                String around = quote == '"' ? "" : "\"";
                String pause = quote == '\'' ? "'" : "";
                script.append(pause + around + text + around + pause);
                i += placeholder.length() - 1;
                continue;
            }
            script.append(c);
            if (c == '\\' && quote != '\'' && i + 1 < command.length()) {
                script.append(command.charAt(++i));
            } else if (c == quote) {
                quote = 0;
            } else if (quote == 0 && (c == '\'' || c == '"')) {
                quote = c;
            }
        }
        return script.toString();
    }

    /** Returns the shell, or the program that took its place. */
    public Process process() {
        return process;
    }

    /** Whether the shell has ended because it could not find or run a program. */
    public boolean couldNotRun() {
        return !process.isAlive() && (process.exitValue() == 126 || process.exitValue() == 127);
    }

    /** Returns the command's processes that still run. */
    public List<ProcessHandle> running() {
        return SupervisedProcesses.from(process);
    }

    /** Kills all of its processes, and returns when they are gone. Output that is in a pipe can still be read. */
    @Override
    public void close() {
        for (List<ProcessHandle> left = running(); !left.isEmpty(); left = running()) {
            left.forEach(ProcessHandle::destroyForcibly);
            process.onExit().join();
            LockSupport.parkNanos(left.size() > 1 ? POLL_NANOS : 0);
        }
    }
}
