package dev.powercut.oracle.kv;

import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The sizes and counts of one workload. Bugs sit at those that nobody thought of, so a run takes one of each style.
 *
 * @param sizes null if the style picks them, from nothing to more than a MiB
 */
public record Shape(
        Style style, int operations, int keys, @Nullable ValueSizes sizes, int largestBatch, int writers) {
    public static final ValueSizes USUAL_SIZES = new ValueSizes(16, 6000);

    /** What a shape is there to reach. */
    public enum Style {
        /** Middling sizes, and one writer, so that the seed decides the whole recording. */
        USUAL,
        /** A few hot keys, short and long; values that are empty, near a power of two, zeros or compressible. */
        EDGES,
        /** All the writers at once, on small values, so that groups form. */
        WRITERS,
        /** Thousands of operations and keys, several MiB, and batches of hundreds. */
        LONG,
        /** Values of 256 KiB and more. */
        LARGE,
        /** A few batches of hundreds of small changes. In the long one, they are too rare for its few states. */
        BATCHES
    }

    /** What the user has fixed: 0 or null where the seed decides. */
    public record Fixed(int operations, int keys, @Nullable ValueSizes sizes) {
        public static final Fixed NOTHING = new Fixed(0, 0, null);
    }

    /** One shape of each style that the engine and the fixed numbers leave room for. */
    public static List<Shape> draw(long seed, Contract contract, Fixed fixed) {
        SeededRandom random = new SeededRandom(SeededRandom.mix(seed) + 2);
        int writers = contract.writers();
        List<Shape> shapes = new ArrayList<>();
        shapes.add(new Shape(Style.USUAL, 400, 40, USUAL_SIZES, InputSize.LARGEST_USUAL_BATCH, 1));
        shapes.add(new Shape(Style.EDGES, random.between(120, 180), random.between(6, 11), null, 3, 1));
        if (writers > 1) {
            int keys = writers * random.between(3, 12);
            shapes.add(new Shape(Style.WRITERS, 300, keys, new ValueSizes(16, 3000), random.between(2, 4), writers));
        }
        if (fixed.operations() == 0 || fixed.operations() >= 1000) {
            ValueSizes sizes = new ValueSizes(random.between(100, 400), contract.batches() ? 3000 : 6000);
            int operations = random.between(2000, 2400);
            shapes.add(new Shape(Style.LONG, operations, 4000, sizes, 400, writers));
        }
        if (fixed.sizes() == null) {
            shapes.add(new Shape(Style.LARGE, random.between(20, 28), random.between(3, 8), null, 3, 1));
        }
        if (contract.batches() && fixed.equals(Fixed.NOTHING)) {
            shapes.add(new Shape(Style.BATCHES, 12, 1000, new ValueSizes(16, 120), 600, 1));
        }
        return shapes.stream().map(shape -> shape.with(fixed)).toList();
    }

    /**
     * For a disk that fails. Most values reach into another page, since a failed fsync harms only those pages that no
     * later append writes again.
     */
    public static Shape underFaults(Fixed fixed) {
        ValueSizes sizes = new ValueSizes(3000, USUAL_SIZES.max());
        return new Shape(Style.USUAL, 400, 40, sizes, InputSize.LARGEST_USUAL_BATCH, 1).with(fixed);
    }

    private Shape with(Fixed fixed) {
        int mostKeys = fixed.keys() > 0 ? fixed.keys() : keys;
        return new Shape(
                style,
                fixed.operations() > 0 ? fixed.operations() : operations,
                mostKeys,
                fixed.sizes() != null ? fixed.sizes() : sizes,
                largestBatch,
                Math.min(writers, mostKeys));
    }
}
