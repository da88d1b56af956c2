package dev.powercut.oracle.crash;

import dev.powercut.oracle.files.FileCall;
import org.jspecify.annotations.Nullable;

/**
 * What the workload was doing: a mark in the recording, in exact order with the subject's calls.
 *
 * @param operation its number, for the kinds that belong to one
 */
public record Milestone(Moment kind, int operation) {
    /** In the order of one life. */
    public enum Moment {
        OPEN,
        /** Recovery is over. */
        OPENED,
        /** A program's observer begins, on a state that a power loss has left. */
        RECOVER,
        BEGIN,
        /** An operation begins that asks for compaction. */
        COMPACT,
        /** The subject printed something. */
        OUTPUT,
        ACKNOWLEDGE,
        FAIL,
        CLOSE,
        CLOSED,
        KILLED,
        /** The write before it was cut short. */
        KILLED_IN_WRITE;

        public boolean isKill() {
            return this == KILLED || this == KILLED_IN_WRITE;
        }

        boolean recovers() {
            return this == OPEN || this == RECOVER;
        }

        public boolean begins() {
            return this == BEGIN || this == COMPACT;
        }

        public String mark(int operation) {
            return name().concat(":").concat(Integer.toString(operation));
        }
    }

    /** Null for a call that is not a mark. */
    public static @Nullable Milestone of(FileCall call) {
        if (!(call instanceof FileCall.Mark mark)) {
            return null;
        }
        int colon = mark.text().indexOf(':');
        return new Milestone(
                Moment.valueOf(mark.text().substring(0, colon)),
                Integer.parseInt(mark.text().substring(colon + 1)));
    }
}
