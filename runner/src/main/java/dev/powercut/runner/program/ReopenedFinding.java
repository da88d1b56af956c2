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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Judges what a {@link KeptProgram} kept once more. The command comes from the user, who may have rebuilt or moved the
 * program: nothing that a finding holds is ever run.
 */
final class ReopenedFinding {
    private final KeptFinding kept;
    private final Program program;
    private final CrashOptions options;
    private final ProgramOptions all;
    private final StepsSoFar stage;

    ReopenedFinding(KeptFinding kept, ProgramOptions all) {
        Program given = all.program();
        this.all = all;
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
        if (!kept.properties()
                .getProperty("form", "SHELL")
                .strip()
                .equals(given.form().name())) {
            throw new CannotRunException(
                    directory + " was found " + (given.form() == Program.Form.SHELL ? "with" : "without this")
                            + " --server or --test: give the same");
        } else if (given.check() == null && Files.exists(directory.resolve(KeptProgram.OUTPUT))) {
            throw new CannotRunException(directory + " was found with --check too: give the same");
        } else if (!kept.get("then").isEmpty() && given.then() == null) {
            throw new CannotRunException(Texts.plain(directory + " was found with "
                    + ShellCommand.line(List.of("--then", kept.get("then"))) + ": give the same"));
        }
        // The default cannot be told from a given "durable", and must not overrule what was kept.
        Promise promise = given.promise() == Promise.ATOMIC ? Promise.ATOMIC : Promise.named(kept.get("promise"));
        program = new Program(
                List.of(),
                given.observe(),
                given.check(),
                promise,
                kept.get("then").isEmpty() ? null : given.then(),
                null,
                given.form());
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
        Path output = kept.directory().resolve(KeptProgram.OUTPUT);
        return judge(
                stage,
                program.observe() == null || Files.exists(output) ? Files.readAllBytes(output) : null,
                program.then());
    }

    /** The same for a directory from before the first step. */
    Optional<String> brokenAtStart() throws IOException {
        return program.judged() == Program.Judged.BY_FILES
                ? Optional.empty()
                : judge(new StepsSoFar(0, 0), new byte[0], null);
    }

    private Optional<String> judge(StepsSoFar at, byte @Nullable [] printed, @Nullable String work) throws IOException {
        Map<Integer, CommandResult> early = new TreeMap<>();
        for (int step = 1; step <= at.begun(); step++) {
            if (Files.exists(KeptProgram.early(step, kept))) {
                early.put(step, printing(Files.readString(KeptProgram.early(step, kept), ISO_8859_1)));
            }
        }
        Map<String, String> ports = new HashMap<>();
        kept.properties().stringPropertyNames().forEach(name -> ports.put(name, kept.get(name)));
        IntactOutputs intact = new IntactOutputs(
                program.judged() == Program.Judged.BY_CHECK
                        ? List.of()
                        : intact().stream().map(ReopenedFinding::printing).toList(),
                early,
                Map.of());
        Duration timeout = HangBudget.longest(options.timeout());
        Path recordedAt = Path.of(kept.get("recorded-at"));
        try (ReadOnlyCopy copy = ReadOnlyCopy.of(
                        kept.data(),
                        List.of(recordedAt),
                        all.scratch(),
                        all.start().outside());
                Sessions sessions = new Sessions(all, ports);
                Session session = sessions.open(
                        View.of(copy.pathForDaemons(), copy.scratch()),
                        copy.machine(),
                        copy.protection(),
                        copy.scratch())) {
            session.view.input().reset();
            // The intact copies lay there, and a command may print where it is.
            session.spelling = text -> text.replace(RawNames.of(session.view.directory()), RawNames.of(recordedAt));
            session.refresh();
            CommandResult first = session.observe(printed, timeout);
            ProgramViolation violation = intact.judge(program, first, 0, at);
            if (violation == null && work != null) {
                CommandResult due = printing(Files.readString(KeptProgram.dueNext(kept), ISO_8859_1));
                IntactOutputs.Done done = session.goOn(new IntactOutputs.Work(work, due), first, timeout);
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
