package dev.powercut.worker.load;

import dev.powercut.engine.server.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Which key-value engine to test, in a form that travels to a worker.
 *
 * @param engine a short name, {@code exec:COMMAND} or a class name; a source file is compiled by now
 * @param server the command of the server whose client the engine is, or empty
 * @param ready the command that says when that server serves, or empty
 * @param serverLimit how long that server may take to answer, and to stop
 */
public record EngineSpec(
        String engine,
        ClassPath classPath,
        Map<String, String> settings,
        String server,
        String ready,
        Duration serverLimit) {
    /** What {@code --engine} takes. */
    public static final String CHOICES =
            "forge, rocksdb, jdbc, mvstore, lucene, lmdb, redis, etcd, nats, zookeeper, exec:COMMAND, a .java file, or a class on --class-path";

    public static final EngineSpec FORGE = new EngineSpec("forge", ClassPath.EMPTY, Map.of(), "");

    private static final String EXEC = "exec:";

    public EngineSpec {
        settings = Collections.unmodifiableMap(new TreeMap<>(settings));
    }

    public EngineSpec(String engine, ClassPath classPath, Map<String, String> settings, String server) {
        this(engine, classPath, settings, server, "", Duration.ofSeconds(12));
    }

    /** Whether it may hand its directory's path to a process that we did not start, as {@code docker run} does. */
    public boolean mayUseADaemon() {
        return isProgram() || BuiltIn.named(engine) == BuiltIn.JDBC;
    }

    public boolean has(Trait trait) {
        BuiltIn builtIn = BuiltIn.named(engine);
        return builtIn != null && builtIn.traits().contains(trait);
    }

    /** Whether none but our own code runs, which neither hangs nor exits, and so needs no worker. */
    public boolean isAllOurs() {
        return BuiltIn.named(engine) != null && classPath.isEmpty() && server.isEmpty();
    }

    /** Returns this engine with files so small that a run of this kind seals and collects all the time. */
    public EngineSpec withSmallFiles(FileSizing run) {
        BuiltIn builtIn = BuiltIn.named(engine);
        return builtIn == null ? this : withDefaults(builtIn.smallFiles(run));
    }

    /** Returns this engine so set that an open changes no byte. Where there is none, it must be given a copy. */
    public Optional<EngineSpec> readOnly() {
        BuiltIn builtIn = BuiltIn.named(engine);
        return builtIn == null || builtIn.readOnly().isEmpty()
                ? Optional.empty()
                : Optional.of(withSettings(settings, builtIn.readOnly()));
    }

    /** Returns this engine with {@code defaults} for the settings that the user left out. */
    public EngineSpec withDefaults(Map<String, String> defaults) {
        return withSettings(defaults, settings);
    }

    private EngineSpec withSettings(Map<String, String> weaker, Map<String, String> stronger) {
        Map<String, String> merged = new TreeMap<>(weaker);
        merged.putAll(stronger);
        return new EngineSpec(engine, classPath, merged, server, ready, serverLimit);
    }

    /** Returns this engine giving up on a silent server a little before {@code timeout}, while it can still say why. */
    public EngineSpec withTimeout(Duration timeout) {
        return new EngineSpec(
                engine,
                classPath,
                settings,
                server,
                ready,
                timeout.multipliedBy(4).dividedBy(5));
    }

    public EngineSpec withReady(String command) {
        return new EngineSpec(engine, classPath, settings, server, command, serverLimit);
    }

    public boolean isProgram() {
        return engine.startsWith(EXEC);
    }

    /** Returns what follows {@code exec:}, or the empty string. */
    public String command() {
        return isProgram() ? engine.substring(EXEC.length()) : "";
    }

    /** Returns the settings, with those by which an adapter learns of its server. */
    Map<String, String> clientSettings() {
        BuiltIn builtIn = BuiltIn.named(engine);
        return builtIn == null ? settings : withDefaults(builtIn.clientSettings()).settings;
    }

    /** Names the engine in a verdict: {@code forge-store}, {@code jdbc:sqlite}, {@code com.acme.MyEngine}. */
    public String title() {
        BuiltIn builtIn = BuiltIn.named(engine);
        return builtIn == null ? engine : builtIn.title(this);
    }

    /**
     * Names the engine for a ledger: equal for two calls that can read each other's files. Tuning and
     * the place of the library do not count. It is only ever compared, never run.
     */
    public String identity() {
        BuiltIn builtIn = BuiltIn.named(engine);
        return builtIn == null ? engine : builtIn.identity(this);
    }

    /** Returns globs for the files that this engine is known to rebuild. */
    public List<String> scratch() {
        BuiltIn builtIn = BuiltIn.named(engine);
        List<String> globs = new ArrayList<>(builtIn == null ? List.of() : builtIn.scratch(this));
        if (!server.isEmpty()) {
            globs.addAll(Server.SCRATCH);
        }
        return globs;
    }

    /** Whether an open starts one of the user's commands. */
    public boolean hasCommands() {
        return isProgram() || !server.isEmpty();
    }

    /** The texts from which a client learns where its servers are. */
    public List<String> addressTexts() {
        return Stream.concat(Stream.of(command()), clientSettings().values().stream())
                .toList();
    }
}
