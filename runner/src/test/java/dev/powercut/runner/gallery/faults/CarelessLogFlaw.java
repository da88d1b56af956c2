package dev.powercut.runner.gallery.faults;

/** How a {@link CarelessLog} mishandles a failed call. None of these shows on a disk that works. */
public enum CarelessLogFlaw {
    NONE,
    /** A failed fsync is repeated, and the second one is believed. */
    RETRIES_FSYNC,
    /** A failed append is acknowledged. */
    SWALLOWS_ERROR,
    /** The count that a write returns is ignored. */
    SHORT_WRITE_AS_WHOLE,
    /** When a record's header was written and its payload was not, the next record goes behind that header. */
    APPENDS_BEHIND_HALF_RECORD,
    /** Recovery takes what it can read, and has synced, to be on the disk. */
    TRUSTS_PAGE_CACHE,
    /** A record whose fsync failed is reported, but stays in the log, and the next one goes behind it. */
    GOES_ON_AFTER_FAILED_FSYNC,
    /** A compaction goes on with the new log although the sync of its name failed. */
    IGNORES_FAILED_DIRECTORY_SYNC,
    /** A compaction deletes the old log even when it could not write the new one. */
    COMPACTION_DELETES_INPUT
}
