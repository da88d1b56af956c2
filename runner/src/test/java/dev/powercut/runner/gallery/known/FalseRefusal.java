package dev.powercut.runner.gallery.known;

/** How a {@link PickyLog} fails in a way that looks like a refusal. */
public enum FalseRefusal {
    NONE,
    /** After a refusal, every write throws until the next open. */
    STOPS_AFTER_A_REFUSAL,
    /** After a refusal, every read throws until the next write. */
    UNREADABLE_AFTER_A_REFUSAL,
    /** A large value is taken for a new key, but not for one that is there. */
    LARGE_OVERWRITE,
    /** A value of just 64 KiB throws, and a longer one does not. */
    ONE_EXACT_SIZE,
    /** A long key can be stored, but not deleted. */
    DELETE_OF_A_LONG_KEY,
    /** Once the log is reopened, the read of a long key throws if that key is absent. */
    READ_OF_AN_ABSENT_LONG_KEY
}
