package dev.powercut.runner.plan;

import static dev.powercut.oracle.chaos.world.Configuration.COUNT;

import java.util.Iterator;
import java.util.NoSuchElementException;

/**
 * The seeds that one shard runs, in rising order. The seeds of each configuration are dealt out to the shards in turn,
 * and each configuration's deal starts one shard further on, so that the odd ones do not pile up on the first.
 *
 * @param turn how many shards further on the whole deal starts. Several runs of one seed each thus spread out
 */
public record SeedPlan(SeedSet seeds, Shard shard, int turn) implements Iterable<Long> {
    public SeedPlan(SeedSet seeds, Shard shard) {
        this(seeds, shard, 0);
    }

    public long size() {
        long size = 0;
        for (int config = 0; config < COUNT; config++) {
            long ofConfig = 0;
            for (SeedSet.Range range : seeds.ranges()) {
                ofConfig +=
                        congruentBelow(range.last() + 1, config, COUNT) - congruentBelow(range.first(), config, COUNT);
            }
            size += congruentBelow(
                    ofConfig, Math.floorMod(shard.index() - 1 - config - turn, shard.count()), shard.count());
        }
        return size;
    }

    @Override
    public Iterator<Long> iterator() {
        return new Dealer();
    }

    /** How many of the numbers from 0 to {@code limit - 1} leave this remainder. */
    private static long congruentBelow(long limit, int remainder, int modulus) {
        return (limit + modulus - 1 - remainder) / modulus;
    }

    private final class Dealer implements Iterator<Long> {
        private final Iterator<SeedSet.Range> ranges = seeds.ranges().iterator();
        private final long[] dealt = new long[COUNT];
        private long left = size();
        private long candidate;
        private long last = -1;

        @Override
        public boolean hasNext() {
            return left > 0;
        }

        @Override
        public Long next() {
            if (left-- <= 0) {
                throw new NoSuchElementException();
            }
            while (true) {
                if (candidate > last) {
                    SeedSet.Range range = ranges.next();
                    candidate = range.first();
                    last = range.last();
                }
                long seed = candidate++;
                int config = (int) (seed % COUNT);
                if ((dealt[config]++ + config + turn) % shard.count() == shard.index() - 1) {
                    return seed;
                }
            }
        }
    }
}
