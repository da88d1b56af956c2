package dev.powercut.runner.program;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.crash.Explorer;
import dev.powercut.oracle.crash.FailingCrash;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.IntactOutputs;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.ProgramSubject;
import dev.powercut.oracle.program.ProgramViolation;
import dev.powercut.oracle.program.StepsSoFar;
import dev.powercut.oracle.program.Transcript;
import dev.powercut.reports.Texts;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.crash.HangBudget;
import dev.powercut.runner.crash.KeptFinding;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.process.Protection;
import dev.powercut.runner.record.Tracer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A program whose states are judged by {@code --observe} or {@code --check}. No verdict rests on that command unless it
 * succeeds on the intact copies, and gives the same each time.
 */
final class CommandTrial extends ProgramTrial<IntactOutputs> {
    /** A run has a state for each change that the steps make, within these bounds: the command may start a server. */
    private static final int LEAST_STATES = 400;

    private static final int MOST_STATES = 1000;

    private final CommandObserver observer;
    private final WorkAfterRecovery works;
    private final Duration timeout;

    CommandTrial(ProgramOptions options, Context context, Workplace workplace, StepRecorder recorder)
            throws IOException {
        super(options, context, workplace, recorder);
        timeout = HangBudget.longest(options.crash().timeout());
        observer = new CommandObserver(program, workplace, options.crash().timeout(), context.hangs());
        works = new WorkAfterRecovery(program, observer, context.scope());
    }

    @Override
    public CommandObserver observer() {
        return observer;
    }

    @Override
    public int defaultStates() {
        return Math.min(MOST_STATES, Math.max(LEAST_STATES, clean().transcript().changes()));
    }

    @Override
    void vacate() throws IOException {
        observer.first().vacate();
    }

    @Override
    IntactOutputs baselineOf(Transcript transcript) throws IOException {
        List<CommandResult> results = new ArrayList<>();
        for (int step = 0; step <= transcript.finished(); step++) {
            results.add(observeIntact(transcript, step));
        }
        return new IntactOutputs(results, Map.of());
    }

    private CommandResult observeIntact(Transcript transcript, int step) throws IOException {
        StateRunner runner = observer.first();
        runner.buildAfresh(transcript.intactAfter(step), transcript.outputBefore(transcript.endOf(step)));
        CommandResult result = runner.runAfresh(program.command(), timeout);
        String option = program.judged().option();
        if (!result.succeeded()) {
            throw new CannotRunException(ProgramText.failure(
                    option,
                    " with no crash, " + ProgramText.after(step, transcript.stageAt(0)),
                    result,
                    timeout,
                    runner.readItsInput()));
        } else if (runner.readItsInput()) {
            observer.notes().add(ProgramText.readsItsInput(option));
        }
        return result;
    }

    @Override
    IntactOutputs firstBaseline(Transcript transcript) throws IOException {
        context.progress().accept("running " + program.judged().option() + " on the intact copies");
        List<CommandResult> results = baselineOf(transcript).afterStep();
        observer.growTo(runnersThatFit(transcript));
        requireRepeatable(transcript, results);
        requireNoDataOutside(transcript, results.get(transcript.finished()));
        observer.checkWorkWith(works::isStillRepeatable);
        return new IntactOutputs(
                results, program.judged() == Program.Judged.BY_OUTPUT ? works.find(transcript, results) : Map.of());
    }

    /** Whatever the steps wrote elsewhere is no data only if the command can do without it. */
    private void requireNoDataOutside(Transcript transcript, CommandResult usual) throws IOException {
        Set<String> written = Set.copyOf(recorder.writtenOutside());
        if (written.isEmpty() || doesWithout(written, transcript, usual)) {
            return;
        }
        for (String path : recorder.writtenOutside()) {
            if (!doesWithout(Set.of(path), transcript, usual)) {
                written = Set.of(path);
                break;
            }
        }
        throw Tracer.dataOutside(Protection.list(written) + " is written by a step, and "
                + program.judged().option() + " depends on it");
    }

    private boolean doesWithout(Set<String> files, Transcript transcript, CommandResult usual) throws IOException {
        int last = transcript.finished();
        observer.first().build(transcript.intactAfter(last), transcript.outputBefore(transcript.endOf(last)));
        CommandResult result = observer.first().runWithout(files, program.command(), timeout);
        return result.succeeded() && isAlike(usual, result);
    }

    /** Each holds a whole state. They take at most half of the room, since a command that finds none would be blamed. */
    private int runnersThatFit(Transcript clean) {
        long bytes = IntStream.rangeClosed(0, clean.finished())
                .mapToLong(step -> clean.intactAfter(step).bytes())
                .max()
                .orElseThrow();
        return (int) Math.min(
                options.jobs(), 1 + workplace.states().root().toFile().getUsableSpace() / 2 / Math.max(1, bytes));
    }

    /** An output that holds the minute, or a service that has gone down, is no finding. */
    @Override
    public void requireSoundWithoutCrash() throws IOException {
        requireRepeatable(clean().transcript(), clean().baseline().afterStep());
    }

    /**
     * Runs the command on each intact copy again, in the way in which crash states are opened. If it minds running beside
     * itself, as one with a fixed port does, only one runner stays.
     */
    private void requireRepeatable(Transcript transcript, List<CommandResult> results) throws IOException {
        String difference = differenceAtAnyRunner(transcript, results);
        if (difference != null && observer.shrinkToOne()) {
            observer.goOneByOne();
            difference = differenceAtAnyRunner(transcript, results);
        }
        if (difference != null) {
            throw new CannotRunException(difference);
        }
    }

