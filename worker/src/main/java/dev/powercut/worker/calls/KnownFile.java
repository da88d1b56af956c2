package dev.powercut.worker.calls;

import dev.powercut.oracle.trace.FileEvent;
import dev.powercut.worker.linux.FileStatus;

/** A file or directory that a call has touched. */
final class KnownFile {
    final FileStatus.Id id;

    /** Its number in the events; {@link FileEvent#NO_FILE} if it is not recorded. */
    final int number;

    /** Where we first met it: relative to the directory if it is recorded, and otherwise absolute. */
    final String path;

    final boolean guarded;

    KnownFile(FileStatus.Id id, int number, String path, boolean guarded) {
        this.id = id;
        this.number = number;
        this.path = path;
        this.guarded = guarded;
    }

    boolean isRecorded() {
        return number != FileEvent.NO_FILE;
    }
}
