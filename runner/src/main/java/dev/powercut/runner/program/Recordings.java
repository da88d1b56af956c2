package dev.powercut.runner.program;

import static java.util.stream.Collectors.joining;

import dev.powercut.engine.shell.Patience;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.crash.FileKinds;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.program.CheckSubject;
import dev.powercut.oracle.program.Transcript;
import dev.powercut.reports.Texts;
import dev.powercut.runner.crash.CrashOptions;
import dev.powercut.runner.crash.SeedRun;
import dev.powercut.runner.record.TraceOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The runs of the steps for one seed: one as it comes and, with {@code --faults}, many in which calls are made to fail.
 *
 * @param cleanAgain a last run without faults, which shows whether the first may stand for the others
 */
record Recordings(
        Transcript clean, List<Transcript> faulty, @Nullable Transcript cleanAgain) {
    private static final int MOST_RUNS = 100;

    /** After so many runs in a row in which no new kind of call failed, all kinds are taken to have had their turn. */
    private static final int MOST_RUNS_IN_VAIN = 12;

    /** Unless the user gave the number of states. */
    private static final Duration MOST_TIME = Duration.ofSeconds(40);

    private static final double FAULTY_PERCENT = 60;

    static Recordings of(StepRecorder recorder, CrashOptions options, long seed, IntConsumer progress)
            throws IOException {
        progress.accept(1);
        Transcript clean = recorder.record(TraceOptions.PLAIN);
        FileSystemModel model = clean.model();
        if (model.calls().stream()
                .noneMatch(call -> call instanceof FileCall.Change change && !model.isScratch(change.path()))) {
            throw new CannotRunException("the steps changed no file in the directory, $POWERCUT_DIR, "
                    + (options.scratch().isEmpty() ? "" : "that --scratch leaves in, ")
                    + "so there is no verdict"
                    + recorder.notes().stream().map(note -> "; " + note).collect(joining()));
        }
        if (options.faults().isEmpty()) {
            return new Recordings(clean, List.of(), null);
        }
        TraceOptions failing = TraceOptions.PLAIN.withFaults(options.faults(), seed);
        Patience time = new Patience(MOST_TIME);
        List<Transcript> faulty = new ArrayList<>();
        Set<String> kinds = new HashSet<>();
        int inVain = 0;
        for (int run = 0;
                run < MOST_RUNS && inVain < MOST_RUNS_IN_VAIN && (options.states() > 0 || !time.isSpent());
                run++) {
            progress.accept(run + 2);
            Transcript transcript = recorder.record(failing);
            if (transcript.hasAFault()) {
                faulty.add(transcript);
            }
            inVain = kinds.addAll(faultsIn(transcript)) ? 0 : inVain + 1;
        }
        return new Recordings(clean, faulty, recorder.record(TraceOptions.PLAIN));
    }

    private static List<String> faultsIn(Transcript transcript) {
        Recording recording = new CheckSubject(transcript, new FileKinds(List.of(transcript.model()))).recording();
        List<String> kinds = new ArrayList<>();
        for (int call = 0; call < recording.size(); call++) {
            if (recording.call(call) instanceof FileCall.Failed failed) {
                kinds.add(transcript.stageAt(call) + failed.errno() + recording.shapeOf(call));
            }
        }
        return kinds;
    }

    boolean haveFaults() {
        return cleanAgain != null;
    }

    <O> void addTo(SeedRun<O> run, Baseline<O> baseline) throws IOException {
        Optional<String> difference = cleanAgain == null ? Optional.empty() : baseline.differenceFrom(cleanAgain);
        if (difference.isPresent()) {
            throw new CannotRunException(
                    Texts.plain("--faults needs steps that give the same result each time, so there is no verdict: "
                            + difference.get()));
        } else if (haveFaults() && faulty.isEmpty()) {
            run.fallShort("no fault landed: the steps make no call that --faults can fail, so there is no verdict");
        }
        faulty.forEach(transcript -> endBeforeADoubtfulRetry(transcript, baseline));
        FileKinds kinds = new FileKinds(Stream.concat(Stream.of(clean), faulty.stream())
                .map(Transcript::model)
                .toList());
        run.add(baseline.subjectOf(clean, kinds), faulty.isEmpty() ? 100 : 100 - FAULTY_PERCENT);
        faulty.forEach(transcript -> run.add(baseline.subjectOf(transcript, kinds), FAULTY_PERCENT / faulty.size()));
    }

    /** A step that failed may have had its effect. Then it is no fault of the program if a retry has it twice. */
    private static void endBeforeADoubtfulRetry(Transcript transcript, Baseline<?> baseline) {
        for (Transcript.Failure failure : transcript.failures()) {
            int step = failure.step();
            if (!baseline.isAsAfter(step - 1, transcript, failure.point())
                    && !(step <= transcript.finished()
                            && baseline.isAsAfter(step, transcript, transcript.endOf(step)))) {
                transcript.endAt(failure.point());
                return;
            }
        }
    }
}
