package dev.powercut.runner.report;

import java.util.Iterator;

/**
 * A front, as a run sees it: it hands out seeds, and takes their results.
 *
 * @param <R> the result of one seed
 */
public interface SeedFeed<R> {
    /** In the order in which their results are due. */
    Iterator<Long> seeds();

    /** How many there are, or more if the run ends by the clock. */
    long count();

    /** Whether the user's code is to run on the calling thread too, where a debugger can stop it. */
    default boolean isDebugged() {
        return false;
    }

    /** Takes the next seed's result, and what a console shows of it. Returns whether the run goes on. */
    boolean add(R result, String text);

    /** Text besides results, with its own line breaks. */
    default void print(String text) {}

    /** How far the current seed is. */
    default void progress(String line) {}
}
