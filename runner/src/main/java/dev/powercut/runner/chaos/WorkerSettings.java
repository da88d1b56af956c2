package dev.powercut.runner.chaos;

import java.time.Duration;

/**
 * How seeds are spread over worker processes. None of it changes a result.
 *
 * @param reuse whether a worker runs many seeds in turn
 * @param timeout per seed
 */
public record WorkerSettings(int jobs, boolean reuse, Duration timeout, int heapMib) {
    public static final int STANDARD_HEAP_MIB = 256;

    /** Far above what a seed needs, even on a busy machine: it only has to end a hang. */
    static Duration standardTimeout(int steps) {
        return Duration.ofSeconds(40 + steps / 500);
    }
}
