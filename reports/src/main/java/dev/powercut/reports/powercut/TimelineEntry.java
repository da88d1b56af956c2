package dev.powercut.reports.powercut;

import dev.powercut.oracle.files.Fate;
import org.jspecify.annotations.Nullable;

/**
 * One line of the story of a finding.
 *
 * @param call its number in the recording, from 1; 0 for a gap and for the power loss
 * @param fate for a change before the power loss; otherwise null
 * @param lanes for a cluster, whose {@code call} is a time in milliseconds: a {@link Lane#sign} for the clients, and one for
 *     each node. Otherwise empty
 */
public record TimelineEntry(
        int call, Role kind, String text, @Nullable Fate fate, String lanes) {
    public TimelineEntry(int call, Role kind, String text, @Nullable Fate fate) {
        this(call, kind, text, fate, "");
    }

    /** What one lane shows in one line. */
    public enum Lane {
        RUNS('|'),
        PAUSED(':'),
        DOWN(' '),
        /** The line is about this lane. */
        ACTS('*'),
        LOSES_POWER('X');

        public final char sign;

        Lane(char sign) {
            this.sign = sign;
        }
    }
    /** What happened. */
    public enum Role {
        /** An open, a request to compact, a close or a kill. */
        LIFE,
        OPERATION,
        ACKNOWLEDGEMENT,
        CHANGE,
        SYNC,
        /** Calls that are left out. */
        GAP,
        POWER_LOSS
    }
}
