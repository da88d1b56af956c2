package dev.powercut.runner.junit;

import java.util.concurrent.Callable;

/**
 * Divides a {@link CrashTest} into steps. Each must be all or nothing, and durable once it returns. They run one at a
 * time. What the test does outside them is cut too, and must not change what the observer gives.
 */
public interface Steps {
    /** The work of one step. */
    @FunctionalInterface
    interface Work {
        /**
         * Does it.
         *
         * @throws Exception if it fails
         */
        void run() throws Exception;
    }

    /**
     * Runs a step. One that throws has promised nothing, and counts as a part of the next.
     *
     * @param name what a failure calls it
     * @param work what it does
     * @throws Exception what the work throws
     */
    default void run(String name, Work work) throws Exception {
        call(name, () -> {
            work.run();
            return name;
        });
    }

    /**
     * Runs a step that has a result.
     *
     * @param <T> the type of that result
     * @param name what a failure calls it
     * @param work what it does
     * @return what the work returns
     * @throws Exception what the work throws
     */
    <T> T call(String name, Callable<T> work) throws Exception;
}
