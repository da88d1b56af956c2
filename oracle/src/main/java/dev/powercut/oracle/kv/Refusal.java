package dev.powercut.oracle.kv;

import dev.powercut.oracle.Verdict;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An engine may refuse an unusual input by throwing. It has lost nothing by that: the operation is in doubt. Whoever
 * excuses a throw must first see that the engine does the same with no crash behind it.
 *
 * @param what the kind of input, such as {@code long keys}
 * @param example one such call, and what it threw
 */
public record Refusal(String what, String example) {
    private static final int LONGEST_USUAL_KEY = 40;
    private static final int LARGEST_USUAL_BATCH = 6;

    /** Null if nothing in the operation is unusual, so that an engine which throws has failed. */
    public static @Nullable Refusal of(Operation operation, String thrown) {
        String what = operation.edits().size() > LARGEST_USUAL_BATCH ? "large batches" : null;
        for (Edit edit : operation.edits()) {
            what = what == null ? unusualIn(edit) : what;
        }
        return what == null ? null : new Refusal(what, operation.describe() + ": " + thrown);
    }

    /** The operation that threw, if that is what the finding is about, and it may be refused. */
    public static @Nullable Operation operationOf(@Nullable Finding finding) {
        Operation thrown = finding == null ? null : finding.thrownBy();
        return thrown != null && of(thrown, "") != null ? thrown : null;
    }

    private static @Nullable String unusualIn(Edit edit) {
        Value value = edit.value();
        if (edit.key().length() > LONGEST_USUAL_KEY) {
            return "long keys";
        } else if (value != null && value.length() > Shape.USUAL_SIZES.max()) {
            return "large values";
        }
        return value != null && value.length() == 0 ? "empty values" : null;
    }

    /** An engine that never took a long key may refuse to read it too. Such a key counts as absent. */
    public static Snapshot excuseReads(History history, Snapshot snapshot) {
        int[] answers = snapshot.answers().clone();
        List<Finding> anomalies = new ArrayList<>();
        for (Finding anomaly : snapshot.anomalies()) {
            String name = anomaly.verdict() == Verdict.DAMAGED ? anomaly.key() : null;
            int key = name != null && name.length() > LONGEST_USUAL_KEY
                    ? history.catalog().numberOf(name)
                    : -1;
            if (key >= 0
                    && history.touches(key).stream().allMatch(touch -> touch.attempt().returnedAt == Attempt.NEVER)) {
                answers[key] = Snapshot.ABSENT;
            } else {
                anomalies.add(anomaly);
            }
        }
        return new Snapshot(answers, anomalies);
    }
}
