package dev.powercut.runner.report;

import dev.powercut.reports.LowestSeeds;
import dev.powercut.reports.run.EarlyEnd;
import dev.powercut.reports.run.RunIdentity;
import dev.powercut.runner.plan.SeedPlan;
import dev.powercut.runner.plan.SeedSet;
import dev.powercut.runner.plan.Shard;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Which seeds of a run were read, held against its plan. It takes about a byte for each seed. */
final class ShardCoverage {
    private static final int MISSING_SHARDS_SHOWN = 20;

    /** Bit {@code seed % 64} of the word {@code seed / 64}. */
    private final Map<Long, Long> words = new HashMap<>();

    private final Map<Integer, Part> parts = new TreeMap<>();

    /** What was read of one shard. */
    private static final class Part {
        final String file;
        long seeds;
        long lastSeed = Long.MAX_VALUE;

        @Nullable
        EarlyEnd end;

        Part(String file) {
            this.file = file;
        }
    }

    boolean has(long seed) {
        return (words.getOrDefault(seed >> 6, 0L) & 1L << seed) != 0;
    }

    /** For a seed that it does not have yet. */
    void add(long seed, int shard, @Nullable EarlyEnd end, String file) {
        words.merge(seed >> 6, 1L << seed, (old, bit) -> old | bit);
        Part part = parts.computeIfAbsent(shard, index -> new Part(file));
        part.seeds++;
        if (end != null) {
            part.end = end;
            part.lastSeed = seed;
        }
    }

    List<EarlyEnd> earlyEnds() {
        return parts.values().stream()
                .map(part -> part.end)
                .filter(Objects::nonNull)
                .distinct()
                .sorted()
                .toList();
    }

    List<String> gapsIn(RunIdentity run, int turn) {
        SeedSet all = SeedSet.parse(run.seeds());
        List<String> gaps = new ArrayList<>();
        LowestSeeds missing = new LowestSeeds(MISSING_SHARDS_SHOWN);
        for (int index = 1; index <= run.shards(); index++) {
            if (!parts.containsKey(index) && new SeedPlan(all, new Shard(index, run.shards()), turn).size() > 0) {
                missing.add(index);
            }
        }
        if (missing.count() > 0) {
            gaps.add(
                    missing.count() == 1
                            ? "shard " + missing + "/" + run.shards() + " is missing"
                            : missing.count() + " of " + run.shards() + " shards are missing: " + missing);
        }
        parts.forEach((index, part) -> {
            Shard shard = new Shard(index, run.shards());
            String problem = index < 1 || index > run.shards()
                    ? "is no shard of this run"
                    : problemOf(part, new SeedPlan(all, shard, turn), run.timed());
            if (problem != null) {
                gaps.add(part.file + (run.shards() == 1 && index == 1 ? " " : " (shard " + shard + ") ") + problem);
            }
        });
        return gaps;
    }

    private @Nullable String problemOf(Part part, SeedPlan plan, boolean timed) {
        if (part.end == EarlyEnd.TIME && !timed) {
            return "ends by a --duration that the run does not have";
        }
        long due = 0;
        for (long seed : plan) {
            if (seed > part.lastSeed) {
                break;
            }
            if (!has(seed)) {
                if (part.end != null) {
                    return "lacks seed " + seed;
                }
                return timed
                        ? "is cut short: it ends after " + part.seeds + " seed(s), before its time was up"
                        : "is cut short: it has " + part.seeds + " of " + plan.size()
                                + " seeds, and the first one missing is " + seed;
            }
            due++;
        }
        return part.seeds == due ? null : "has " + part.seeds + " seeds where the plan has " + due;
    }
}
