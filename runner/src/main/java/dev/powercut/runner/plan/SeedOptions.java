package dev.powercut.runner.plan;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.Options;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/** The options that choose a run's seeds, the same for every kind of run. */
public final class SeedOptions {
    public final Option<String> seed;
    private final Option<String> seeds;
    private final Option<Long> random;
    private final Option<String> duration;
    private final Option<String> runSeed;
    public final Option<String> shard;
    private final Option<Boolean> failFast;

    /** Each command describes {@code --seed} in its own way. */
    public SeedOptions(Options options, String seedDescription) {
        seed = options.text("--seed", "N", null, seedDescription).incidental();
        seeds = options.text("--seeds", "LIST", null, "Exactly these seeds, such as 1-20 or 3,17,40-50.")
                .incidental();
        random =
                options.number("--random", "N", null, "This many random seeds.").incidental();
        duration = options.text("--duration", "TIME", null, "Fresh random seeds until the time is up: 90s, 30m, 2h.")
                .incidental();
        runSeed = options.text(
                        "--run-seed", "N", null, "Picks the random seeds, so that shards agree. Default: a new one.")
                .incidental();
        shard = options.text("--shard", "I/N", "1/1", "Only the I-th of N parts of the seeds.")
                .incidental();
        failFast = options.flag("--fail-fast", "Stop at the first failure.").incidental();
    }

    /** Refuses a call that gives {@code other} and chooses seeds. */
    public void refuseWith(Option<?> other) {
        other.refuseWith(seed, seeds, random, duration, runSeed, shard);
    }

    /** A call that names no seeds gets {@code standardSeeds}, and {@code standardRandom} random ones. */
    public RunPlan plan(String standardSeeds, long standardRandom) {
        seed.refuseWith(seeds, random, duration, runSeed, shard);
        return seed.isGiven() ? RunPlan.ofOne(SeedSet.parseSeed(seed.get())) : planOf(standardSeeds, standardRandom);
    }

    /** For a campaign, whose N {@code rounds} are the seeds from 1 on, or from {@code --seed} if that picks rounds. */
    public RunPlan planOfRounds(Option<Integer> rounds, boolean seedIsFirstRound) {
        boolean fromSeed = seedIsFirstRound && seed.isGiven();
        if (fromSeed) {
            seed.refuseWith(seeds, random, duration, runSeed);
        }
        rounds.refuseWith(seeds, random, duration);
        refuseIf(
                !(rounds.isGiven() || fromSeed || seeds.isGiven() || random.isGiven() || duration.isGiven()),
                rounds.name() + " is required, or --seeds, --random or --duration");
        long first = fromSeed ? SeedSet.parseSeed(seed.get()) : 1;
        return planOf(first + "-" + (first + (rounds.isGiven() ? rounds.get() - 1 : 0)), 0);
    }

    /** Without it, each shard would pick random seeds of its own. */
    public void requireRunSeed(Shard part, boolean hasRandomSeeds) {
        refuseIf(
                part.count() > 1 && hasRandomSeeds && !runSeed.isGiven(),
                "shards of random seeds need the same --run-seed N, or they would not be parts of one run");
    }

    private RunPlan planOf(String standardSeeds, long standardRandom) {
        duration.refuseWith(seeds, random);
        Duration time = duration.isGiven() ? Durations.parse(duration.get()) : null;
        boolean standard = time == null && !seeds.isGiven() && !random.isGiven();
        long count = time != null
                ? SeedSet.MOST_RANDOM_SEEDS
                : Objects.requireNonNullElse(random.orNull(), standard ? standardRandom : 0);
        Shard part = Shard.parse(shard.get());
        requireRunSeed(part, count > 0);
        long picker = runSeed.isGiven()
                ? SeedSet.parseSeed(runSeed.get())
                : ThreadLocalRandom.current().nextLong(SeedSet.LARGEST_SEED);

        List<String> arguments = new ArrayList<>();
        SeedSet named = SeedSet.EMPTY;
        if (seeds.isGiven() || standard) {
            named = SeedSet.parse(standard ? standardSeeds : seeds.get());
            arguments.addAll(List.of("--seeds", named.toString()));
        }
        if (count > 0) {
            arguments.addAll(
                    time != null ? List.of("--duration", Durations.format(time)) : List.of("--random", "" + count));
            arguments.addAll(List.of("--run-seed", Long.toString(picker)));
        }
        SeedPlan all = new SeedPlan(named.plus(SeedSet.random(picker, count)), part);
        refuseIf(all.size() == 0, "there is no seed to run" + (part.count() > 1 ? " in shard " + part : ""));
        return new RunPlan(all, count > 0 ? picker : null, time, failFast.get(), arguments);
    }

    public boolean failsFast() {
        return failFast.get();
    }
}
