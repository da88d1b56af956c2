package dev.powercut.runner.chaos;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.engine.RunClock;
import dev.powercut.oracle.chaos.evidence.TimelineEvent;
import dev.powercut.oracle.chaos.result.SeedResult;
import dev.powercut.oracle.chaos.result.ShrunkFailure;
import dev.powercut.oracle.chaos.result.Status;
import dev.powercut.oracle.chaos.world.Configuration;
import dev.powercut.oracle.chaos.world.World;
import dev.powercut.reports.Texts;
import dev.powercut.reports.chaos.ChaosResults;
import dev.powercut.reports.chaos.ChaosText;
import dev.powercut.reports.chaos.FailedCheck;
import dev.powercut.reports.chaos.SavedStory;
import dev.powercut.reports.run.RunType;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.OutputRule.Use;
import dev.powercut.runner.plan.RunPlan;
import dev.powercut.runner.process.WorkerPool;
import dev.powercut.runner.report.RunSubject;
import dev.powercut.runner.report.SeedCommand;
import dev.powercut.runner.report.SeedFeed;
import dev.powercut.worker.chaos.StoreTester;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The chaos run: its seeds, and then the shrinking. */
public final class ChaosCommand extends SeedCommand<SeedResult> {
    /** A guess, which only chooses how the workers of a timed run compile. */
    private static final long STEPS_PER_SECOND = 100_000;

    private static final String FIXED_SEEDS = "1-48";
    private static final long RANDOM_SEEDS = 152;
    private static final List<String> WITH_REPLAY =
            List.of("--replay", "--store", "--class-path", "-v", "--quiet", "--json", "--html", "--junit-xml");

    private final ChaosResults results = new ChaosResults();
    private final Option<Boolean> shrink =
            options.flag("--shrink", "With --seed: reduce its failure to a few operations, and save them.");
    private final Option<Path> replay =
            options.path("--replay", "FILE", Use.INPUT, null, "Run a saved schedule in this process.");
    private final SimulationOptions simulation = new SimulationOptions(options);
    private final Option<Integer> jobs = options.integer(
                    "--jobs", "N", null, "Workers at a time. Default: one per core.")
            .between(1, WorkerPool.MOST_WORKERS);
    private final Option<Boolean> reuse =
            options.flag("--reuse-workers", "A worker runs many seeds in turn. Faster, with the same results.");
    private final Option<Integer> timeout = options.integer(
                    "--timeout", "SECONDS", null, "Per seed. Default: 40, and 1 per 500 steps.")
            .atLeast(1);
    private final Option<Integer> heap = options.integer(
                    "--heap", "MIB", WorkerSettings.STANDARD_HEAP_MIB, "A worker's heap.")
            .between(32, 1 << 20);
    private final Option<Boolean> verbose =
            options.flag("-v", "Trace each operation, disk request and fate of a write, one seed at a time.");

    private final Option<Integer> shrinkTime = options.integer(
                    "--shrink-time", "SECONDS", 30, "Time for shrinking after a failed run; 0 turns it off.")
            .atLeast(0);
    private final Option<Path> out = options.path(
            "--out", "DIR", Use.OUTPUT_DIRECTORY, Path.of("powercut-out"), "Where shrunk schedules are saved.");

    private @Nullable Replay saved;

    public ChaosCommand() {
        super(
                "",
                "One seed in this process, on the calling thread, for a debugger.",
                "Powercut is a crash tester: it tells you whether acknowledged data survives a power loss.",
                "",
                "With no command it does the chaos run, which drives block stores on a simulated disk that loses power."
                        + " With no options it runs seeds " + FIXED_SEEDS + " and " + RANDOM_SEEDS + " random ones.",
                "",
                "To test your own software, pick a command. Each has its own -h.",
                "  Any program or script     torture program --step CMD",
                "  An application's server   torture program --server CMD --step CMD --observe CMD",
                "  A key-value engine        torture powercut --engine MyEngine.java",
                "  A key-value server        torture powercut --server CMD --engine CLIENT",
                "  A replicated store        torture cluster --server CMD --engine CLIENT",
                "  A block store             --store CLASS --class-path PATH",
                "  kill -9, a flipped bit    torture kill, torture bitflip",
                "  All of powercut.toml      run",
                "",
                "Other commands: report merges shards, torture -h lists the rest, and completion and man help your shell.",
                "",
                "Options of the chaos run:");
        version("Powercut " + ChaosCommand.class.getPackage().getImplementationVersion());
        List<String> lines = new ArrayList<>(List.of("Configurations (fsync=1 is a disk with a volatile cache):"));
        for (int number = 0; number < Configuration.COUNT; number++) {
            Configuration configuration = new Configuration(number);
            lines.add((number < 10 ? "   " : "  ") + number + "  " + ChaosText.storeName(configuration) + " "
                    + ChaosText.describe(configuration));
        }
        lines.addAll(List.of("", "Exit status: 0 all passed, 1 a seed failed, 2 a wrong call or no verdict."));
        footer(lines.toArray(new String[0]));
    }

