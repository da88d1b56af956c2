package dev.powercut.runner.server;

import dev.powercut.engine.server.Ports;
import dev.powercut.engine.shell.ShellProcess;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.Options;
import dev.powercut.runner.process.Machine;
import dev.powercut.runner.process.UserCommand;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How to start a server, and how to tell that it serves. Both commands run in the user's working directory, with {@code
 * {dir}} and the ports put in. What makes no sense throws {@link CannotRunException}.
 *
 * @param ready null if the server is ready once it listens on {@code {port}}
 */
public record ServerCommand(String command, @Nullable String ready) {
    public ServerCommand {
        CannotRunException.refuseIf(
                !command.contains("{dir}") && !command.contains(ShellProcess.DIRECTORY),
                "--server must hold {dir}, where the directory under test goes");
        CannotRunException.refuseIf(ready != null && ready.isBlank(), "--ready is empty");
        CannotRunException.refuseIf(
                ready == null && !Ports.areMentionedIn(command),
                "--server must hold {port}, where the port to listen on goes, or else give --ready");
    }

    public static Option<String> declareReady(Options options) {
        return options.text("--ready", "CMD", null, "Exits with 0 once the server serves. Default: once it listens.");
    }

    /** Returns at once: see {@link RunningServer#awaitReady}. Nothing that it prints counts as standard output. */
    public RunningServer startOn(Machine machine, Path directory, Ports ports) {
        return new RunningServer(
                machine,
                ports,
                filledIn("exec >&2; " + ShellProcess.withoutShell(command), directory, ports),
                ready == null ? null : filledIn("exec >&2; " + ready, directory, ports));
    }

    private static UserCommand filledIn(String script, Path directory, Ports ports) {
        return UserCommand.of(ShellProcess.withDirVariable(ports.fill(script)), directory)
                .with(ports.variables())
                .in(Path.of(""));
    }
}
