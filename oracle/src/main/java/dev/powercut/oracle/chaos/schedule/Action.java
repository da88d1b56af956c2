package dev.powercut.oracle.chaos.schedule;

import dev.powercut.oracle.Labelled;
import java.util.List;

/** What a step does, and which of the step's numbers it uses. */
public enum Action implements Labelled {
    WAIT,
    WRITE("object", "offset", "length"),
    /** A write in the style that the configuration does not name. */
    WRITE_OTHER("object", "offset", "length"),
    DELETE("object"),
    READ("object", "offset", "length"),
    SYNC,
    /** The first {@code count} of all stabilizable versions. */
    STABILIZE("count"),
    ROLLBACK,
    /** For these two, the dice choose up to {@code count} objects, and any versions of them that a caller may name. */
    STABILIZE_ANY("count"),
    ROLLBACK_ANY("count"),
    LIST,
    RECLAIM,
    /** A call that must change nothing, as the dice choose: a wrong one, or a delete of what is absent. */
    NO_OP("object"),
    /** Waits until every call is answered. */
    FINISH,
    /** For this and the two crashes, power fails {@code count} more times during the recovery. */
    RESTART("count"),
    CRASH("count"),
    PROCESS_CRASH("count"),
    /** For these three, {@code count} more such requests succeed first. */
    FAIL_READ("count"),
    FAIL_WRITE("count"),
    FAIL_FSYNC("count"),
    /** For these three, the request after {@code count} more such ones completes only when nothing else is left to do. */
    HOLD_READ("count"),
    HOLD_WRITE("count"),
    HOLD_FSYNC("count"),
    /**
     * For these two, the next request in a situation that the dice choose fails, or takes very long. With a {@code count}
     * of 0 it is a read, with 1 a write, and otherwise an fsync.
     */
    FAIL_ANY("count"),
    STALL_ANY("count"),
    /** Flips {@code count} bytes, each on a copy of the disk, and opens the store there. */
    DAMAGE("count"),
    ROT,
    /** Flips a byte of the data at this offset. */
    ROT_DATA("object", "offset"),
    /** Makes everything stable, then looks for leaks and for progress. */
    AUDIT,
    /** An audit that also fills the store with objects, and deletes them again. */
    FILL,
    /** Starts again on a blank disk. With a {@code count}, power fails as soon as the format is answered. */
    FORMAT("count");

    @SuppressWarnings("ImmutableEnumChecker") // From List.of.
    private final List<String> fields;

    Action(String... fields) {
        this.fields = List.of(fields);
    }

    public boolean hasObject() {
        return fields.contains("object");
    }

    public boolean hasRange() {
        return fields.contains("length");
    }

    /** Whether it is one call that need not wait for others, so that it can be made from inside a reply. */
    public boolean fitsInReply() {
        return switch (this) {
            case WRITE, WRITE_OTHER, DELETE, READ, SYNC, STABILIZE_ANY, ROLLBACK_ANY, LIST, RECLAIM, NO_OP -> true;
            default -> false;
        };
    }

    List<String> fields() {
        return fields;
    }
}
