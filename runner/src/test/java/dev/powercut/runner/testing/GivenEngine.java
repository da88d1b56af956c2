package dev.powercut.runner.testing;

import dev.powercut.runner.cli.Command;
import dev.powercut.runner.engines.EngineOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

/** Engine options as a command gets them. */
public final class GivenEngine extends Command {
    private final EngineOptions engine = new EngineOptions(options);

    private GivenEngine() {
        super("probe");
    }

    /** Parses the words, and leaves it to the test to ask for what may be refused. */
    public static EngineOptions parsed(String... words) {
        GivenEngine command = new GivenEngine();
        new CommandLine(command.toSpec()).parseArgs(words);
        return command.engine;
    }

    /** The same, for the options that most tests have, and {@code more} words. */
    public static EngineOptions of(String engine, String classPath, Map<String, String> settings, String... more) {
        List<String> words = new ArrayList<>(List.of("--engine", engine));
        words.addAll(classPath.isEmpty() ? List.of() : List.of("--class-path", classPath));
        settings.forEach((name, value) -> words.addAll(List.of("--set", name + "=" + value)));
        words.addAll(List.of(more));
        return parsed(words.toArray(String[]::new));
    }

    @Override
    protected int run() {
        throw new UnsupportedOperationException();
    }
}
