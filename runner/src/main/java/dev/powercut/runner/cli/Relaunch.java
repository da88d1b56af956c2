package dev.powercut.runner.cli;

import dev.powercut.runner.process.Shutdown;
import dev.powercut.runner.process.WorkerJvm;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Goes on in another working directory. A JVM cannot change its own, and a relative path may hide in any command or
 * setting, so a second JVM does the work. It shares this one's terminal, and does not outlive it.
 */
public final class Relaunch {
    /** System properties of the second JVM: where it works, and the process id of the first. */
    static final String DIRECTORY = "powercut.directory";

    private static final String PARENT = "powercut.parent";

    private static final Duration POLL = Duration.ofMillis(100);

    private Relaunch() {}

    /** Calls this program with {@code arguments}, and returns its exit status. */
    public static int in(Path directory, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(
                WorkerJvm.java(Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(entry -> Path.of(entry).toAbsolutePath())
                        .toList()));
        // An agent, such as a debugger's, would find its port taken.
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.startsWith("-X") || option.startsWith("-D"))
                .forEach(command::add);
        String name = System.getProperty(ShellCommand.NAME, "");
        if (name.contains("/")) {
            command.add("-D" + ShellCommand.NAME + "=" + Path.of(name).toAbsolutePath());
        }
        command.add("-D" + DIRECTORY + "=" + directory);
        command.add("-D" + PARENT + "=" + ProcessHandle.current().pid());
        command.add(ShellCommand.MAIN);
        command.addAll(arguments);
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).inheritIO();
        builder.environment().put("PWD", directory.toString());
        Process second = builder.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            second.destroy(); // It then writes its reports, as after any SIGTERM.
            second.onExit().join();
        }));
        return second.onExit().join().exitValue();
    }

    /** In the second JVM: ends it soon after a {@code kill -9} of the first. Elsewhere it does nothing. */
    public static void endWithParent() {
        Long parent = Long.getLong(PARENT);
        if (parent == null) {
            return;
        }
        Thread watch = new Thread(() -> {
            while (ProcessHandle.current().parent().map(ProcessHandle::pid).equals(Optional.of(parent))) {
                LockSupport.parkNanos(POLL.toNanos());
            }
            Shutdown.abort("the run was killed", ExitStatus.CANNOT_RUN);
        });
        watch.setDaemon(true);
        watch.start();
    }
}
