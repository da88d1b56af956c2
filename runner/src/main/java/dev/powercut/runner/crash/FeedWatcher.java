package dev.powercut.runner.crash;

import dev.powercut.engine.shell.Patience;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.powercut.PowercutResults;
import dev.powercut.runner.report.SeedFeed;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Passes on to a front what the pipeline finds, and ends a seed early where the user has asked for that. */
final class FeedWatcher implements Pipeline.Watcher {
    private final SeedFeed<PowercutResult> feed;
    private final boolean failsFast;
    private final @Nullable Patience duration;
    private final Set<String> shown = new HashSet<>();

    FeedWatcher(SeedFeed<PowercutResult> feed, boolean failsFast, @Nullable Duration duration) {
        this.feed = feed;
        this.failsFast = failsFast;
        this.duration = duration == null ? null : new Patience(duration);
    }

    /** Returns whether the run goes on. */
    boolean add(PowercutResult result) {
        return feed.add(
                result, PowercutResults.text(result, finding -> !shown.add(finding.firstId() + finding.kept())));
    }

    @Override
    public void progress(String line) {
        feed.progress(line);
    }

    @Override
    public void found(String line) {
        feed.print(line + "\n");
    }

    @Override
    public @Nullable String stop(boolean hasFailed) {
        return failsFast && hasFailed ? "--fail-fast" : duration != null && duration.isSpent() ? "--duration" : null;
    }

    /** Without a finding it is no result: what was not finished has not passed. */
    @Override
    public void interrupted(PowercutResult known) {
        if (!known.passed()) {
            add(known);
        } else if (known.states() > 0) {
            feed.print("\nseed " + known.seed() + " had no new finding in " + Texts.count(known.states(), "state")
                    + "; " + known.coverage().describe() + "\n");
        }
    }
}
