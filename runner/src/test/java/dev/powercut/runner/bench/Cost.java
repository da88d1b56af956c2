package dev.powercut.runner.bench;

/**
 * What one command took.
 *
 * @param cpuSeconds for which the machine was busy meanwhile, since nobody waits for the supervisor and what it starts
 * @param peakMiB the peak resident size of the largest process that was waited for, and the most that {@code /dev/shm} grew by
 * @param out its standard output
 */
record Cost(double wallSeconds, double cpuSeconds, double peakMiB, String out) {
    /** Returns this cost with a time that the process took of itself, to leave out its set-up. */
    Cost withWall(double seconds) {
        return new Cost(seconds, cpuSeconds, peakMiB, out);
    }

    /** Returns the cost of one of {@code count} equal parts. */
    Cost per(double count) {
        return new Cost(wallSeconds / count, cpuSeconds / count, peakMiB, out);
    }

    Cost less(Cost other) {
        return new Cost(wallSeconds - other.wallSeconds, cpuSeconds - other.cpuSeconds, peakMiB, out);
    }

    /** For a row whose ratio is of CPU times. */
    Cost byCpu() {
        return withWall(cpuSeconds);
    }
}
