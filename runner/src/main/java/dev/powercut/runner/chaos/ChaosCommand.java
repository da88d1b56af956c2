package dev.powercut.runner.chaos;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.chaos.world.Configuration;
import dev.powercut.reports.chaos.ChaosText;
import dev.powercut.reports.run.ChaosResults;
import dev.powercut.reports.run.RunIdentity;
import dev.powercut.runner.cli.Command;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.OutputRule.Use;
import dev.powercut.runner.plan.RunPlan;
import dev.powercut.runner.plan.SeedOptions;
import dev.powercut.runner.report.LiveRun;
import dev.powercut.runner.report.ReportFiles;
import dev.powercut.runner.report.RunSubject;
import dev.powercut.worker.chaos.StoreTester;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The options of the chaos run, checked and turned into a {@link ChaosCall}. */
public final class ChaosCommand extends Command {
    private static final String FIXED_SEEDS = "1-48";
    private static final long RANDOM_SEEDS = 152;
    private static final List<String> WITH_REPLAY =
            List.of("--replay", "--store", "--class-path", "-v", "--json", "--html", "--junit-xml");

    private final SeedOptions seeds =
            new SeedOptions(options, "One seed in this process, on the calling thread, for a debugger.");
    private final Option<Boolean> shrink =
            options.flag("--shrink", "With --seed: reduce its failure to a few operations, and save them.");
    private final Option<Path> replay =
            options.path("--replay", "FILE", Use.INPUT, null, "Run a saved schedule in this process.");
    private final SimulationOptions simulation = new SimulationOptions(options);
    private final Option<Integer> jobs =
            options.integer("--jobs", "N", null, "Workers at a time. Default: one per core.");
    private final Option<Boolean> reuse =
            options.flag("--reuse-workers", "A worker runs many seeds in turn. Faster, with the same results.");
    private final Option<Integer> timeout =
            options.integer("--timeout", "SECONDS", null, "Per seed. Default: 40, and 1 per 500 steps.");
    private final Option<Integer> heap =
            options.integer("--heap", "MIB", WorkerSettings.STANDARD_HEAP_MIB, "A worker's heap.");
    private final Option<Boolean> verbose =
            options.flag("-v", "Trace each operation, disk request and fate of a write, one seed at a time.");
    private final ReportFiles reports = new ReportFiles(options);
    private final Option<Integer> shrinkTime = options.integer(
                    "--shrink-time", "SECONDS", 30, "Time for shrinking after a failed run; 0 turns it off.")
            .atLeast(0);
    private final Option<Path> out = options.path(
            "--out", "DIR", Use.OUTPUT_DIRECTORY, Path.of("powercut-out"), "Where shrunk schedules are saved.");

    public ChaosCommand() {
        super(
                "java -jar runner.jar",
                "The chaos run: block stores on a simulated disk that loses power, judged by a model.",
                "With no options it runs seeds " + FIXED_SEEDS + " and " + RANDOM_SEEDS + " random ones.",
                "For key-value engines and programs on real files, see: java -jar runner.jar torture -h",
                "To merge the shards of a run, see: java -jar runner.jar report -h",
                "");
        jsonOption();
        options.version("Powercut " + ChaosCommand.class.getPackage().getImplementationVersion());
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
    protected int run() {
        refuseIf(shrink.get() && !seeds.seed.isGiven(), "--shrink needs --seed N");
        StoreTester job = simulation.job();
        return replay.isGiven() ? replay(job) : runSeeds(job);
    }

    private int replay(StoreTester job) {
        for (Option<?> option : options.given()) {
            refuseIf(!WITH_REPLAY.contains(option.name()), option.name() + " does not go with --replay");
        }
        Replay saved = new Replay(replay.get(), job, verbose.get());
        RunSubject subject = simulation.subject(RunIdentity.Kind.REPLAY, replay.asGiven(), job);
        return new LiveRun<>(new ChaosResults(), subject, RunPlan.ofOne(saved.seed()), reports, output()).run(saved);
    }

    private int runSeeds(StoreTester job) {
        RunPlan plan = seeds.plan(FIXED_SEEDS, RANDOM_SEEDS);
        WorkerSettings workers = new WorkerSettings(
                jobs.isGiven() ? jobs.get() : Runtime.getRuntime().availableProcessors(),
                reuse.get(),
                timeout.isGiven()
                        ? Duration.ofSeconds(timeout.get())
                        : WorkerSettings.standardTimeout(job.options().steps()),
                heap.get());
        boolean here = seeds.seed.isGiven();
        ChaosCall call = new ChaosCall(
                job,
                new SeedRunner(job, workers),
                plan,
                here,
                verbose.get(),
                new FailureShrinker(job, heap.get(), out.get()),
                Duration.ofSeconds(here && !shrink.get() ? 0 : shrinkTime.get()),
                new ChaosResults());
        RunSubject subject =
                simulation.subject(RunIdentity.Kind.CHAOS, job.options().toArguments(), job);
        return new LiveRun<>(call.results(), subject, plan, reports, output()).run(call);
    }
}
