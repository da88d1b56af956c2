package dev.powercut.oracle.trace;

import java.util.Locale;

/** A way in which a disk fails while the power is on. */
public enum Fault {
    /** {@code EIO} from one {@code fsync}, {@code fdatasync} or {@code msync}. */
    FSYNC_ERRORS,
    /** {@code EIO} from one write, truncate, rename or create, which does not happen. */
    WRITE_ERRORS,
    /** A short write, and then {@code ENOSPC} until the next life. */
    DISK_FULL;

    /** As {@code --faults} names it. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    boolean canFail(Intent.Effect kind) {
        return switch (this) {
            case FSYNC_ERRORS -> kind == Intent.Effect.SYNC;
            case WRITE_ERRORS -> kind != Intent.Effect.SYNC && kind != Intent.Effect.REMOVE;
            case DISK_FULL -> kind == Intent.Effect.WRITE || kind == Intent.Effect.ALLOCATE;
        };
    }
}