    /** Each starts with another step, so that a command which sees a neighbour's directory gives itself away. */
    private @Nullable String differenceAtAnyRunner(Transcript transcript, List<CommandResult> results) {
        AtomicReference<@Nullable String> difference = new AtomicReference<>();
        observer.atEachRunner((runner, number) -> {
            for (int turn = 0; turn < results.size() && difference.get() == null; turn++) {
                int step = (number + turn) % results.size();
                runner.build(transcript.intactAfter(step), transcript.outputBefore(transcript.endOf(step)));
                CommandResult again = runner.run(program.command(), timeout, true);
                if (!again.succeeded()) {
                    difference.set(ProgramText.failure(
                            program.judged().option(),
                            " on a second intact copy, " + ProgramText.after(step),
                            again,
                            timeout,
                            false));
                } else if (!isAlike(results.get(step), again)) {
                    difference.set(Texts.plain("--observe prints two different things for the same directory, "
                            + ProgramText.after(step) + ", so there is no verdict: "
                            + ProgramText.firstDifference(results.get(step), again)
                            + " (leave out times, and sort listings)"));
                }
            }
        });
        return difference.get();
    }

    /** A check may print what it likes. */
    private boolean isAlike(CommandResult one, CommandResult other) {
        return program.judged() == Program.Judged.BY_CHECK || one.printsAs(other);
    }

    @Override
    boolean followsUp(IntactOutputs intact) {
        return !intact.works().isEmpty();
    }

    @Override
    boolean isConstant(IntactOutputs intact) {
        return program.judged() == Program.Judged.BY_OUTPUT
                && intact.afterStep().stream().allMatch(intact.afterStep().get(0)::printsAs);
    }

    /** A check cannot tell that a step had no effect, but only that all is well once it has finished. */
    @Override
    boolean isAsAfter(int step, Transcript transcript, int point) {
        if (program.judged() == Program.Judged.BY_CHECK && transcript.endOf(step) != point) {
            return false;
        }
        try {
            observer.first().build(transcript.model().intactAt(point), transcript.outputBefore(point));
            CommandResult result = observer.first().run(program.command(), timeout, false);
            return result.succeeded() && isAlike(clean().baseline().afterStep().get(step), result);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    Optional<String> differenceFrom(IntactOutputs other) {
        List<CommandResult> results = clean().baseline().afterStep();
        return IntStream.range(0, results.size())
                .filter(step -> !isAlike(results.get(step), other.afterStep().get(step)))
                .mapToObj(step -> "--observe prints "
                        + ProgramText.firstDifference(
                                results.get(step), other.afterStep().get(step)))
                .findFirst();
    }

    @Override
    public boolean canRecordAfter(ProgramSubject<IntactOutputs> subject) {
        return subject.followsUp() && subject.equals(clean());
    }

    /** The work counts as one more step, and the recording itself says what must be there after it. */
    @Override
    public List<Recorded<ProgramSubject<IntactOutputs>, ProgramViolation>> recordAfter(
            List<Explorer.Restart<ProgramSubject<IntactOutputs>>> states) throws IOException {
        IntactOutputs intact = clean().baseline();
        List<Recorded<ProgramSubject<IntactOutputs>, ProgramViolation>> made = new ArrayList<>();
        try {
            CannotRunException.refuseIf(
                    !states.isEmpty() && !works.canObserveTwice(),
                    "--observe prints something else when it runs a second time");
            for (Explorer.Restart<ProgramSubject<IntactOutputs>> from : states) {
                context.progress().accept("recording a recovery");
                StepsSoFar stage =
                        from.subject().transcript().stageAt(from.crash().point());
                List<String> steps = new ArrayList<>(program.steps().subList(0, stage.begun()));
                List<CommandResult> results = new ArrayList<>(intact.afterStep().subList(0, stage.begun() + 1));
                vacate();
                StepRecorder.Recovery recovery = recorder.recordRecovery(from.image(), stage, works::changingWorkAfter);
                Transcript transcript = recovery.transcript();
                if (recovery.work() != null) {
                    steps.add(recovery.work());
                    results.add(observeIntact(transcript, steps.size()));
                }
                if (transcript.changes() > 0) {
                    made.add(new Recorded<>(
                            new ProgramSubject<>(
                                    steps,
                                    transcript,
                                    new IntactOutputs(results, intact.works()),
                                    true,
                                    from.asEarlier()),
                            0,
                            null));
                }
            }
        } catch (CannotRunException e) {
            context.scope()
                    .untested()
                    .add("a second power loss" + (made.isEmpty() ? "" : " in some states")
                            + ", since "
                            + Texts.explain(e).replace(", so there is no verdict", ""));
        }
        return made;
    }

    @Override
    public void describeScope() {
        super.describeScope();
        works.describeScope();
        context.scope().notes().addAll(observer.notes());
    }

    @Override
    public List<String> keep(FailingCrash<ProgramSubject<IntactOutputs>, ProgramViolation> failing, KeptFinding kept)
            throws IOException {
        return new KeptProgram(program, workplace.recorded(), kept).keepOutputs(failing);
    }

    @Override
    public long subjectNanos() {
        return observer.commandNanos();
    }

    @Override
    public void close() throws IOException {
        observer.close();
    }
}
