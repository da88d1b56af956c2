package dev.powercut.runner.chaos;

import static dev.powercut.oracle.CannotRunException.requireWithin;

import dev.powercut.runner.process.WorkerPool;
import java.time.Duration;

/**
 * How seeds are spread over worker processes. None of it changes a result.
 *
 * @param reuse whether a worker runs many seeds in turn
 * @param timeout per seed
 */
public record WorkerSettings(int jobs, boolean reuse, Duration timeout, int heapMib) {
    public static final int STANDARD_HEAP_MIB = 256;

    private static final int SMALLEST_HEAP_MIB = 32;
    private static final int LARGEST_HEAP_MIB = 1 << 20;

    public WorkerSettings {
        requireWithin("--jobs", jobs, 1, WorkerPool.MOST_WORKERS);
        requireWithin("--timeout", timeout.toSeconds(), 1, Long.MAX_VALUE);
        requireWithin("--heap", heapMib, SMALLEST_HEAP_MIB, LARGEST_HEAP_MIB);
    }

    /** Far above what a seed needs, even on a busy machine: it only has to end a hang. */
    public static Duration standardTimeout(int steps) {
        return Duration.ofSeconds(40 + steps / 500);
    }
}
