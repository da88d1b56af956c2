package dev.powercut.oracle.kv;

import java.util.StringJoiner;

/** An operation's size in each respect in which an engine may have a limit. */
record InputSize(int changes, long bytes, int longestValue, boolean emptyValue, int longestKey) {
    static final int LONGEST_USUAL_KEY = 40;
    static final int LARGEST_USUAL_BATCH = 6;

    static InputSize of(Operation operation) {
        int longestValue = 0;
        int longestKey = 0;
        boolean emptyValue = false;
        for (Edit edit : operation.edits()) {
            Value value = edit.value();
            longestValue = Math.max(longestValue, value == null ? 0 : value.length());
            emptyValue |= value != null && value.length() == 0;
            longestKey = Math.max(longestKey, edit.key().length());
        }
        return new InputSize(operation.edits().size(), operation.bytes(), longestValue, emptyValue, longestKey);
    }

    /** Empty if nothing is, so that an engine which throws has failed. */
    String unusual() {
        StringJoiner what = new StringJoiner(" or ");
        if (changes > LARGEST_USUAL_BATCH) {
            what.add("large batches");
        }
        if (longestValue > Shape.USUAL_SIZES.max()) {
            what.add("large values");
        }
        if (emptyValue) {
            what.add("empty values");
        }
        if (longestKey > LONGEST_USUAL_KEY) {
            what.add("long keys");
        }
        return what.toString();
    }

    /** Whether it takes so much room that it may no longer fit where a usual input does. */
    boolean isLarge() {
        return changes > LARGEST_USUAL_BATCH || longestValue > Shape.USUAL_SIZES.max();
    }

    /** Whether it goes at least as far in all that is unusual in the other, and so breaks the same limit. */
    boolean reaches(InputSize other) {
        return (other.changes <= LARGEST_USUAL_BATCH || changes >= other.changes)
                && (other.longestValue <= Shape.USUAL_SIZES.max() || longestValue >= other.longestValue)
                && (!other.isLarge() || bytes >= other.bytes)
                && (!other.emptyValue || emptyValue)
                && (other.longestKey <= LONGEST_USUAL_KEY || longestKey >= other.longestKey);
    }
}
