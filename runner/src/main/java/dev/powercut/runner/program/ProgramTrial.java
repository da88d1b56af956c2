package dev.powercut.runner.program;

import static java.util.Objects.requireNonNull;

import dev.powercut.engine.shell.Patience;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.program.ProgramSubject;
import dev.powercut.oracle.program.ProgramViolation;
import dev.powercut.oracle.program.Transcript;
import dev.powercut.oracle.trace.Faults;
import dev.powercut.reports.Texts;
import dev.powercut.reports.program.ProgramNarrator;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.crash.CrashOptions;
import dev.powercut.runner.crash.HangBudget;
import dev.powercut.runner.crash.Trial;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.process.Protection;
import dev.powercut.runner.record.TraceOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One seed on one program: a run of the steps as it comes and, with {@code --faults}, many in which calls are made to
 * fail. Its subclasses are the ways to judge a state.
 *
 * @param <B> the baseline: what a run in which no call failed has left after each step
 */
abstract class ProgramTrial<B> implements Trial<ProgramSubject<B>, ProgramViolation> {
    private static final int MOST_RUNS = 100;

    /** After so many runs in a row in which no new kind of call failed, all kinds are taken to have had their turn. */
    private static final int MOST_RUNS_IN_VAIN = 12;

    /** Each may have cost a whole timeout. */
    private static final int MOST_SPOILT_RUNS = 3;

    private static final double WEIGHT_OF_FAULTS = 1.5;

    /** A stack takes far longer than its call. */
    private static final int MOST_CALLS_WITH_STACKS = 3000;

    final Sessions sessions;
    final Program program;
    final CrashOptions options;
    final Context context;
    final Workplace workplace;
    final StepRecorder recorder;
    private @Nullable ProgramSubject<B> clean;

    ProgramTrial(Sessions sessions, Context context, Workplace workplace, StepRecorder recorder) {
        this.sessions = sessions;
        this.program = sessions.options.program();
        this.options = sessions.options.crash();
        this.context = context;
        this.workplace = workplace;
        this.recorder = recorder;
    }

    /** Throws if no verdict can rest on it. */
    abstract B baselineOf(Transcript transcript) throws IOException;

    /** The baseline of the first run, on which the verdict rests. */
    abstract B firstBaseline(Transcript transcript) throws IOException;

    abstract boolean followsUp(B baseline);

    /** Whether the intact copies all look alike. */
    abstract boolean isConstant(B baseline);

    /** Whether the directory at that point, with nothing lost, is known to be as it is after that step. */
    abstract boolean isAsAfter(int step, Transcript transcript, int point);

    /** How another run, in which no call failed either, came out otherwise, if it did. */
    abstract Optional<String> differenceFrom(B other);

    /** Makes room for a recording, where a state may lie. */
    void vacate() throws IOException {}

    final ProgramSubject<B> clean() {
        return requireNonNull(clean);
    }

    @Override
    public final ProgramNarrator<B> narrator() {
        return new ProgramNarrator<>(program, HangBudget.longest(options.timeout()));
    }

    @Override
    public final List<Batch<ProgramSubject<B>, ProgramViolation>> batches() {
        return options.faults().isEmpty()
                ? List.of(this::recordClean)
                : List.of(this::recordClean, this::recordWithFaults);
    }

    private Transcript record(List<String> steps, TraceOptions trace) throws IOException {
        context.progress().accept("recording");
        vacate();
        return recorder.record(steps, trace);
    }

    private Recorded<ProgramSubject<B>, ProgramViolation> recorded(Transcript transcript, B baseline, double weight) {
        return new Recorded<>(new ProgramSubject<>(transcript, baseline, followsUp(baseline), null), weight, null);
    }

    private List<Recorded<ProgramSubject<B>, ProgramViolation>> recordClean() throws IOException {
        Transcript transcript = record(program.steps(), TraceOptions.PLAIN.holdingCalls(context.seed()));
        if (program.acknowledges() && transcript.lastAcknowledgements().isEmpty()) {
            throw new CannotRunException((program.ack() == null
                            ? "the test runs no step"
                            : "--ack matches no line of the steps' standard output")
                    + ", so there is no verdict");
        } else if (transcript.changes() == 0) {
            throw new CannotRunException("the steps changed no file in the directory, $POWERCUT_DIR, "
                    + (options.scratch().isEmpty() ? "" : "that --scratch leaves in, ") + "so there is no verdict"
                    + recorder.notes().stream().map(note -> "; " + note).collect(Collectors.joining()));
        }
        Recorded<ProgramSubject<B>, ProgramViolation> made = recorded(transcript, firstBaseline(transcript), 1);
        clean = made.subject();
        return List.of(made);
    }

