package dev.powercut.worker.load;

/** How small an engine's files are made. Runs differ in how much it gets to write before it is cut. */
public enum FileSizing {
    /** A recording of a few hundred operations. */
    POWERCUT,

    /** A fill, or a round of kills or bit flips. */
    FILL,

    /** A round on a loop device, where an fsync is slow. */
    FLAKEY
}
