package dev.powercut.oracle.kv;

import java.util.Arrays;
import java.util.List;

/**
 * What an engine answered in one directory. It is judged apart from that, since many crash points share it.
 *
 * @param answers for each key of a {@link Catalog}: which of its values it holds, or one of the constants here
 * @param anomalies what is wrong whatever the history: bytes that nobody wrote, a failure, a scan that disagrees
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and there are thousands.
public record Snapshot(int[] answers, List<Finding> anomalies) {
    public static final int ABSENT = -1;

    /** The key was not read. */
    public static final int UNASKED = -2;

    /** An anomaly says what the read gave. */
    public static final int ODD = -3;

    /** Of an engine that gave no answers. */
    public static Snapshot of(Finding failure) {
        return new Snapshot(new int[0], List.of(failure));
    }

    int answer(int key) {
        return key < answers.length ? answers[key] : UNASKED;
    }

    public boolean holdsAValue() {
        return Arrays.stream(answers).anyMatch(answer -> answer >= 0);
    }
}
