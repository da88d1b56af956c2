package dev.powercut.runner.cluster;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.files.Profile;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.PowercutFinding;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.process.Shutdown;
import dev.powercut.worker.cluster.ClientOrder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One seed: a cluster from its first start, round after round. After an accepted finding, a new one takes over. */
final class ClusterSeed {
    /**
     * A finding, while its cluster is still there.
     *
     * @param explanation what experiments have shown of it, if anything
     */
    record Failure(
            long seed,
            int round,
            ClusterCut cut,
            String cause,
            List<String> explanation,
            BrokenPromise broken,
            RecordedCluster recorded) {}

    /** How a seed is watched and stopped. */
    interface Watcher {
        /** Why no further round is to begin, or the empty string. */
        String stop();

        /** Keeps what is needed of the cluster, which is closed next. Returns whether the seed goes on. */
        boolean failed(Failure failure) throws IOException;
    }

    private final ClusterOptions options;
    private final Workplace workplace;
    private final long seed;
    private final Aim aim;

    private final Map<ClusterCut, Integer> played = new EnumMap<>(ClusterCut.class);
    private final long start = System.nanoTime();
    private PowercutResult.Calls calls = PowercutResult.Calls.NONE;
    private int round;
    private int turn;
    private long acknowledged;
    private long roundsNanos;
    private long waitedNanos;
    private boolean readsThroughNodes;
    private String stoppedBy = "";
    /** Even seeds take the keys and values at the edges, unless the store refuses them. */
    private boolean edges;

    private @Nullable String refusal;

    ClusterSeed(ClusterOptions options, Workplace workplace, long seed) {
        this.options = options;
        this.workplace = workplace;
        this.seed = seed;
        aim = new Aim(seed);
        edges = seed % 2 == 0;
    }

    void run(Watcher watcher) throws IOException {
        for (boolean goesOn = true; goesOn && round < options.rounds(); ) {
            try (RecordedCluster recorded = new RecordedCluster(
                    options, workplace, options.profileOf(seed), aim, life -> calls = calls.plusKilledLife(life))) {
                recorded.begin(seed, edges);
                readsThroughNodes = recorded.cluster.readsThroughNodes();
                recorded.cluster.control = this::timeAnotherStart;
                goesOn = play(recorded, watcher);
                acknowledged += recorded.cluster.acknowledged();
                waitedNanos += recorded.cluster.waitedNanos();
            } catch (BrokenPromise e) {
                if (!edges || !e.isRefusal()) {
                    throw noVerdict("the cluster fails with no fault at all", e);
                }
                edges = false;
                refusal = Texts.plain(String.valueOf(e.getMessage()));
            }
        }
    }

    /** The control of a {@link Deadline}. */
    private Duration timeAnotherStart() {
        if (!options.canRunTwice()) {
            return Duration.ZERO;
        }
        try (RecordedCluster other =
                new RecordedCluster(options, workplace, options.profileOf(seed), new Aim(seed), life -> {})) {
            other.begin(seed, false);
            return other.cluster.firstStart();
        } catch (BrokenPromise e) {
            if (e.ended != null) {
                return Duration.ZERO; // It has a port of its own besides ours, and that says nothing of the load.
            }
            throw noVerdict(
                    "the cluster does not answer in time, but nor does one with no fault; if the machine is busy, raise --timeout or lower --jobs",
                    e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static CannotRunException noVerdict(String why, BrokenPromise broken) {
        // What is indented is a stack trace.
        List<String> lines = String.valueOf(broken.getMessage())
                .lines()
                .filter(line -> line.matches("\\S.*"))
                .toList();
        return new CannotRunException(
                Texts.plain(why + ": " + lines.get(0) + (lines.size() > 1 ? ": " + lines.get(lines.size() - 1) : "")),
                broken);
    }

    /** Returns whether a new cluster is to take over. */
    private boolean play(RecordedCluster recorded, Watcher watcher) throws IOException {
        Rounds rounds = new Rounds(recorded, aim, () -> round++);
        while (round < options.rounds()) {
            stoppedBy = round == 0 ? "" : watcher.stop();
            if (!stoppedBy.isEmpty()) {
                break;
            }
            ClusterCut cut = options.cuts().get(turn++ % options.cuts().size());
            int before = round;
            long began = System.nanoTime();
            try {
                rounds.play(cut, Math.min(options.crash().states(), options.rounds() - round));
                roundsNanos += System.nanoTime() - began;
            } catch (BrokenPromise e) {
                Shutdown.awaitIfUnderWay();
                workplace.requireRoom(String.valueOf(e.getMessage()));
                return watcher.failed(explain(e, cut, rounds.damagedKind, recorded));
            } finally {
                played.merge(cut, round - before, Integer::sum);
            }
        }
        recorded.end();
        return false;
    }

    private Failure explain(BrokenPromise broken, ClusterCut cut, String damagedKind, RecordedCluster recorded)
            throws IOException {
        Cluster.kill(recorded.cluster.nodes);
        recorded.cluster.tell(new ClientOrder.Write(ClientOrder.Pace.STOP, 0));
        FailedStart start = broken.ended == null ? null : FailedStart.of(recorded, broken.ended);
        String how = start != null
                ? start.id()
                : Stream.of(cut.toString(), broken.symptom, damagedKind)
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining(":"));
        return new Failure(
                seed,
                round,
                cut,
                broken.finding.verdict().label() + ":" + how,
                start == null ? List.of() : List.of(start.explanation()),
                broken,
                recorded);
    }

    PowercutResult result(List<PowercutFinding> findings) {
        Profile profile = options.profileOf(seed);
        List<String> tested = List.of(
                Texts.count(round, "round")
                        + played.entrySet().stream()
                                .map(each -> each.getValue() + " " + each.getKey())
                                .collect(Collectors.joining(", ", " (", ")")),
                Texts.count(aim.situationsTried(), "situation")
                        + " (a kind of loss, at a kind of call, in work or in recovery)",
                "--promise " + options.promise());
        List<String> untested = new ArrayList<>();
        if (!readsThroughNodes && options.nodes() > 1) {
            untested.add(
                    "whether the nodes agree: the engine neither implements Replicated nor takes {node} or {port}");
        }
        if (refusal != null) {
            untested.add("keys of 1 to 200 bytes and values of up to 64 KiB, since with those and no fault " + refusal);
        }
        if (options.readsMayLag()) {
            untested.add(
                    "stale reads: a wrong answer counts only if it stays so; and if the store picks the replica that answers, each is reached only by chance");
        }
        List<ClusterCut> unplayed = Stream.of(ClusterCut.values())
                .filter(cut -> !played.containsKey(cut))
                .toList();
        if (!unplayed.isEmpty()) {
            untested.add(
                    "the cuts " + unplayed.stream().map(ClusterCut::toString).collect(Collectors.joining(", "))
                            + " (--cut, --rounds)");
        }
        untested.add("other file systems than " + profile + " (--fs); "
                + (options.settled()
                        ? "a loss of what the first start wrote (--settled)"
                        : "a power loss during the first start"));
        untested.add("network partitions, clocks, and isolation between transactions");
        return new PowercutResult(
                seed,
                options.title(),
                List.of(profile),
                (int) acknowledged,
                calls,
                round,
                0,
                new PowercutResult.Coverage(aim.situationsTried(), aim.situationsTried(), stoppedBy),
                findings,
                tested,
                workplace.protection().notes(),
                untested,
                new PowercutResult.Cost(
                        (System.nanoTime() - start) / 1_000_000,
                        0,
                        roundsNanos / 1_000_000,
                        waitedNanos / 1_000_000,
                        options.crash().jobs()));
    }
}
