package dev.powercut.runner.cli;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.Secrets;
import dev.powercut.reports.Texts;
import dev.powercut.runner.process.OwnJvm;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/** Runs a command. Whatever goes wrong, the status is never that of a verdict. */
public final class Cli {
    private static final String UNDECODED = "\uFFFD";

    private Cli() {}

    /** Parses the arguments into {@code command}, a {@link Command} or a spec that only shows help, and calls it. */
    public static int execute(Object command, String... args) {
        // Looking up picocli's converters for these types takes longer than parsing.
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
        Thread.setDefaultUncaughtExceptionHandler(new ThreadDeaths());
        try {
            requireSpelledNames(args);
            OwnJvm.claim();
            CommandSpec spec = command instanceof Command ours ? ours.toSpec() : (CommandSpec) command;
            String name = ShellCommand.name().replace("%", "%%");
            spec.usageMessage().synopsisHeading("Usage: " + name + (spec.name().isEmpty() ? "" : " "));
            return parser(spec)
                    .setParameterExceptionHandler((e, given) -> wrongCall(complaintOf(e)))
                    .setExecutionExceptionHandler((e, commandLine, parsed) -> report(e))
                    .execute(args);
        } catch (IOException | RuntimeException | Error e) {
            return report(e);
        }
    }

    static CommandLine parser(CommandSpec spec) {
        return new CommandLine(spec)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpWidth(110);
    }

    /** It may quote a word that reached no option, and so was not yet searched for secrets. */
    static String complaintOf(ParameterException problem) {
        return problem.getCause() instanceof CannotRunException ours
                ? Texts.explain(ours)
                : Secrets.mask(Secrets.note(String.valueOf(problem.getMessage())));
    }

    public static OptionSpec helpOption() {
        return OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build();
    }

    /**
     * The JVM turns the bytes that its locale cannot decode into other characters, and would then create files under
     * the wrong name. It does so to its working directory too, where only Linux still tells the truth.
     */
    private static void requireSpelledNames(String[] args) throws IOException {
        String advice = " is not text in this locale, " + System.getProperty("sun.jnu.encoding")
                + "; set one that fits, such as LC_ALL=C.UTF-8";
        for (String word : args) {
            refuseIf(word.contains(UNDECODED), "the argument '" + word + "'" + advice);
        }
        Path here = Path.of("/proc/self/cwd");
        boolean asksForHelp = List.of(args).contains("-h") || List.of(args).contains("--help");
        refuseIf(
                !asksForHelp
                        && Files.isSymbolicLink(here)
                        && Files.readSymbolicLink(here).toString().contains(UNDECODED),
                "the name of the working directory" + advice);
    }

    public static int wrongCall(String reason) {
        System.err.println("error: " + Secrets.mask(reason));
        return ExitStatus.CANNOT_RUN;
    }

    private static int report(Throwable problem) {
        if (problem instanceof CannotRunException
                || problem instanceof IOException
                || problem instanceof UncheckedIOException) {
            return wrongCall(Texts.explain(problem));
        }
        if (problem instanceof OutOfMemoryError) {
            return wrongCall(ThreadDeaths.OUT_OF_MEMORY);
        }
        if (problem instanceof InvalidPathException) {
            return wrongCall(String.valueOf(problem.getMessage()));
        }
        // A bug of ours: its stack trace is what a report of it needs.
        problem.printStackTrace();
        return ExitStatus.CANNOT_RUN;
    }
}
