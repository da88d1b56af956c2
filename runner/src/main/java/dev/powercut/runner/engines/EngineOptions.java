package dev.powercut.runner.engines;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.reports.Secrets;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.Options;
import dev.powercut.runner.cli.OutputRule.Use;
import dev.powercut.worker.load.ClassPath;
import dev.powercut.worker.load.EngineFactory;
import dev.powercut.worker.load.EngineSpec;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The options of every command that opens a key-value engine. */
public final class EngineOptions {
    private static final String DEFAULT_ENGINE = "forge";

    /** Null is an option that was left out. */
    private record Given(
            @Nullable String engine,
            String classPath,
            Map<String, String> settings,
            String server,
            StartingState start) {}

    /** A command declares its options before it has their values. */
    private final Supplier<Given> given;

    private @Nullable EngineSpec spec;

    public EngineOptions(Options options) {
        Option<String> engine = options.text("--engine", "ENGINE", DEFAULT_ENGINE, EngineSpec.CHOICES + ".");
        Option<String> classPath = options.text(
                "--class-path", "PATH", "", "The engine's classes and libraries, as java reads them, dir/* included.");
        Option<Map<String, String>> settings =
                options.settings("--set", "A setting for the engine. $${NAME} in it is read from the environment.");
        Option<String> server =
                options.text("--server", "CMD", null, "A server whose client the engine is. It gets {dir} and {port}.");
        Supplier<StartingState> start = StartingState.declare(options);
        given = () -> new Given(
                engine.isGiven() ? engine.get() : null,
                classPath.get(),
                settings.get(),
                Objects.requireNonNullElse(server.orNull(), ""),
                start.get());
        options.declareFiles(rule -> inputs().forEach(input -> rule.add(Use.CLASSES, optionOf(input), input)));
    }

    /** For a front end other than the command line. */
    public EngineOptions(String engine, String classPath, Map<String, String> settings) {
        this(engine, classPath, settings, "", StartingState.EMPTY);
    }

    /** The same, with a server's command, or the empty string. */
    public EngineOptions(
            String engine, String classPath, Map<String, String> settings, String server, StartingState start) {
        Given values = new Given(engine, classPath, new LinkedHashMap<>(settings), server, start);
        given = () -> values;
    }

    /** Returns the engine, once it is known to load. The first call compiles a source file. */
    public synchronized EngineSpec spec() {
        if (spec == null) {
            EngineSpec resolved = uncompiled();
            if (isSourceFile(resolved)) {
                CompiledEngine compiled = CompiledEngine.from(Path.of(resolved.engine()), resolved.classPath());
                ClassPath withClasses = resolved.classPath().after(compiled.classes());
                resolved = new EngineSpec(compiled.className(), withClasses, resolved.settings(), resolved.server());
            }
            EngineFactory.of(resolved);
            spec = resolved;
        }
        return spec;
    }

    public StartingState startingState() {
        return given.get().start();
    }

    /** Returns these options as the user gave them, unquoted, for a command that repeats a run. */
    public List<String> asGiven() {
        Given values = given.get();
        List<String> words = new ArrayList<>();
        String engine = values.engine();
        if (engine != null
                && !(engine.equals(DEFAULT_ENGINE) && values.classPath().isEmpty())) {
            words.addAll(List.of("--engine", engine));
        }
        if (!values.classPath().isEmpty()) {
            words.addAll(List.of("--class-path", values.classPath()));
        }
        values.settings().forEach((name, value) -> words.addAll(List.of("--set", name + "=" + value)));
        if (!values.server().isEmpty()) {
            words.addAll(List.of("--server", values.server()));
        }
        words.addAll(values.start().asGiven());
        return words;
    }

    /** Returns the files and directories that the engine is made of, on which no output may land. */
    public List<Path> inputs() {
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
        Given values = given.get();
        String engine = values.engine();
        refuseIf(
                engine == null && !values.classPath().isEmpty(),
                "--class-path needs --engine, to say which engine on it to test");
        refuseIf(engine != null && engine.isBlank(), "--engine is empty");
        Map<String, String> settings = new LinkedHashMap<>(values.settings());
        settings.replaceAll((name, value) -> Secrets.admitSetting(name, value, System::getenv));
        return new EngineSpec(
                engine == null ? DEFAULT_ENGINE : engine,
                ClassPath.parse(values.classPath()),
                settings,
                values.server());
    }

    private static boolean isSourceFile(EngineSpec spec) {
        return spec.engine().endsWith(".java") && !spec.isProgram();
    }
}
