package dev.powercut.oracle.crash;

import org.jspecify.annotations.Nullable;

/**
 * What an observer saw in one directory. Several crashes can leave that directory, and more is owed after some than
 * after others, so it is seen once and judged for each.
 */
public interface Evidence<V extends Violation> {
    /**
     * The violation at the earliest of the crash points {@code first} to {@code last}, or null if all is well.
     *
     * @param followedUp whether to judge the work that followed the recovery too
     */
    @Nullable
    V judge(int first, int last, boolean followedUp);
}
