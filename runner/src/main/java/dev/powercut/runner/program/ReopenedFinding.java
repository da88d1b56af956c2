package dev.powercut.runner.program;

import static dev.powercut.oracle.image.RawNames.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Promise;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.IntactOutputs;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.ProgramViolation;
import dev.powercut.oracle.program.StepsSoFar;
import dev.powercut.reports.Texts;
import dev.powercut.reports.program.ProgramNarrator;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.cli.ShellCommand;
import dev.powercut.runner.crash.CrashOptions;
import dev.powercut.runner.crash.HangBudget;
import dev.powercut.runner.crash.KeptFinding;
import dev.powercut.runner.process.ReadOnlyCopy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Judges what a {@link KeptProgram} kept once more. The command comes from the user, who may have rebuilt or moved the
 * program: nothing that a finding holds is ever run.
 */
final class ReopenedFinding {
    private final KeptFinding kept;
    private final Program program;
    private final CrashOptions options;
    private final List<String> outside;
    private final StepsSoFar stage;

    ReopenedFinding(KeptFinding kept, ProgramOptions all) {
        Program given = all.program();
        outside = all.start().outside();
        this.options = all.crash();
        this.kept = kept;
        Path directory = kept.directory();
        if (!kept.properties().containsKey("judged")) {
            throw new CannotRunException(directory + " was not made by torture program");
        } else if (!kept.get("judged").equals(given.judged().option())) {
            String words = kept.get("judged").isEmpty()
                    ? "neither --observe nor --check"
                    : ShellCommand.line(List.of(kept.get("judged"), kept.get("command")));
            throw new CannotRunException(Texts.plain(directory + " was found with " + words + ": give the same"));
        }
        if (!kept.get("then").isEmpty() && given.then() == null) {
            throw new CannotRunException(Texts.plain(directory + " was found with "
                    + ShellCommand.line(List.of("--then", kept.get("then"))) + ": give the same"));
        }
        // The default cannot be told from a given "durable", and must not overrule what was kept.
        Promise promise = given.promise() == Promise.ATOMIC ? Promise.ATOMIC : Promise.named(kept.get("promise"));
        program = new Program(
                List.of(),
                given.judged(),
                given.command(),
                promise,
                kept.get("then").isEmpty() ? null : given.then());
        try {
            stage = new StepsSoFar(
                    Integer.parseInt(kept.get("finished")),
                    Integer.parseInt(kept.get("begun")),
                    Integer.parseInt(kept.properties().getProperty("work", "0").strip()));
            Objects.checkIndex(stage.finished(), stage.begun() + 1);
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            throw kept.damaged(e);
        }
    }

    /** The promise that is broken there, if it still is. */
    Optional<String> broken() throws IOException {
        if (program.judged() == Program.Judged.BY_FILES) {
            return wrongFile();
        }
        return judge(
                stage,
                program.judged() == Program.Judged.BY_CHECK
                        ? Files.readAllBytes(kept.directory().resolve(KeptProgram.OUTPUT))
                        : new byte[0],
                program.then());
    }

    /** The same for a directory from before the first step. */
    Optional<String> brokenAtStart() throws IOException {
        return program.judged() == Program.Judged.BY_FILES
                ? Optional.empty()
                : judge(new StepsSoFar(0, 0), new byte[0], null);
    }

    private Optional<String> judge(StepsSoFar at, byte[] printed, @Nullable String work) throws IOException {
        IntactOutputs intact = new IntactOutputs(
                program.judged() == Program.Judged.BY_CHECK
                        ? List.of()
                        : intact().stream().map(ReopenedFinding::printing).toList(),
                Map.of());
        Duration timeout = HangBudget.longest(options.timeout());
        Path recordedAt = Path.of(kept.get("recorded-at"));
        try (ReadOnlyCopy copy = ReadOnlyCopy.of(kept.data(), List.of(recordedAt), options.scratch(), outside)) {
            View view = View.of(copy.pathForDaemons(), copy.scratch());
            view.input().reset();
            Files.write(view.output(), printed);
            // The intact copies lay there, and a command may print where it is.
            UnaryOperator<String> asRecorded =
                    text -> text.replace(RawNames.of(view.directory()), RawNames.of(recordedAt));
            IntactOutputs.Shell shell = command -> {
                CommandResult result = view.command(command, program)
                        .runOn(copy.machine(), timeout)
                        .result();
                return CommandResult.of(result.end(), result.status(), asRecorded.apply(result.output()), true)
                        .withErrors(result.errors().stream().map(asRecorded).toList());
            };
            CommandResult first = shell.run(program.command());
            ProgramViolation violation = intact.judge(program, first, 0, at);
            if (violation == null && work != null) {
                IntactOutputs.Done done = new IntactOutputs.Work(
                                work, printing(Files.readString(KeptProgram.dueNext(kept), ISO_8859_1)))
                        .doIn(shell, program.command());
                violation = done.isRight() ? null : new ProgramViolation.WrongAfterWork(0, at, first, done);
            }
            return Optional.ofNullable(violation)
                    .map(wrong ->
                            wrong.verdict().label() + ": " + new ProgramNarrator<>(program, timeout).summary(wrong));
        }
    }

    private static CommandResult printing(String output) {
        return CommandResult.of(CommandResult.End.EXITED, 0, output, true);
    }

    private List<String> intact() throws IOException {
        List<String> intact = new ArrayList<>();
        for (int step = 0; step <= stage.begun(); step++) {
            intact.add(Files.readString(KeptProgram.intactAfter(step, kept), ISO_8859_1));
        }
        return intact;
    }

    private Optional<String> wrongFile() throws IOException {
        String path = kept.properties().getProperty("file", "");
        DirectoryImage state = DirectoryImage.read(kept.data());
        String successor = kept.properties().getProperty("successor");
        if (successor != null) {
            return state.find(path).isPresent()
                            || KeptProgram.describe(state, successor)
                                    .equals(Files.readString(KeptProgram.dueNext(kept), ISO_8859_1))
                    ? Optional.empty()
                    : Optional.of("corrupt: " + quote(path) + " is gone, and " + quote(successor)
                            + ", which takes its place, is not there yet");
        }
        String actual = KeptProgram.describe(state, path);
        List<String> intact = intact();
        return Optional.ofNullable(stage.verdictOn(step -> actual.equals(intact.get(step)), program.promise()))
                .map(verdict -> verdict.label() + ": " + quote(path) + " is " + RawNames.text(actual.strip()) + "\n"
                        + ProgramText.after(stage.finished()) + " it was "
                        + RawNames.text(intact.get(stage.finished()).strip()));
    }
}
