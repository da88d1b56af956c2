package dev.powercut.oracle.crash;

import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Verdict;

/** A broken promise. Each subject has a type of its own for the details. */
public interface Violation {
    Verdict verdict();

    Guarantee broken();

    /** The first crash point at which the observation is wrong. */
    int point();

    /** Whether recovery was right, and the fault showed only in the follow-up. */
    default boolean afterFollowUp() {
        return false;
    }

    /** Whether it is only that time ran out, which a busy machine can cause once. */
    boolean isHang();

    /** Whether the subject fails on what its own creation left half done, before it has acknowledged anything. */
    default boolean isInFirstOpen() {
        return false;
    }
}
