package dev.powercut.runner.gallery.promises;

/** What can be wrong with a {@link GroupCommitStore}. */
public enum GroupCommitFlaw {
    NONE,
    /** Each change of a batch commits by itself. */
    HALF_BATCH,
    /** A batch commits in pieces of 64 changes. */
    LARGE_BATCH_SPLIT,
    /** A batch commits in pieces of 512 changes. */
    LARGEST_BATCH_SPLIT,
    /** Each change of an unsynced batch commits by itself. */
    UNSYNCED_BATCH_SPLIT,
    /** Recovery ignores the start of a cut batch but leaves it there, and the next recovery joins it to a later one. */
    HALF_BATCH_AFTER_SECOND_CRASH,
    /** An fsync is taken to cover what was appended while it ran. */
    JOINS_RUNNING_FSYNC,
    /** A full log is closed unsynced, and a sync covers only the new one. */
    SYNC_FORGETS_PREVIOUS_LOG,
    /** A sync waits for the last commit, not for the last write. */
    SYNC_COVERS_ONLY_COMMITS,
    /** A commit that only deletes is not synced. */
    DELETES_UNSYNCED,
    /** The directory is not synced after a new log is started. */
    LOG_NAME_UNSYNCED,
    /** A full log waits for the next sync, so the new one can reach the disk first. */
    NEW_LOG_OVERTAKES_OLD,
    /** Unsynced writes wait in a buffer, which a commit passes by. */
    COMMIT_OVERTAKES_BUFFER,
    /** Recovery goes on at the next whole batch behind an invalid record. */
    REPLAYS_PAST_HOLE,
    /** Recovery starts a new log, and does not sync the one that it read. */
    RECOVERY_UNSYNCED,
    /** Recovery does not cut a torn tail. */
    APPENDS_BEHIND_TORN_TAIL,
    /** A snapshot gets its name without a sync of its content. */
    SNAPSHOT_UNSYNCED,
    /** The logs are unlinked before the name of their snapshot is durable. */
    LOGS_DELETED_EARLY,
    /** What others write during a compaction goes to a log that it then deletes. */
    COMPACTION_DROPS_WRITES,
    /** A scan gives deleted keys with their last value. */
    SCAN_SHOWS_DELETED,
    /** A scan takes an empty value for a delete. */
    SCAN_SKIPS_EMPTY_VALUES,
    /** A scan starts each page of 16 keys with the last key of the page before. */
    SCAN_REPEATS_KEYS,
    /** A scan ends after 1,000 keys. */
    SCAN_STOPS_EARLY,
    /** A scan gives a key of the store's own. */
    SCAN_SHOWS_INTERNAL_KEY
}
