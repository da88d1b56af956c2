package dev.powercut.runner.cluster;

import static java.util.Objects.requireNonNull;

import dev.powercut.engine.shell.Patience;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.SideBySide;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.PowercutFinding;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.powercut.PowercutResults;
import dev.powercut.reports.powercut.PowercutText;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.process.OrderedPool;
import dev.powercut.runner.process.Shutdown;
import dev.powercut.runner.report.SeedFeed;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Runs seeds side by side, since a cluster mostly waits. Each cause is kept and tried again only once. */
final class ClusterSeeds {
    private final ClusterOptions options;
    private final Workplace workplace;
    private final SeedFeed<PowercutResult> feed;
    private final @Nullable Patience duration;
    private final Map<String, CompletableFuture<PowercutFinding>> byCause = new ConcurrentHashMap<>();

    ClusterSeeds(
            ClusterOptions options, Workplace workplace, SeedFeed<PowercutResult> feed, @Nullable Duration duration) {
        this.options = options;
        this.workplace = workplace;
        this.feed = feed;
        this.duration = duration == null ? null : new Patience(duration);
    }

    private boolean isTimeUp() {
        return duration != null && duration.isSpent();
    }

    /** When the time is up no further seed begins, but those that are under way still count: one may have a finding. */
    void run() {
        Set<String> shown = new HashSet<>();
        long first = feed.seeds().next();
        try (OrderedPool pool = new OrderedPool(options.crash().jobs())) {
            pool.<Long, Optional<PowercutResult>>run(
                    feed.seeds(),
                    seed -> seed != first && isTimeUp() ? Optional.empty() : Optional.of(runSeed(seed)),
                    result -> result.isPresent() && (add(result.get(), shown) || isTimeUp()));
        } catch (RuntimeException e) {
            Shutdown.awaitIfUnderWay();
            throw workplace.protection().explain(new CannotRunException(Texts.explain(e), e));
        }
    }

    private boolean add(PowercutResult result, Set<String> shown) {
        return feed.add(result, PowercutResults.text(result, finding -> !shown.add(finding.cause())));
    }

    private PowercutResult runSeed(long seed) throws IOException {
        List<String> causes = new ArrayList<>();
        List<KeptCluster> kept = new ArrayList<>();
        ClusterSeed run = new ClusterSeed(options, workplace, seed);
        try {
            run.run(new ClusterSeed.Watcher() {
                @Override
                public String stop() {
                    return isTimeUp() ? "--duration" : "";
                }

                @Override
                public boolean failed(ClusterSeed.Failure failure) throws IOException {
                    causes.add(failure.cause());
                    if (byCause.putIfAbsent(failure.cause(), new CompletableFuture<>()) == null) {
                        announce(failure);
                        KeptCluster first = new KeptCluster(options, failure);
                        if (first.isAccepted()) {
                            // Other seeds that meet it need not wait for the end of this one.
                            requireNonNull(byCause.get(first.cause())).complete(first.finish(0, 0));
                        } else {
                            kept.add(first);
                        }
                    }
                    return options.crash().accepted().accepts(failure.cause());
                }
            });
            for (KeptCluster each : kept) {
                int tries = options.tries();
                requireNonNull(byCause.get(each.cause()))
                        .complete(each.finish(timesBack(seed, each.cause(), tries), tries));
            }
        } catch (IOException | RuntimeException e) {
            causes.forEach(cause -> requireNonNull(byCause.get(cause)).completeExceptionally(e));
            throw e;
        }
        return run.result(causes.stream()
                .distinct()
                .map(cause -> requireNonNull(byCause.get(cause)).join())
                .map(first ->
                        first.seenAgain(first.cause(), first.accepted(), Collections.frequency(causes, first.cause())))
                .toList());
    }

    private synchronized void announce(ClusterSeed.Failure failure) {
        BrokenPromise broken = failure.broken();
        feed.print(PowercutText.found(
                        broken.finding.verdict(), String.valueOf(broken.getMessage()), failure.cause(), failure.round())
                + "\n");
    }

    /** A try that cannot be finished has not brought it back, and takes nothing from the finding. */
    private int timesBack(long seed, String cause, int tries) throws IOException {
        AtomicInteger back = new AtomicInteger();
        Thread caller = Thread.currentThread();
        ClusterSeed.Watcher watcher = new ClusterSeed.Watcher() {
            @Override
            public String stop() {
                return caller.isInterrupted() ? "an interrupt" : "";
            }

            @Override
            public boolean failed(ClusterSeed.Failure failure) {
                back.addAndGet(failure.cause().equals(cause) ? 1 : 0);
                return !failure.cause().equals(cause);
            }
        };
        int atOnce = options.canRunTwice() ? tries : Math.min(1, tries);
        AtomicInteger left = new AtomicInteger(tries);
        SideBySide.run("try", atOnce, unused -> {
            while (left.getAndDecrement() > 0) {
                try {
                    new ClusterSeed(options, workplace, seed).run(watcher);
                } catch (CannotRunException e) {
                    Shutdown.awaitIfUnderWay();
                }
            }
        });
        return back.get();
    }
}
