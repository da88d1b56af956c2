package dev.powercut.runner.engines;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.engine.shell.ShellProcess;
import dev.powercut.reports.Secrets;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.Options;
import dev.powercut.runner.cli.OutputRule.Use;
import dev.powercut.runner.server.ServerCommand;
import dev.powercut.worker.load.ClassPath;
import dev.powercut.worker.load.EngineFactory;
import dev.powercut.worker.load.EngineSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The options of every command that opens a key-value engine. */
public final class EngineOptions {
    private static final String DEFAULT_ENGINE = "forge";

    private final Option<String> engine;
    private final Option<String> classPath;
    private final Option<Map<String, String>> settings;
    private final Option<String> server;
    private final Option<String> ready;
    private final Supplier<StartingState> start;
    private @Nullable EngineSpec spec;
    private boolean portsStay;

    public EngineOptions(Options options) {
        engine = options.text("--engine", "ENGINE", DEFAULT_ENGINE, EngineSpec.CHOICES + ".");
        classPath = options.text(
                "--class-path", "PATH", "", "The engine's classes and libraries, as java reads them, dir/* included.");
        settings = options.settings("--set", "A setting for the engine. $${NAME} in it is read from the environment.");
        server =
                options.text("--server", "CMD", null, "A server whose client the engine is. It gets {dir} and {port}.");
        ready = ServerCommand.declareReady(options);
        start = StartingState.declare(options);
        options.declareFiles(rule -> inputs().forEach(input -> rule.add(Use.CLASSES, optionOf(input), input)));
    }

    /** Returns the engine, once it is known to load. The first call compiles a source file. */
    public synchronized EngineSpec spec() {
        if (spec == null) {
            EngineSpec resolved = uncompiled();
            if (isSourceFile(resolved)) {
                CompiledEngine compiled = CompiledEngine.from(Path.of(resolved.engine()), resolved.classPath());
                ClassPath withClasses = resolved.classPath().after(compiled.classes());
                resolved = new EngineSpec(compiled.className(), withClasses, resolved.settings(), resolved.server())
                        .withReady(resolved.ready());
            }
            EngineFactory.of(resolved);
            spec = resolved;
        }
        return spec;
    }

    public StartingState startingState() {
        return start.get();
    }

    /** Returns these options as the user gave them, unquoted, for a command that repeats a run. */
    public List<String> asGiven() {
        return Stream.of(
                        engine.asGiven(),
                        classPath.asGiven(),
                        settings.asGiven(),
                        server.asGiven(),
                        ready.asGiven(),
                        start.get().asGiven())
                .flatMap(List::stream)
                .toList();
    }

    /** Returns the files and directories that the engine is made of, on which no output may land. */
    List<Path> inputs() {
        EngineSpec named = uncompiled();
        List<Path> inputs = new ArrayList<>(named.classPath().entries());
        if (isSourceFile(named)) {
            inputs.add(Path.of(named.engine()));
        }
        inputs.addAll(ShellWords.filesNamedIn(named.command()));
        inputs.addAll(ShellWords.filesNamedIn(named.server()));
        return inputs;
    }

    private String optionOf(Path input) {
        EngineSpec named = uncompiled();
        if (named.classPath().entries().contains(input)) {
            return "--class-path";
        }
        return ShellWords.filesNamedIn(named.server()).contains(input) ? "--server" : "--engine";
    }

    private EngineSpec uncompiled() {
        refuseIf(
                !engine.isGiven() && !classPath.get().isEmpty(),
                "--class-path needs --engine, to say which engine on it to test");
        refuseIf(engine.get().isBlank(), "--engine is empty");
        Map<String, String> values = new LinkedHashMap<>(settings.get());
        values.replaceAll((name, value) -> Secrets.admitSetting(name, value, System::getenv));
        return new EngineSpec(engine.get(), ClassPath.parse(classPath.get()), values, serverCommand())
                .withReady(ready.orElse(""));
    }

    private static boolean isSourceFile(EngineSpec spec) {
        return spec.engine().endsWith(".java") && !spec.isProgram();
    }

    public boolean hasServer() {
        return server.isGiven();
    }

    /** A node's ports stay the same, so its setup may write them into a file. The command then names its port to no effect. */
    private String serverCommand() {
        String command = server.orElse("");
        String setup = start.get().setup();
        boolean isInAFile = portsStay && setup != null && setup.contains("{port}") && !command.contains("{port}");
        return isInAFile ? ": {port}; " + ShellProcess.withoutShell(command) : command;
    }

    /** For a cluster. */
    public EngineOptions whosePortsStay() {
        portsStay = true;
        return this;
    }
}