    @Override
    public ChaosResults results() {
        return results;
    }

    @Override
    public RunPlan plan() {
        refuseIf(shrink.get() && !seeds.seed.isGiven(), "--shrink needs --seed N");
        if (!replay.isGiven()) {
            return seeds.plan(FIXED_SEEDS, RANDOM_SEEDS);
        }
        for (Option<?> option : options.given()) {
            refuseIf(!WITH_REPLAY.contains(option.name()), option.name() + " does not go with --replay");
        }
        return RunPlan.ofOne(saved().seed());
    }

    @Override
    public RunSubject subject() {
        if (replay.isGiven()) {
            return simulation.subject(RunType.REPLAY, replay.asGiven());
        }
        runner();
        return simulation.subject(RunType.CHAOS, job().options().toArguments());
    }

    /** The store, and the worlds that it runs in. */
    public StoreTester job() {
        return simulation.job();
    }

    public FailureShrinker shrinker() {
        return new FailureShrinker(job(), heap.get(), out.get());
    }

    /** For the whole run. */
    public Duration shrinkTime() {
        return Duration.ofSeconds(seeds.seed.isGiven() && !shrink.get() ? 0 : shrinkTime.get());
    }

    /** It is read once, since it may be a pipe. */
    private Replay saved() {
        if (saved == null) {
            saved = new Replay(replay.get(), job(), verbose.get());
        }
        return saved;
    }

    private SeedRunner runner() {
        Duration limit = timeout.isGiven()
                ? Duration.ofSeconds(timeout.get())
                : WorkerSettings.standardTimeout(job().options().steps());
        int workers = jobs.orElse(Runtime.getRuntime().availableProcessors());
        return new SeedRunner(job(), new WorkerSettings(workers, reuse.get(), limit, heap.get()));
    }

    @Override
    public void runSeeds(SeedFeed<SeedResult> feed) {
        Consumer<TimelineEvent> trace = event -> feed.print(ChaosText.trace(event));
        if (replay.isGiven()) {
            saved().runFor(feed);
        } else if (seeds.seed.isGiven() || feed.isDebugged()) {
            feed.seeds().forEachRemaining(seed -> {
                feed.print(heading(seed));
                SeedResult result = runner().runHere(seed, verbose.get() ? trace : null);
                feed.add(result, ChaosText.verdict(result));
            });
        } else if (verbose.get()) {
            runner().runTraced(
                            feed.seeds(),
                            seed -> feed.print(heading(seed)),
                            trace,
                            result -> feed.add(result, ChaosText.verdict(result)));
        } else {
            Duration duration = plan().duration();
            long expected = duration == null
                    ? feed.count()
                    : duration.toSeconds() * STEPS_PER_SECOND / job().options().steps();
            runner().runForked(
                            feed.seeds(),
                            expected,
                            result -> feed.add(result, heading(result.seed()) + ChaosText.verdict(result)));
        }
    }

    private String heading(long seed) {
        World world = job().options().worldOf(seed);
        return ChaosText.heading(
                job().store().className(),
                seed,
                world.configuration(),
                job().options().steps(),
                world.differences());
    }

    /** One seed per check. Each gets an even share of the time that is left. */
    @Override
    protected void explain(SeedFeed<SeedResult> feed) {
        if (replay.isGiven() || shrinkTime().isZero()) {
            return;
        }
        List<SeedResult> failures = results.failedChecks().stream()
                .map(FailedCheck::earliest)
                .filter(result -> result.status() == Status.FAILED)
                .toList();
        long deadline = RunClock.nanoTime() + shrinkTime().toNanos();
        for (int i = 0; i < failures.size(); i++) {
            long seed = failures.get(i).seed();
            Duration share = Duration.ofNanos((deadline - RunClock.nanoTime()) / (failures.size() - i));
            ShrunkFailure explanation = shrinker().shrink(seed, share);
            if (explanation == null) {
                feed.print("\nseed " + seed + " was not shrunk: it did not fail again within --shrink-time\n");
            } else {
                SavedStory shrunk = shrinker().save(explanation);
                results.explain(shrunk);
                feed.print("\n" + Texts.visible(shrunk.text()));
            }
        }
    }
}
