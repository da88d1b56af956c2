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
import dev.powercut.runner.process.Shutdown;
import dev.powercut.runner.report.SeedFeed;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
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

    void run() {
        ExecutorService threads = Executors.newCachedThreadPool();
        Queue<Future<PowercutResult>> running = new ArrayDeque<>();
        Set<String> shown = new HashSet<>();
        try {
            Iterator<Long> seeds = feed.seeds();
            do {
                while (seeds.hasNext()
                        && running.size() < options.crash().jobs()
                        && (running.isEmpty() || !isTimeUp())) {
                    long seed = seeds.next();
                    running.add(threads.submit(() -> runSeed(seed)));
                }
                PowercutResult result = running.remove().get();
                String text = PowercutResults.text(result, finding -> !shown.add(finding.cause()));
                // When the time is up, those that are under way still count: one may have a finding.
                if (!feed.add(result, text) && !(isTimeUp() && !running.isEmpty())) {
                    return;
                }
            } while (!running.isEmpty() || seeds.hasNext());
        } catch (ExecutionException e) {
            Shutdown.awaitIfUnderWay();
            Throwable cause = requireNonNull(e.getCause());
            throw workplace.protection().explain(new CannotRunException(Texts.explain(cause), cause));
        } catch (InterruptedException e) {
            throw CannotRunException.interrupted(e);
        } finally {
            end(threads);
        }
    }

    /** Each closes its own cluster. */
    private static void end(ExecutorService threads) {
        threads.shutdownNow();
        try {
            threads.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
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
                        kept.add(new KeptCluster(options, failure));
                    }
                    return options.crash().accepted().accepts(failure.cause());
                }
            });
            for (KeptCluster each : kept) {
                int tries = each.isAccepted() ? 0 : options.tries();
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
        SideBySide.run("try", tries, unused -> {
            try {
                new ClusterSeed(options, workplace, seed).run(watcher);
            } catch (CannotRunException e) {
                Shutdown.awaitIfUnderWay();
            }
        });
        return back.get();
    }
}
