package dev.powercut.runner.plan;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.chaos.world.Configuration;
import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/** Seeds as sorted, disjoint ranges, so that a billion of them take no more room than one. */
public final class SeedSet {
    /** Any JSON reader keeps numbers up to here exact. */
    public static final long LARGEST_SEED = (1L << 53) - 1;

    public static final long MOST_RANDOM_SEEDS = 1L << 40;
    public static final SeedSet EMPTY = new SeedSet(List.of());

    /** Both ends are included. */
    record Range(long first, long last) implements Comparable<Range> {
        @Override
        public int compareTo(Range other) {
            return Long.compare(first, other.first);
        }
    }

    private final List<Range> ranges = new ArrayList<>();

    private SeedSet(List<Range> unsorted) {
        List<Range> sorted = new ArrayList<>(unsorted);
        Collections.sort(sorted);
        for (Range range : sorted) {
            int last = ranges.size() - 1;
            if (last >= 0 && range.first() <= ranges.get(last).last() + 1) {
                Range before = ranges.get(last);
                ranges.set(last, new Range(before.first(), Math.max(before.last(), range.last())));
            } else {
                ranges.add(range);
            }
        }
    }

    /** From a list such as {@code 3,17,40-50}. A seed that is named twice counts once. */
    public static SeedSet parse(String text) {
        List<Range> ranges = new ArrayList<>();
        for (String part : text.split(",", -1)) {
            int dash = part.indexOf('-', 1);
            long first = parseSeed(dash < 0 ? part : part.substring(0, dash));
            long last = dash < 0 ? first : parseSeed(part.substring(dash + 1));
            if (last < first) {
                throw new CannotRunException("the seed range " + part + " runs backwards");
            }
            ranges.add(new Range(first, last));
        }
        return new SeedSet(ranges);
    }

    public static long parseSeed(String text) {
        String digits = text.strip();
        if (!digits.matches("\\d{1,16}") || Long.parseLong(digits) > LARGEST_SEED) {
            throw new CannotRunException("a seed is a number from 0 to " + LARGEST_SEED + ", not '" + text + "'");
        }
        return Long.parseLong(digits);
    }

    /**
     * Consecutive seeds from a place that {@code runSeed} picks. Neighbouring seeds have nothing in common, and this way
     * they take the configurations in turn.
     */
    public static SeedSet random(long runSeed, long count) {
        CannotRunException.requireWithin("--random", count, 0, MOST_RANDOM_SEEDS);
        long start = MOST_RANDOM_SEEDS + (new SeededRandom(runSeed).nextLong() >>> 12);
        start -= start % Configuration.COUNT;
        return count == 0 ? EMPTY : new SeedSet(List.of(new Range(start, start + count - 1)));
    }

    public SeedSet plus(SeedSet other) {
        List<Range> both = new ArrayList<>(ranges);
        both.addAll(other.ranges);
        return new SeedSet(both);
    }

    List<Range> ranges() {
        return ranges;
    }

    /** What {@link #parse} reads back. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(",");
        for (Range range : ranges) {
            text.add(range.first() + (range.last() > range.first() ? "-" + range.last() : ""));
        }
        return text.toString();
    }
}
