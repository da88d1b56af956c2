package dev.powercut.worker.load;

/** What is known of an engine beyond its interfaces. Nothing is assumed of an engine that has no short name. */
public enum Trait {
    /** It ignores files that are not its own, so it shares its directory with the ledger. Others get a subdirectory. */
    SHARES_ITS_DIRECTORY,

    /** Reads and a scrub may run in several threads at once. */
    READS_IN_PARALLEL,

    /** It keeps no value on the heap, so a small nursery suits it, and a lack of heap is never its own fault. */
    SMALL_HEAP,

    /** Its small files are sized so that the operations of {@code torture fill} reach each of its phases. */
    PLAIN_WORKLOAD,
    /** In a cluster, it does not promise that a read shows the latest write. */
    STALE_READS,

    /** {@code torture inspect} can list its files. */
    INSPECTABLE
}
