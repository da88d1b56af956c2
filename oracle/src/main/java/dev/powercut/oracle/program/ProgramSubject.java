package dev.powercut.oracle.program;

import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.crash.Subject;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One recording of a program's steps.
 *
 * @param <B> its baseline: what a run of the same steps in which no call failed has left after each
 */
public final class ProgramSubject<B> implements Subject {

    private final Transcript transcript;
    private final Recording recording;
    private final B baseline;
    private final boolean followsUp;

    /** Judges one state as if the power had failed at that point. */
    public interface StageJudge {
        @Nullable
        ProgramViolation at(int point, StepsSoFar stage);
    }

    public ProgramSubject(Transcript transcript, B baseline, boolean followsUp, Recording.@Nullable Earlier earlier) {

        this.transcript = transcript;
        this.baseline = baseline;
        this.followsUp = followsUp;
        recording = new Recording(transcript.model(), transcript.duePoints(), earlier);
    }

    /** One that is empty was left out. */
    public List<String> steps() {
        return transcript.names();
    }

    public Transcript transcript() {
        return transcript;
    }

    public B baseline() {
        return baseline;
    }

    @Override
    public Recording recording() {
        return recording;
    }

    @Override
    public boolean hasAServer() {
        return !transcript.live().isEmpty();
    }

    @Override
    public boolean followsUp() {
        return followsUp;
    }

    /** How many bytes have been printed, if the recording notes that for a check. */
    @Override
    public int contextAt(int point) {
        return transcript.printedBefore(point);
    }

    /** The first violation from one crash point to another. What is legal changes only where a step begins or ends. */
    public @Nullable ProgramViolation judge(int first, int last, StageJudge judge) {
        return Stream.concat(Stream.of(first), transcript.stagesBetween(first, last).stream())
                .flatMap(point -> Stream.ofNullable(judge.at(point, transcript.stageAt(point))))
                .findFirst()
                .orElse(null);
    }
}
