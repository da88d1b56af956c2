package dev.powercut.oracle.chaos.result;

import dev.powercut.oracle.Labelled;

/** How a seed ended. */
public enum Status implements Labelled {
    OK,
    /** A check failed. */
    FAILED,
    /** The worker ended with no result. */
    DIED,
    TIMEOUT
}
