package dev.powercut.oracle.kv;

import dev.powercut.oracle.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An engine may refuse an unusual input by throwing. It has lost nothing by that: the operation is in doubt. Whoever
 * excuses a throw must first see that the engine does the same with no crash behind it.
 *
 * @param what all that is unusual in the input, such as {@code large values or long keys}
 * @param example one such call, and what it threw
 */
public record Refusal(String what, String example) {
    private static final int LONGEST_USUAL_KEY = 40;
    private static final int LARGEST_USUAL_BATCH = 6;

    /** Null if nothing in the operation is unusual, so that an engine which throws has failed. */
    public static @Nullable Refusal of(Operation operation, String thrown) {
        List<Edit> edits = operation.edits();
        StringJoiner what = new StringJoiner(" or ");
        if (edits.size() > LARGEST_USUAL_BATCH) {
            what.add("large batches");
        }
        if (edits.stream().anyMatch(edit -> lengthOf(edit) > Shape.USUAL_SIZES.max())) {
            what.add("large values");
        }
        if (edits.stream().anyMatch(edit -> lengthOf(edit) == 0)) {
            what.add("empty values");
        }
        if (edits.stream().anyMatch(edit -> edit.key().length() > LONGEST_USUAL_KEY)) {
            what.add("long keys");
        }
        return what.length() == 0 ? null : new Refusal(what.toString(), operation.describe() + ": " + thrown);
    }

    /** Whether all that is unusual in it are long keys that the engine has stored before, and so cannot refuse. */
    public static boolean isRuledOut(Operation operation, List<Operation> written) {
        Set<String> stored = written.stream()
                .flatMap(each -> each.edits().stream())
                .filter(edit -> edit.value() != null)
                .map(Edit::key)
                .collect(Collectors.toSet());
        return !isLarge(operation)
                && operation.edits().stream()
                        .allMatch(edit -> lengthOf(edit) != 0
                                && (edit.key().length() <= LONGEST_USUAL_KEY || stored.contains(edit.key())));
    }

    public static boolean isLarge(Operation operation) {
        return operation.edits().size() > LARGEST_USUAL_BATCH || operation.bytes() > Shape.USUAL_SIZES.max();
    }

    /** The operation that threw, if that is what the finding is about, and it may be refused. */
    public static @Nullable Operation operationOf(@Nullable Finding finding) {
        Operation thrown = finding == null ? null : finding.thrownBy();
        return thrown != null && of(thrown, "") != null ? thrown : null;
    }

    private static int lengthOf(Edit edit) {
        Value value = edit.value();
        return value == null ? -1 : value.length();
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
