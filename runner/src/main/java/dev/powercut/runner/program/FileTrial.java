package dev.powercut.runner.program;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.crash.FailingCrash;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.program.FileJudge;
import dev.powercut.oracle.program.IntactFiles;
import dev.powercut.oracle.program.ProgramSubject;
import dev.powercut.oracle.program.ProgramViolation;
import dev.powercut.oracle.program.Transcript;
import dev.powercut.runner.crash.CrashOptions;
import dev.powercut.runner.crash.KeptFinding;
import dev.powercut.runner.crash.Workplace;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** A program whose files are each judged by themselves. */
final class FileTrial extends ProgramTrial<IntactFiles> {
    FileTrial(Sessions sessions, Context context, Workplace workplace, StepRecorder recorder) {
        super(sessions, context, workplace, recorder);
    }

    @Override
    public FileJudge observer() {
        return new FileJudge(program.promise());
    }

    @Override
    public int defaultStates() {
        return CrashOptions.MOST_STATES_BY_DEFAULT;
    }

    @Override
    IntactFiles baselineOf(Transcript transcript) {
        return new IntactFiles(transcript);
    }

    @Override
    IntactFiles firstBaseline(Transcript transcript) {
        IntactFiles intact = new IntactFiles(transcript);
        CannotRunException.refuseIf(
                intact.areUntouched(),
                "the steps changed only files that they made and removed again, so there is no verdict");
        return intact;
    }

    @Override
    boolean followsUp(IntactFiles intact) {
        return false;
    }

    @Override
    boolean isConstant(IntactFiles intact) {
        return intact.areConstant();
    }

    @Override
    boolean isAsAfter(int step, Transcript transcript, int point) {
        return clean().baseline().isAsAfter(step, transcript.model().intactAt(point));
    }

    @Override
    Optional<String> differenceFrom(IntactFiles other) {
        return clean().baseline()
                .differenceFrom(other)
                .map(path -> RawNames.quote(path) + " differs (give --observe, or --scratch)");
    }

    @Override
    public List<String> keep(FailingCrash<ProgramSubject<IntactFiles>, ProgramViolation> failing, KeptFinding kept)
            throws IOException {
        return new KeptProgram(sessions, workplace.recorded(), kept).keepFiles(failing);
    }

    @Override
    public long subjectNanos() {
        return 0;
    }
}
