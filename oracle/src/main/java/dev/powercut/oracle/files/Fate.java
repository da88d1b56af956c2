package dev.powercut.oracle.files;

import dev.powercut.oracle.Labelled;

/** What a power loss did to one change. */
public enum Fate implements Labelled {
    /** It had been synced. */
    DURABLE,
    /** It had not been synced, and reached the disk all the same. */
    KEPT,
    TORN,
    DROPPED
}
