package dev.powercut.runner.powercut;

import static dev.powercut.oracle.CannotRunException.requireWithin;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Promise;
import dev.powercut.oracle.kv.Shape;
import dev.powercut.oracle.kv.ValueSizes;
import dev.powercut.runner.crash.CrashOptions;
import dev.powercut.runner.engines.EngineOptions;
import java.util.Objects;

/**
 * All that a powercut run needs besides its seeds. Values out of range throw {@link CannotRunException}.
 *
 * @param writers the most threads; with 0, that follows from the engine
 */
record PowercutOptions(EngineOptions engine, Shape.Fixed fixed, Promise promise, int writers, CrashOptions crash) {
    static final int MOST_OPERATIONS = 100_000;
    static final int MOST_KEYS = 100_000;
    private static final int LONGEST_VALUE = 16 << 20;
    private static final long MOST_VALUE_BYTES = 1L << 30;

    /** The recordings are held in memory: of this many shapes, and most engines write a value more than once. */
    private static final int HEAP_PER_VALUE_BYTE = 3 * 2;

    PowercutOptions {

        ValueSizes sizes = Objects.requireNonNullElse(fixed.sizes(), Shape.USUAL_SIZES);
        requireWithin("--value-size", sizes.max(), 1, LONGEST_VALUE);
        double bytes = fixed.operations() * sizes.mean();
        if (bytes > MOST_VALUE_BYTES) {
            throw new CannotRunException("--ops and --value-size come to more than 1 GiB of values; lower one of them");
        } else if (bytes * HEAP_PER_VALUE_BYTE > Runtime.getRuntime().maxMemory()) {
            throw new CannotRunException(
                    "--ops and --value-size need a heap of " + Math.round(bytes * HEAP_PER_VALUE_BYTE / (1 << 20))
                            + " MiB: lower one of them, or raise java -Xmx");
        }
    }
}
