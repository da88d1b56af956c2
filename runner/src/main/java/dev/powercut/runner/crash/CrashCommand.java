package dev.powercut.runner.crash;

import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.powercut.PowercutResults;
import dev.powercut.reports.run.RunType;
import dev.powercut.runner.plan.RunPlan;
import dev.powercut.runner.report.RunSubject;
import dev.powercut.runner.report.SeedCommand;
import dev.powercut.runner.report.SeedFeed;
import dev.powercut.worker.load.ClassPath;
import java.io.IOException;
import java.util.Iterator;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What the commands that record and explore share: their options, their seeds, and the second look at a finding. */
public abstract class CrashCommand extends SeedCommand<PowercutResult> {
    private static final int SHORT_RUN_STATES = 20_000;

    private final PowercutResults results = new PowercutResults();
    private final CrashFlags flags = new CrashFlags(options);

    protected CrashCommand(String name, String seedDescription, String description) {
        super(name, seedDescription, description);
        options.goOnAtTheTop();
    }

    /** For a run, and for {@code --open} and {@code --confirm}. */
    protected abstract Harness harness();

    @Override
    protected final int run() throws IOException {
        if (!flags.isReopening(seeds, reports)) {
            return super.run();
        }
        try (Harness harness = harness()) {
            return flags.reopen(new Reopening(harness, output()), crashOptions());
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
        return flags.get(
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
