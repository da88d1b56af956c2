package dev.powercut.runner.program;

import static dev.powercut.oracle.image.RawNames.quote;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Promise;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.program.CheckSubject;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.OutputSubject;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.ProgramViolation;
import dev.powercut.oracle.program.StepsSoFar;
import dev.powercut.reports.Texts;
import dev.powercut.reports.program.ProgramNarrator;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.cli.ShellCommand;
import dev.powercut.runner.crash.CrashOptions;
import dev.powercut.runner.crash.KeptFinding;
import dev.powercut.runner.process.ReadOnlyCopy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Judges what a {@link KeptProgram} kept once more. The command comes from the user, who may have rebuilt or moved the
 * program: nothing that a finding holds is ever run.
 */
final class ReopenedFinding {
    private final KeptFinding kept;
    private final Program program;
    private final CrashOptions options;
    private final StepsSoFar stage;

    ReopenedFinding(KeptFinding kept, Program given, CrashOptions options) {
        this.options = options;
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
        // The default cannot be told from a given "durable", and must not overrule what was kept.
        Promise promise = given.promise() == Promise.ATOMIC ? Promise.ATOMIC : Promise.named(kept.get("promise"));
        program = new Program(List.of(), given.judged(), given.command(), promise);
        try {
            stage = new StepsSoFar(Integer.parseInt(kept.get("finished")), Integer.parseInt(kept.get("begun")));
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
        ProgramViolation violation;
        if (program.judged() == Program.Judged.BY_CHECK) {
            violation = CheckSubject.judge(runOnACopy(), 0, stage);
        } else {
            List<CommandResult> intact = intact().stream()
                    .map(output -> CommandResult.of(CommandResult.End.EXITED, 0, output, true))
                    .toList();
            violation = OutputSubject.judge(runOnACopy(), 0, stage, intact, program.promise());
        }
        return Optional.ofNullable(violation)
                .map(wrong -> wrong.verdict().label() + ": "
                        + new ProgramNarrator<>(program, options.timeout()).summary(wrong));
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
        String actual = KeptProgram.describe(DirectoryImage.read(kept.data()), path);
        List<String> intact = intact();
        return Optional.ofNullable(stage.verdictOn(step -> actual.equals(intact.get(step)), program.promise()))
                .map(verdict -> verdict.label() + ": " + quote(path) + " is " + RawNames.text(actual.strip()) + "\n"
                        + ProgramText.after(stage.finished()) + " it was "
                        + RawNames.text(intact.get(stage.finished()).strip()));
    }

    private CommandResult runOnACopy() throws IOException {
        Path recordedAt = Path.of(kept.get("recorded-at"));
        try (ReadOnlyCopy copy = ReadOnlyCopy.of(kept.data(), List.of(recordedAt), options.scratch())) {
            View view = View.of(copy.pathForDaemons(), copy.scratch());
            view.input().reset();
            if (program.judged() == Program.Judged.BY_CHECK) {
                Files.copy(kept.directory().resolve(KeptProgram.OUTPUT), view.output());
            }
            CommandResult result =
                    new ResidentShell(copy.launcher(), program, view, left -> {}).runAndClose(options.timeout());
            // The intact copies lay there, and a command may print where it is.
            String output = result.output().replace(RawNames.of(view.directory()), RawNames.of(recordedAt));
            return CommandResult.of(result.end(), result.status(), output, true).withErrors(result.errors());
        }
    }
}
