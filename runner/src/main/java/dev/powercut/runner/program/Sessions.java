package dev.powercut.runner.program;

import static java.util.Objects.requireNonNull;

import dev.powercut.engine.server.Ports;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.program.Program;
import dev.powercut.reports.Texts;
import dev.powercut.runner.engines.StartingState;
import dev.powercut.runner.process.Machine;
import dev.powercut.runner.process.Protection;
import dev.powercut.runner.server.ServerCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Opens the sessions of one run, and holds its server's ports. Those stay the same, since a server may store them; side
 * by side, each has a network of its own.
 */
final class Sessions implements AutoCloseable {
    final ProgramOptions options;
    private final @Nullable Ports ports;
    private volatile boolean serverBlocksItsPorts;

    /** @param wanted the {@link #portVariables} of an earlier run */
    Sessions(ProgramOptions options, Map<String, String> wanted) {
        this.options = options;
        ports = options.server() == null ? null : reserve(wanted);
    }

    private Ports reserve(Map<String, String> wanted) {
        ServerCommand server = requireNonNull(options.server());
        try {
            return new Ports(
                    Stream.of(server.command(), server.ready(), options.start().setup())
                            .filter(Objects::nonNull)
                            .toList(),
                    wanted);
        } catch (IOException e) {
            throw new CannotRunException("cannot reserve a port: " + Texts.explain(e), e);
        }
    }

    /** @param temporary for a worker's temporary files */
    Session open(View view, Machine machine, Protection protection, Path temporary) {
        return options.program().form() == Program.Form.METHODS
                ? new MethodSession(options, view, machine, temporary)
                : new ShellSession(this, view, machine, protection);
    }

    /** The starting state, whose setup knows the ports. */
    StartingState start() {
        return ports == null ? options.start() : options.start().knowing(ports, ports::fill);
    }

    Map<String, String> portVariables() {
        return ports == null ? Map.of() : ports.variables();
    }

    Ports portsForAStart() {
        return serverBlocksItsPorts ? reserve(Map.of()) : requireNonNull(ports);
    }

    /** After a server's end. A restart would have freed a port that it leaves blocked, so such a server gets new ones. */
    void giveBack(Ports used, boolean inOurNetwork) {
        if (!used.equals(ports)) {
            used.close();
        } else if (inOurNetwork && !used.areFree()) {
            serverBlocksItsPorts = true;
        }
    }

    @Override
    public void close() {
        if (ports != null) {
            ports.close();
        }
    }
}
