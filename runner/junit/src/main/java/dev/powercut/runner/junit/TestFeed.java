package dev.powercut.runner.junit;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.chaos.result.SeedResult;
import dev.powercut.oracle.chaos.result.Status;
import dev.powercut.reports.run.Results;
import dev.powercut.runner.chaos.ChaosCommand;
import dev.powercut.runner.report.SeedCommand;
import dev.powercut.runner.report.SeedFeed;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Feeds a command the seeds of a run's tests, and turns its results into theirs. */
final class TestFeed<R> implements SeedFeed<R> {
    private final SeedCommand<R> command;
    private final SeedReporter reporter;
    private final List<Long> seeds;
    private final boolean debugged;
    private final @Nullable Stories stories;

    TestFeed(SeedCommand<R> command, SeedReporter reporter, boolean debugged) {
        this.command = command;
        this.reporter = reporter;
        this.seeds = reporter.seeds();
        this.debugged = debugged;
        this.stories = command instanceof ChaosCommand chaos ? new Stories(chaos.shrinker(), chaos.shrinkTime()) : null;
    }

    /** Leaves no test unfinished, unless it throws. */
    void run() throws IOException {
        command.runSeeds(this);
        int done = (int) command.results().seeds();
        if (done < seeds.size()) {
            throw new CannotRunException("not run: the campaign stopped at round " + seeds.get(Math.max(0, done - 1)));
        }
    }

    @Override
    public Iterator<Long> seeds() {
        return seeds.iterator();
    }

    @Override
    public long count() {
        return seeds.size();
    }

    @Override
    public boolean isDebugged() {
        return debugged;
    }

    @Override
    public boolean add(R result, String text) {
        Results<R> results = command.results();
        results.add(result);
        boolean isLast = results.seeds() == seeds.size();
        if (!results.passed(result)) {
            fail(result, results.testCase(result).details());
            return !command.plan().failFast();
        } else if (isLast && results.noVerdict() != null) {
            throw new CannotRunException("no verdict: " + results.noVerdict());
        }
        reporter.pass(text + (isLast ? results.remarks() + results.verdict() : ""));
        return true;
    }

    private void fail(R result, String text) {
        if (stories == null || !(result instanceof SeedResult chaos)) {
            reporter.fail(text, Parameters.SEED);
        } else if (chaos.status() == Status.FAILED) {
            reporter.fail(text + stories.tell(chaos.seed(), Objects.requireNonNull(chaos.failure())), Parameters.SEED);
        } else {
            // On the calling thread, this seed would end or hang the build.
            reporter.fail(text, Parameters.SEEDS);
        }
    }
}
