package dev.powercut.oracle.chaos.evidence;

import dev.powercut.oracle.Labelled;

/**
 * One thing that happened in a chaos run.
 *
 * @param micros the virtual time
 * @param duration the latency of a disk request, otherwise 0
 */
public record TimelineEvent(long micros, long duration, EventType kind, String text) {
    public enum EventType implements Labelled {
        /** A call of the store. */
        OPERATION,
        /** The store's answer to one. */
        ANSWER,
        /** A call that the tester makes for its own checks, or the answer to it. */
        PROBE,
        DISK_READ,
        DISK_WRITE,
        FSYNC,
        /** A disk error, or a flipped byte. */
        FAULT,
        POWER_LOSS,
        PROCESS_CRASH,
        RESTART,
        /** The fate of an unsynced write. */
        KEPT,
        TORN,
        DROPPED
    }
}
