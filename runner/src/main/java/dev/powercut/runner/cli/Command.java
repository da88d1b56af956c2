package dev.powercut.runner.cli;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.Texts;
import dev.powercut.runner.process.Shutdown;
import dev.powercut.runner.process.WorkerJvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * A command. Its fields declare its options. Their limits and the {@link OutputRule} are checked before it runs, and
 * a {@link CannotRunException} from it becomes one line and status 2.
 */
public abstract class Command implements Callable<Integer> {
    private final CommandSpec spec = CommandSpec.wrapWithoutInspection(this);
    protected final Options options = new Options();

    protected final Option<Boolean> quiet = options.flag("-q --quiet", "Print only new findings and the verdict.")
            .incidental();

    private @Nullable Option<Path> json;
    private @Nullable Output output;

    /** {@code name} is all its words, such as {@code torture kill}. The chaos run has none. */
    protected Command(String name, String... description) {
        spec.name(name)
                .usageMessage()
                .abbreviateSynopsis(true)
                .sortOptions(false)
                .longOptionsMaxWidth(28)
                .description(description);
        options.goOnAtTheTop();
    }

    /** Returns the exit status. */
    protected abstract int run() throws IOException;

    /** The last lines of the help. */
    protected final void footer(String... lines) {
        spec.usageMessage().footerHeading("%n").footer(lines);
    }

    /** Declares {@code --json}, for {@link #output}. */
    protected final Option<Path> jsonOption() {
        String description = "Write JSON lines too. With -, they go to standard output and the text to standard error.";
        json = options.path("--json", "FILE", OutputRule.Use.OUTPUT, null, description);
        return json;
    }

    /** The first call empties the {@code --json} file, so refuse a wrong call before it. */
    protected final Output output() {
        if (output == null) {
            output = Output.open(
                    json == null || !json.isGiven() ? null : json.get().toString(), quiet.get());
        }
        return output;
    }

    /** The words that start a call of it, such as {@code torture kill}. */
    public final List<String> name() {
        return List.of(spec.name().split(" "));
    }

    /** Adds {@code --version}. */
    protected final void version(String text) {
        spec.version(text)
                .addOption(OptionSpec.builder("--version")
                        .versionHelp(true)
                        .description("Show the version.")
                        .build());
    }

    /** For a front that spells options in its own way: a file's key or an annotation's element. */
    public final Optional<Option<?>> option(String longName) {
        return options.named(longName);
    }

    /** Call it once. */
    public final CommandSpec toSpec() {
        options.addTo(spec);
        return spec.addOption(Cli.helpOption());
    }

    /** Takes the options from a front other than the command line, and refuses wrong ones. Call it once. */
    public final void parse(List<String> words) {
        try {
            Cli.parser(toSpec()).parseArgs(words.toArray(String[]::new));
        } catch (ParameterException e) {
            throw new CannotRunException(Cli.complaintOf(e), e);
        }
        checkOptions();
    }

    /** Refuses an output of this command that would land on a file of {@code other}, and the reverse. Both are parsed. */
    protected final void checkFilesWith(Command other) {
        OutputRule rule = new OutputRule();
        other.options.check(rule);
        options.check(rule);
    }

    private void checkOptions() {
        OutputRule rule = new OutputRule();
        for (Path ours : WorkerJvm.classPath()) {
            rule.add(OutputRule.Use.CLASSES, "Powercut's own", ours);
        }
        options.check(rule);
    }

    @Override
    public final Integer call() throws IOException {
        checkOptions();
        try {
            return run();
        } catch (CannotRunException | IOException | UncheckedIOException e) {
            Shutdown.awaitIfItEnded(0); // Ctrl-C may be the cause.
            if (output != null) {
                output.error(Texts.explain(e));
            }
            throw e;
        } finally {
            if (output != null) {
                output.close();
            }
        }
    }
}
