package dev.powercut.reports.chaos;

import dev.powercut.oracle.chaos.result.Failure;
import dev.powercut.oracle.chaos.result.SeedResult;
import dev.powercut.reports.LowestSeeds;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The seeds of a run that failed one check. */
public final class FailedCheck {
    private static final int SEEDS_SHOWN = 24;

    private final LowestSeeds seeds = new LowestSeeds(SEEDS_SHOWN);
    private final Set<Integer> configs = new TreeSet<>();
    private SeedResult earliest;
    private Failure failure;

    FailedCheck(SeedResult first, Failure failure) {
        this.earliest = first;
        this.failure = failure;
    }

    void add(SeedResult result, Failure its) {
        seeds.add(result.seed());
        configs.add(result.config());
        if (its.step() < failure.step() || (its.step() == failure.step() && result.seed() < earliest.seed())) {
            earliest = result;
            failure = its;
        }
    }

    LowestSeeds seeds() {
        return seeds;
    }

    List<Integer> configs() {
        return List.copyOf(configs);
    }

    /** The seed that failed it in the fewest steps. */
    public SeedResult earliest() {
        return earliest;
    }

    /** That of {@link #earliest}. */
    Failure failure() {
        return failure;
    }
}
