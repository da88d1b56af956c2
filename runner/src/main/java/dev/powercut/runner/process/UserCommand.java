package dev.powercut.runner.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.powercut.engine.shell.OutputTail;
import dev.powercut.engine.shell.ShellProcess;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.worker.supervisor.Launch;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One of the user's commands, for {@code /bin/sh}.
 *
 * @param variables all bytes held one to a char, as is the script
 */
public record UserCommand(String script, Path workingDirectory, Map<String, String> variables, Path input) {

    /** With the names of the processes that it left running. They have been killed. */
    public record Outcome(CommandResult result, List<String> left) {}

    /** It runs in the subject's directory, with no input. */
    public static UserCommand of(String script, Path directory) {
        Map<String, String> variables = Map.of(
                // The shell works it out. To check ours, it would first ask for the directory's status, and so look at
                // it.
                "PWD",
                "",
                ShellProcess.DIRECTORY,
                RawNames.of(directory.toAbsolutePath()),
                ShellProcess.CALLERS_DIRECTORY,
                RawNames.of(Path.of("").toAbsolutePath()));
        return new UserCommand(RawNames.raw(script), directory, variables, Path.of("/dev/null"));
    }

    public UserCommand with(String variable, String rawValue) {
        return with(Map.of(variable, rawValue));
    }

    public UserCommand with(Map<String, String> more) {
        Map<String, String> all = new LinkedHashMap<>(variables);
        all.putAll(more);
        return new UserCommand(script, workingDirectory, all, input);
    }

    public UserCommand reading(Path file) {
        return new UserCommand(script, workingDirectory, variables, file);
    }

    public UserCommand in(Path directory) {
        return new UserCommand(script, directory, variables, input);
    }

    /** With no {@code errors}, those go to {@code output} too. */
    public RunningCommand startOn(Machine machine, Consumer<byte[]> output, @Nullable Consumer<byte[]> errors) {
        Launch launch = new Launch(
                List.of("/bin/sh", "-c", script),
                variables,
                RawNames.exactly(workingDirectory.toAbsolutePath()),
                RawNames.exactly(input),
                errors == null);
        return machine.start(launch, output, requireNonNullElse(errors, output));
    }

    /** It may neither hang nor flood us. When this returns, none of its processes is left. */
    public Outcome runOn(Machine machine, Duration timeout) {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        OutputTail errors = new OutputTail();
        CompletableFuture<RunningCommand> started = new CompletableFuture<>();
        Consumer<byte[]> untilFlooded = bytes -> {
            if (!isFlooded(output)) {
                output.writeBytes(bytes);
            } else if (started.isDone()) {
                started.join().signal(RunningCommand.SIGKILL);
            }
        };
        RunningCommand command = startOn(machine, untilFlooded, errors::add);
        started.complete(command);
        boolean ended;
        try {
            ended = command.exitsWithin(timeout);
        } finally {
            command.kill();
        }
        CommandResult.End end = isFlooded(output)
                ? CommandResult.End.FLOODED
                : ended ? CommandResult.End.EXITED : CommandResult.End.HUNG;
        String printed = isFlooded(output) ? "" : output.toString(ISO_8859_1);
        return new Outcome(
                CommandResult.of(end, command.status(), printed, true).withErrors(errors.lines()),
                ended ? command.leftRunning() : List.of());
    }

    private static boolean isFlooded(ByteArrayOutputStream output) {
        return output.size() > CommandResult.MOST_OUTPUT;
    }
}
