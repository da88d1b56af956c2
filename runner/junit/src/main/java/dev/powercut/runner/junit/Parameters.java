package dev.powercut.runner.junit;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.runner.plan.SeedPlan;
import dev.powercut.runner.plan.SeedSet;
import dev.powercut.runner.plan.Shard;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.junit.platform.engine.ConfigurationParameters;

/** What a build sets for all runs, through system properties or {@code junit-platform.properties}. */
record Parameters(ConfigurationParameters given) {
    static final String SEED = "powercut.seed";
    static final String SEEDS = "powercut.seeds";
    private static final String JOBS = "powercut.jobs";
    private static final String OUT = "powercut.out";

    /** The Platform and the build tool keep every test in memory. */
    private static final long MOST_SEEDS = 100_000;

    /** One for the JVM, since a build tool discovers a class several times and expects the same tests. */
    private static final long RUN_SEED = ThreadLocalRandom.current().nextLong();

    boolean namesOneSeed() {
        return get(SEED).isPresent();
    }

    SeedPlan planOf(DeclaredRun run) {
        SeedSet seeds = get(SEED)
                .map(seed -> Long.toString(SeedSet.parseSeed(seed)))
                .or(() -> get(SEEDS))
                .map(SeedSet::parse)
                .orElseGet(() -> (run.seeds().isEmpty() ? SeedSet.EMPTY : SeedSet.parse(run.seeds()))
                        .plus(SeedSet.random(RUN_SEED, run.randomSeeds())));
        SeedPlan plan = new SeedPlan(seeds, Shard.WHOLE);
        if (plan.size() < 1 || plan.size() > MOST_SEEDS) {
            throw new CannotRunException("a run under JUnit takes from 1 to " + MOST_SEEDS + " seeds, not "
                    + plan.size() + "; the command line takes more");
        }
        return plan;
    }

    Optional<String> jobs() {
        get(JOBS)
                .ifPresent(jobs -> CannotRunException.refuseIf(
                        !jobs.matches("\\d{1,9}"), JOBS + " takes a whole number, not '" + jobs + "'"));
        return get(JOBS);
    }

    /** By default it is inside Maven's or Gradle's output, which version control ignores and {@code clean} removes. */
    Path outDirectory() {
        Path output = Stream.of("target", "build")
                .map(Path::of)
                .filter(Files::isDirectory)
                .findFirst()
                .orElse(Path.of(""));
        return get(OUT).map(Path::of).orElse(output.resolve("powercut-out")).toAbsolutePath();
    }

    /** A build file that passes a property on gives an empty one when it is not set. */
    private Optional<String> get(String name) {
        return given.get(name).map(String::strip).filter(value -> !value.isEmpty());
    }
}