    private List<Recorded<ProgramSubject<B>, ProgramViolation>> recordWithFaults() throws IOException {
        Faults planner = new Faults(options.faults(), context.seed());
        planner.expectThoseOf(clean().transcript().model());
        TraceOptions failing = TraceOptions.PLAIN.withFaults(planner);
        List<Transcript> faulty = new ArrayList<>();
        Set<String> kinds = new HashSet<>();
        int spoilt = 0;
        for (int run = 0, inVain = 0;
                run < MOST_RUNS && inVain < MOST_RUNS_IN_VAIN && spoilt < MOST_SPOILT_RUNS;
                run++) {
            try {
                int reached = planner.reached();
                Transcript transcript = record(program.steps(), failing);
                if (transcript.hasAFault()) {
                    faulty.add(transcript);
                }
                inVain = kinds.addAll(faultsIn(transcript)) || planner.reached() > reached ? 0 : inVain + 1;
            } catch (CannotRunException e) {
                // A step may wait for space for ever. That rules out a pass, but not the findings of other runs.
                if (spoilt++ == 0) {
                    context.scope().fallShort(Texts.explain(e));
                }
            }
        }
        context.scope().addUnreached(planner.unreached());
        Optional<String> difference = differenceFrom(baselineOf(record(program.steps(), TraceOptions.PLAIN)));
        if (difference.isPresent()) {
            throw new CannotRunException(
                    Texts.plain("--faults needs steps that give the same result each time, so there is no verdict: "
                            + difference.get()));
        } else if (faulty.isEmpty() && spoilt == 0) {
            throw new CannotRunException(
                    "no fault landed: the steps make no call that --faults can fail, so there is no verdict");
        }
        faulty.forEach(program.acknowledges() ? this::endIfAStepWasSkipped : this::endBeforeADoubtfulRetry);
        return faulty.stream()
                .map(transcript -> recorded(transcript, clean().baseline(), WEIGHT_OF_FAULTS / faulty.size()))
                .toList();
    }

    private static List<String> faultsIn(Transcript transcript) {
        Recording recording = new Recording(transcript.model(), List.of(), null);
        List<String> kinds = new ArrayList<>();
        for (int call = 0; call < recording.size(); call++) {
            if (recording.call(call) instanceof FileCall.Failed failed) {
                kinds.add(transcript.stageAt(call) + failed.errno() + recording.shapeOf(call));
            }
        }
        return kinds;
    }

    /** A program that gives up one step after a fault, and goes on with the next, leaves what no intact copy has. */
    private void endIfAStepWasSkipped(Transcript transcript) {
        int fault = transcript.firstFault();
        if (transcript.finished() > transcript.stageAt(fault).finished()
                && transcript.finished() != clean().transcript().finished()) {
            transcript.endAt(fault);
        }
    }

    /** A step that failed may have had its effect. Then it is no fault of the program if a retry has it twice. */
    private void endBeforeADoubtfulRetry(Transcript transcript) {
        for (Transcript.Failure failure : transcript.failures()) {
            int step = failure.step();
            if (!isAsAfter(step - 1, transcript, failure.point())
                    && !(step <= transcript.finished() && isAsAfter(step, transcript, transcript.endOf(step)))) {
                transcript.endAt(failure.point());
                return;
            }
        }
    }

    /** The last step that had begun, and then ever more of those before it. The others keep their numbers. */
    @Override
    public final List<Recorded<ProgramSubject<B>, ProgramViolation>> recordShorter(
            Cause<ProgramSubject<B>, ProgramViolation> cause, Duration time) throws IOException {
        if (program.acknowledges()) {
            return List.of();
        }
        List<String> begun = cause.example()
                .subject()
                .steps()
                .subList(0, cause.example().violation().stage().begun());
        List<Recorded<ProgramSubject<B>, ProgramViolation>> made = new ArrayList<>();
        Patience patience = new Patience(time);
        int first = begun.lastIndexOf("") + 1;
        for (int kept = 1; first + kept < begun.size() && !patience.isSpent(); kept *= 2) {
            List<String> steps = new ArrayList<>(begun);
            Collections.fill(steps.subList(0, begun.size() - kept), "");
            try {
                Transcript transcript = record(steps, TraceOptions.PLAIN);
                made.add(recorded(transcript, baselineOf(transcript), 0));
            } catch (CannotRunException ignored) {
                // These steps need some of the others.
            }
        }
        return made;
    }

    @Override
    public final List<Map<Integer, List<String>>> stacksOf(List<Cause<ProgramSubject<B>, ProgramViolation>> causes)
            throws IOException {
        vacate();
        Map<ProgramSubject<B>, Map<Integer, List<String>>> stacks = new HashMap<>();
        for (Cause<ProgramSubject<B>, ProgramViolation> cause : causes) {
            ProgramSubject<B> subject = cause.example().subject();
            Recording recording = subject.recording();
            if (!stacks.containsKey(subject)
                    && recording.earlier() == null
                    && !subject.transcript().hasAFault()
                    && recording.size() <= MOST_CALLS_WITH_STACKS) {
                stacks.put(
                        subject,
                        recorder.stacksOf(program.acknowledges() ? program.steps() : subject.steps(), recording));
            }
        }
        return causes.stream()
                .map(cause -> stacks.getOrDefault(cause.example().subject(), Map.of()))
                .toList();
    }

    @Override
    public void describeScope() {
        ProgramText.addScope(context.scope(), program, isConstant(clean().baseline()));
        context.scope().notes().addAll(recorder.notes());
        if (program.judged() == Program.Judged.BY_FILES
                && !recorder.writtenOutside().isEmpty()) {
            context.scope()
                    .untested()
                    .add(Protection.list(recorder.writtenOutside()) + ", which the steps wrote outside the directory");
        }
    }

    @Override
    public final List<String> scratch() {
        return Stream.concat(options.scratch().stream(), recorder.scratchThatMatched().stream())
                .distinct()
                .toList();
    }
}
