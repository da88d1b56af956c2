package dev.powercut.runner.program;

import static java.util.Objects.requireNonNull;

import dev.powercut.engine.server.Ports;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.runner.process.Machine;
import dev.powercut.runner.process.Protection;
import dev.powercut.runner.process.UserCommand;
import dev.powercut.runner.server.RunningServer;
import dev.powercut.runner.server.ServerCommand;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Commands in {@code /bin/sh}. If they have a server, it is started for the first, and runs until the directory is left. */
final class ShellSession extends Session {
    /** A server that has no {@code --ready} may listen before it serves. It gets so long before it is blamed. */
    private static final long GRACE_NANOS = 300_000_000;

    private final Sessions shared;
    private final Machine machine;
    private final Protection protection;
    private @Nullable RunningServer server;
    private @Nullable Ports ports;
    private boolean isPatient;

    ShellSession(Sessions shared, View view, Machine machine, Protection protection) {
        super(shared.options.program(), view);
        this.shared = shared;
        this.machine = machine;
        this.protection = protection;
    }

    @Override
    CommandResult execute(String name, String command, Duration timeout) {
        left = List.of();
        CommandResult failure = server == null ? startServer(timeout) : server.ending();
        if (failure == null) {
            UserCommand whole = view.command(command, program).with(ports == null ? Map.of() : ports.variables());
            UserCommand.Outcome outcome = protection.run(name, whole, machine, timeout);
            left = outcome.left();
            failure = server == null ? null : server.ending();
            if (failure == null) {
                return outcome.result();
            }
        }
        close();
        return failure;
    }

    private @Nullable CommandResult startServer(Duration timeout) {
        ServerCommand command = shared.options.server();
        if (command == null) {
            return null;
        }
        ports = shared.portsForAStart();
        server = command.startOn(machine, view.directory(), ports);
        CommandResult failure = server.awaitReady(timeout);
        if (isPatient && failure == null && command.ready() == null) {
            server.command().awaitExit(GRACE_NANOS);
        }
        isPatient = false;
        return failure;
    }

    @Override
    boolean leave(boolean tidily, Duration timeout) {
        boolean stopped = server == null || (tidily && server.stop(timeout));
        close();
        return stopped;
    }

    @Override
    void refresh() {
        isPatient = true;
    }

    @Override
    public void close() {
        if (server != null) {
            server.close();
            shared.giveBack(requireNonNull(ports), !machine.hasOwnNetwork());
            server = null;
        }
    }
}
