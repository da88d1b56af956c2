package dev.powercut.runner.crash;

import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.powercut.PowercutResults;
import dev.powercut.reports.run.RunType;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.OutputRule.Use;
import dev.powercut.runner.plan.RunPlan;
import dev.powercut.runner.process.Supervisor;
import dev.powercut.runner.report.RunSubject;
import dev.powercut.runner.report.SeedCommand;
import dev.powercut.runner.report.SeedFeed;
import dev.powercut.worker.load.ClassPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What the commands that record and explore share: their options, their seeds, and the second look at a finding. */
public abstract class CrashCommand extends SeedCommand<PowercutResult> {
    private static final int SHORT_RUN_STATES = 20_000;

    private final PowercutResults results = new PowercutResults();
    private final Option<Integer> states = options.integer(
                    "--states",
                    "K",
                    null,
                    "The most distinct states to judge. Default: 300 to " + CrashOptions.MOST_STATES_BY_DEFAULT
                            + ", by the subject, and enough for every situation.")
            .between(1, CrashOptions.MOST_STATES);
    private final Option<String> fileSystems =
            options.text("--fs", "LIST", null, "Keep to the rules of ext4, xfs, btrfs or posix. Default: all.");
    private final Option<String> faults = options.text(
            "--faults", "LIST", null, "Also record with calls that fail: fsync-errors, write-errors or disk-full.");
    private final CrashFlags flags =
            new CrashFlags(options, "Workers. Default: one for each core, and more if they mostly wait.");
    private final Option<Path> confirm = options.path(
            "--confirm",
            "FINDING",
            Use.INPUT,
            null,
            "The same, on what a real file system leaves of its calls. Needs root.");

    protected CrashCommand(String name, String seedDescription, String description) {
        super(name, seedDescription, description);
        options.goOnAtTheTop();
    }

    /** For a run, and for {@code --open} and {@code --confirm}. */
    protected abstract Harness harness();

    @Override
    protected final int run() throws IOException {
        // It starts while an engine is compiled.
        Supervisor.startEarly();
        flags.open.refuseWith(confirm);
        Option<Path> finding = confirm.isGiven() ? confirm : flags.open;
        if (!finding.isGiven()) {
            return super.run();
        }
        seeds.refuseWith(finding);
        reports.refuseWith(finding);
        try (Harness harness = harness()) {
            Reopening look = new Reopening(harness, output());
            CrashOptions given = crashOptions();
            return confirm.isGiven() ? look.confirm(finding.get(), given) : look.open(finding.get());
        }
    }

    @Override
    public final PowercutResults results() {
        return results;
    }

    @Override
    public final RunPlan plan() {
        return seeds.plan("1", 0);
    }

    protected final CrashOptions crashOptions() {
        return flags.with(
                states.orElse(0),
                CrashOptions.profiles(fileSystems.isGiven() ? List.of(fileSystems.get()) : List.of()),
                CrashOptions.faults(faults.isGiven() ? List.of(faults.get()) : List.of()),
                0,
                Stream.concat(name().stream(), options.decisive().stream()).toList());
    }

    /** Whether it is over before the optimizing compiler would pay. */
    protected final boolean isShort(SeedFeed<PowercutResult> feed) {
        return feed.count() * Math.max(crashOptions().states(), CrashOptions.MOST_STATES_BY_DEFAULT)
                <= SHORT_RUN_STATES;
    }

    protected final RunSubject subject(String title, ClassPath classPath) {
        return new RunSubject(RunType.POWERCUT, title, crashOptions().command(), classPath);
    }

    /** {@code afterEach} is told each seed's result before the feed is. */
    protected final void runEach(SeedFeed<PowercutResult> feed, Harness harness, Consumer<PowercutResult> afterEach) {
        Pipeline pipeline = new Pipeline(harness, crashOptions());
        FeedWatcher watcher = new FeedWatcher(feed, seeds.failsFast(), plan().duration());
        boolean goOn = true;
        for (Iterator<Long> each = feed.seeds(); goOn && each.hasNext(); ) {
            PowercutResult result = pipeline.run(each.next(), watcher);
            afterEach.accept(result);
            goOn = watcher.add(result);
        }
    }
}
