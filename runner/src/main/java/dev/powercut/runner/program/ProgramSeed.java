package dev.powercut.runner.program;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.Observer;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.FileObserver;
import dev.powercut.oracle.program.FileSubject;
import dev.powercut.oracle.program.IntactFiles;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.Transcript;
import dev.powercut.reports.powercut.CauseText;
import dev.powercut.reports.powercut.Narrator;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.program.ProgramNarrator;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.crash.SeedRun;
import dev.powercut.runner.crash.Workplace;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** One seed on one program: its recordings, their crash states, and the verdict. */
final class ProgramSeed {
    /** A stack takes far longer than its call. */
    private static final int MOST_CALLS_WITH_STACKS = 3000;

    private final ProgramOptions options;
    private final Program program;
    private final Workplace workplace;
    private final StepRecorder recorder;
    private final long seed;
    private final Consumer<String> progress;

    ProgramSeed(
            ProgramOptions options, Workplace workplace, StepRecorder recorder, long seed, Consumer<String> progress) {
        this.options = options;
        this.program = options.program();
        this.workplace = workplace;
        this.recorder = recorder;
        this.seed = seed;
        this.progress = progress;
    }

    PowercutResult judge() throws IOException {
        if (program.judged() == Program.Judged.BY_FILES) {
            return byFiles();
        }
        try (CommandObserver observer = new CommandObserver(
                program, workplace.recorded(), options.crash().timeout())) {
            return byCommand(observer);
        }
    }

    private PowercutResult byFiles() throws IOException {
        SeedRun<FileSubject.WrongFiles> run = newRun(new FileObserver());
        Recordings recordings = record();
        IntactFiles intact = new IntactFiles(recordings.clean());
        if (intact.areUntouched()) {
            throw new CannotRunException(
                    "the steps changed only files that they made and removed again, so there is no verdict");
        }
        recordings.addTo(run, new FileBaseline(intact, program.promise()));
        run.explore(100);
        KeptProgram<FileSubject.WrongFiles> keeper =
                new KeptProgram<>(program, workplace.recorded(), recordings.clean(), List.of());
        return result(run, run.conclude(recordings.haveFaults()), intact.areConstant(), keeper, 0);
    }

    private PowercutResult byCommand(CommandObserver observer) throws IOException {
        SeedRun<CommandResult> run = newRun(observer);
        Recordings recordings = record();
        progress.accept("seed " + seed + ": running " + program.judged().option() + " on the intact copies");
        CommandBaseline intact = new CommandBaseline(
                program, recordings.clean(), observer, options.crash().timeout());
        observer.growTo(stationsThatFit(recordings.clean()));
        intact.requireRepeatable();
        recordings.addTo(run, intact);
        long before = observer.commandNanos();
        run.explore(100);
        long commandNanos = observer.commandNanos() - before;
        if (observer.hangs().renew()) {
            run.fallShort(program.judged().option()
                    + " hung so often that the remaining states were not opened; if it is only slow, raise --timeout");
        }
        observer.shrinkToOne();
        List<Cause<CommandResult>> causes = run.conclude(recordings.haveFaults());
        if (!causes.isEmpty()) {
            // An output that holds the minute, or a service that has gone down, is no finding.
            intact.requireRepeatable();
        }
        run.scope().notes().addAll(observer.notes());
        // The steps run once more, where its directory is.
        observer.close();
        return result(
                run,
                causes,
                intact.printTheSame(),
                new KeptProgram<>(program, workplace.recorded(), recordings.clean(), intact.results()),
                commandNanos);
    }

    /** Each holds a whole state. They take at most half of the room, since a command that finds none would be blamed. */
    private int stationsThatFit(Transcript clean) {
        long bytes = IntStream.rangeClosed(0, clean.finished())
                .mapToLong(step -> clean.intactAfter(step).bytes())
                .max()
                .orElseThrow();
        return (int) Math.min(
                options.crash().jobs(),
                1 + workplace.states().root().toFile().getUsableSpace() / 2 / Math.max(1, bytes));
    }

    private Recordings record() throws IOException {
        return Recordings.of(
                recorder, options.crash(), seed, number -> progress.accept("seed " + seed + ": recording " + number));
    }

    private <O> SeedRun<O> newRun(Observer<O> observer) {
        return new SeedRun<>(options.crash(), workplace, seed, observer, narrator(), progress);
    }

    private <O> Narrator<O> narrator() {
        return new ProgramNarrator<>(program, options.crash().timeout());
    }

    private <O> PowercutResult result(
            SeedRun<O> run, List<Cause<O>> causes, boolean constant, KeptProgram<O> keeper, long commandNanos)
            throws IOException {
        ProgramText.addScope(run.scope(), program, constant);
        run.scope().notes().addAll(recorder.notes());
        run.leftOut(options.crash().scratch());
        Predicate<Cause<O>> isClean = cause ->
                cause.example().recording().model().equals(keeper.clean().model());
        Recording clean = causes.stream()
                .filter(isClean)
                .map(cause -> cause.example().recording())
                .findFirst()
                .orElse(null);
        Map<Integer, List<String>> stacks =
                clean == null || clean.size() > MOST_CALLS_WITH_STACKS ? Map.of() : recorder.stacksOf(clean);
        List<CauseText<O>> texts = causes.stream()
                .map(cause -> new CauseText<>(cause, narrator(), isClean.test(cause) ? stacks : Map.of()))
                .toList();
        return run.result(ProgramText.title(program), texts, keeper, commandNanos);
    }
}
