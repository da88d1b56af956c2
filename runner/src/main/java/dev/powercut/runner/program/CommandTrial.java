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
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A program whose states are judged by {@code --observe} or {@code --check}. */
final class CommandTrial extends ProgramTrial<IntactOutputs> {
    /** A run has a state for each change that the steps make, within these bounds: the command may start a server. */
    private static final int LEAST_STATES = 400;

    private static final int MOST_STATES = 1000;

    /** Where each state starts a server, and where none starts anything. */
    private static final int STATES_OF_A_SERVER = 300;

    private static final int STATES_OF_A_METHOD = 1000;

    /** The work after a recovery is recorded only up to this length, since the observer must run after each step. */
    private static final int MOST_STEPS_OF_WORK = 20;

    private final CommandObserver observer;
    private final WorkAfterRecovery works;
    private final IntactCopies copies;
    private final Duration timeout;

    CommandTrial(Sessions sessions, Context context, Workplace workplace, StepRecorder recorder) throws IOException {
        super(sessions, context, workplace, recorder);
        timeout = HangBudget.longest(options.timeout());
        observer = new CommandObserver(sessions, workplace, options.timeout(), context.hangs());
        copies = new IntactCopies(sessions.options, observer, workplace, recorder);
        works = new WorkAfterRecovery(program, observer, context.scope());
    }

    @Override
    public CommandObserver observer() {
        return observer;
    }

    @Override
    public int defaultStates() {
        return switch (program.form()) {
            case SHELL ->
                Math.min(
                        MOST_STATES, Math.max(LEAST_STATES, clean().transcript().changes()));
            case CLIENTS -> STATES_OF_A_SERVER;
            case METHODS -> STATES_OF_A_METHOD;
        };
    }

    @Override
    public int sideBySide() {
        return observer.runners();
    }

    @Override
    void vacate() throws IOException {
        observer.first().vacate();
    }

    @Override
    IntactOutputs baselineOf(Transcript transcript) throws IOException {
        return copies.extend(new IntactOutputs(List.of(), Map.of(), Map.of()), transcript);
    }

    @Override
    IntactOutputs firstBaseline(Transcript transcript) throws IOException {
        context.progress().accept("running " + program.observer() + " on the intact copies");
        IntactOutputs intact = copies.first(transcript);
        observer.checkWorkWith(works::isStillRepeatable);
        return new IntactOutputs(
                intact.afterStep(),
                intact.early(),
                program.observe() == null ? Map.of() : works.find(transcript, intact.afterStep()));
    }

    @Override
    public void requireSoundWithoutCrash() throws IOException {
        copies.requireSoundWithoutCrash();
    }

    @Override
    boolean followsUp(IntactOutputs intact) {
        return !intact.works().isEmpty();
    }

    @Override
    boolean isConstant(IntactOutputs intact) {
        return program.judged() == Program.Judged.BY_OUTPUT && intact.areConstant();
    }

    /** A check cannot tell that a step had no effect, but only that all is well once it has finished. */
    @Override
    boolean isAsAfter(int step, Transcript transcript, int point) {
        if (program.judged() == Program.Judged.BY_CHECK && transcript.endOf(step) != point) {
            return false;
        }
        try {
            observer.first().build(transcript.model().intactAt(point));
            CommandResult result = observer.first()
                    .observe(program.observe() == null ? transcript.outputBefore(point) : null, timeout);
            return result.succeeded()
                    && copies.isAlike(clean().baseline().afterStep().get(step), result);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    Optional<String> differenceFrom(IntactOutputs other) {
        List<CommandResult> results = clean().baseline().afterStep();
        if (results.size() != other.afterStep().size()) {
            return Optional.of("they acknowledge another number of steps");
        }
        return IntStream.range(0, results.size())
                .filter(step ->
                        !copies.isAlike(results.get(step), other.afterStep().get(step)))
                .mapToObj(step -> program.observer() + " prints "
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
                    program.observer() + " prints something else when it runs a second time");
            for (Explorer.Restart<ProgramSubject<IntactOutputs>> from : states) {
                context.progress().accept("recording a recovery");
                StepsSoFar stage =
                        from.subject().transcript().stageAt(from.crash().point());
                vacate();
                boolean isShort = !program.acknowledges()
                        || program.then() != null
                        || clean().transcript().finished() <= MOST_STEPS_OF_WORK;
                Transcript transcript = recorder.recordRecovery(
                        from.image(),
                        clean().transcript(),
                        stage,
                        first -> isShort ? works.changingWorkAfter(first) : null);
                Map<Integer, CommandResult> early = new TreeMap<>(intact.early()).headMap(stage.begun(), true);
                IntactOutputs owed = copies.extend(
                        new IntactOutputs(intact.afterStep().subList(0, stage.begun() + 1), early, intact.works()),
                        transcript);
                if (transcript.changes() > 0) {
                    made.add(new Recorded<>(new ProgramSubject<>(transcript, owed, true, from.asEarlier()), 0, null));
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
        observer.noteOnSharing().ifPresent(context.scope().notes()::add);

        if (!observer.hasBlamed()) {
            copies.knownToBeWrong()
                    .forEach(reason -> context.scope()
                            .fallShort(reason + ", but no state that was opened shows it: raise --states"));
        }
        List<CommandResult> results = clean().baseline().afterStep();
        List<String> unseen = IntStream.range(1, results.size())
                .filter(step -> program.acknowledges() && results.get(step).printsAs(results.get(step - 1)))
                .mapToObj(step -> "step " + step + ", " + narrator().describe(clean(), step))
                .toList();
        if (!unseen.isEmpty()) {
            context.scope().untested().add(ProgramText.unseen(unseen, program));
        }
    }

    @Override
    public List<String> keep(FailingCrash<ProgramSubject<IntactOutputs>, ProgramViolation> failing, KeptFinding kept)
            throws IOException {
        return new KeptProgram(sessions, workplace.recorded(), kept).keepOutputs(failing);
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
