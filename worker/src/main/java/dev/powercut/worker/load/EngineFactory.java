package dev.powercut.worker.load;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.SetupException;
import dev.powercut.engine.exec.ExecProgram;
import dev.powercut.engine.server.Addresses;
import dev.powercut.engine.server.Server;
import dev.powercut.oracle.CannotRunException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Opens one engine, any number of times. A {@link CannotRunException} from here is a wrong call; any
 * other failure of {@link #open} is the engine's own.
 */
public final class EngineFactory {
    private static final Map<EngineSpec, EngineFactory> SHARED = new HashMap<>();

    private final EngineSpec spec;
    private final ExecProgram program;

    /** Null for an {@code exec:} program. */
    private final @Nullable EngineClass type;

    private EngineFactory(EngineSpec spec, ExecProgram program, @Nullable EngineClass type) {
        this.spec = spec;
        this.program = program;
        this.type = type;
    }

    /** Checks the call, and finds the engine's class and constructor. None of the engine's code runs yet. */
    public static EngineFactory of(EngineSpec spec) {
        if (spec.isProgram() && (spec.command().isBlank() || !spec.settings().isEmpty())) {
            throw new CannotRunException(
                    "--engine exec:COMMAND needs a command, and takes its options there, not from --set");
        }
        try {
            EngineFactory factory = new EngineFactory(
                    spec, new ExecProgram(spec.command(), true), spec.isProgram() ? null : EngineClass.of(spec));
            ServerRules.check(spec);
            return factory;
        } catch (SetupException e) {
            throw wrongCall(spec, e);
        }
    }

    /** The same, initialized, and once for each engine, since it may keep a program running from one open to the next. */
    public static EngineFactory shared(EngineSpec spec) {
        EngineFactory factory = SHARED.computeIfAbsent(spec.withTimeout(Duration.ZERO), EngineFactory::of);
        factory.initialize();
        return new EngineFactory(spec, factory.program, factory.type);
    }

    /**
     * Runs the engine's static initializers, which is where a native library loads. The first open does
     * it otherwise; call this to keep it out of a timed or recorded open.
     */
    public void initialize() {
        try {
            if (type != null) {
                type.initialize();
            }
        } catch (ClassNotFoundException | Error e) {
            throw cannotLoad(e);
        }
    }

    /**
     * Opens or creates the engine in {@code dir}, and throws what its constructor throws. The result implements just the
     * optional interfaces that the engine honours. If there is a server, it runs from now until the close.
     */
    public KeyValueEngine open(Path dir) throws Exception {
        initialize();
        try {
            if (spec.server().isEmpty()) {
                return type == null ? program.open(dir) : type.construct(dir, spec.settings());
            }
            return new Server(spec.server(), spec.ready(), spec.serverLimit())
                    .open(
                            dir,
                            ports -> connect(
                                    new Addresses(List.of(dir.toAbsolutePath().toString()), List.of(ports.variables())),
                                    1));
        } catch (SetupException e) {
            throw wrongCall(spec, e);
        } catch (LinkageError | ClassNotFoundException e) {
            throw cannotLoad(e);
        }
    }

    /** Opens a client of servers that run already. What is not within {@code {each:...}} gets that node's values. */
    public KeyValueEngine connect(Addresses servers, int node) throws Exception {
        Path dir = Path.of(servers.directories().get(node - 1));
        try {
            if (type == null) {
                return new ExecProgram(servers.fillCommand(spec.command(), node), false).open(dir);
            }
            Map<String, String> settings = new TreeMap<>(spec.clientSettings());
            settings.replaceAll((name, value) -> servers.fill(value, node).replace("{dir}", dir.toString()));
            return type.construct(dir, settings);
        } catch (SetupException e) {
            throw wrongCall(spec, e);
        } catch (LinkageError | ClassNotFoundException e) {
            throw cannotLoad(e);
        }
    }

    private static CannotRunException wrongCall(EngineSpec spec, SetupException refusal) {
        return new CannotRunException("--engine " + spec.engine() + ": " + refusal.getMessage());
    }

    private CannotRunException cannotLoad(Throwable thrown) {
        Throwable cause = thrown.getCause() == null ? thrown : thrown.getCause();
        return new CannotRunException("--engine " + spec.engine() + " cannot load: " + cause);
    }
}
