package dev.powercut.runner.cluster;

import dev.powercut.engine.server.Addresses;
import dev.powercut.engine.shell.Patience;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.WriterHistory;
import dev.powercut.runner.process.Worker;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.worker.cluster.ClientOrder;
import dev.powercut.worker.cluster.ClientOrder.Complaint;
import dev.powercut.worker.cluster.ClientOrder.Pace;
import dev.powercut.worker.cluster.ClientPlan;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** Nodes and their clients, and the waits in which a finding can show. */
final class Cluster implements AutoCloseable {
    /** After a recovery a few writes must be taken. */
    static final int FEW_WRITES = 4;

    /** A store may pick the replica that answers by chance, so one right answer does not show that all have caught up. */
    private static final int RIGHT_PASSES_AFTER_A_LAG = 8;

    /** A client is brief with a call at first, and doubles its time. On a slow machine, one pass may outlast all patience. */
    private static final int LEAST_TRIES_TO_READ = 6;

    /** A write that one node lacks and another has is not lost, if reads may come from either. */
    private static final List<Verdict> MOST_TELLING =
            List.of(Verdict.CORRUPT, Verdict.DIVERGED, Verdict.LOST, Verdict.DAMAGED);

    final List<ClusterNode> nodes;
    /** That of each {@link Deadline}. Before the first fault there is nothing to control for. */
    Supplier<Duration> control = () -> Duration.ZERO;

    private final ClusterOptions options;
    private final Worker clients;
    private ClientOrder.Tally tally = new ClientOrder.Tally(0, null, "", null);
    private boolean readsThroughNodes;
    private Duration firstStart = Duration.ZERO;
    private long waitedNanos;

    Cluster(ClusterOptions options, List<ClusterNode> nodes, WorkerJvm jvm) {
        this.options = options;
        this.nodes = nodes;
        clients = new Worker(jvm.shortLived());
        clients.start();
    }

    <R> R tell(ClientOrder<R> order) {
        return clients.call(order, Worker.PATIENCE).orCannotRun("drive the cluster's clients");
    }

    /** Starts all nodes, and returns when they have taken some writes. */
    void begin(Addresses addresses, long seed, boolean edges, List<WriterHistory.Call> earlier) throws BrokenPromise {
        long began = System.nanoTime();
        nodes.forEach(ClusterNode::start);
        awaitReady(nodes);
        ClientOrder.Connect connect = new ClientOrder.Connect(new ClientPlan(
                options.engine(),
                addresses,
                seed,
                edges,
                options.promise(),
                options.writers(),
                options.fixed(),
                options.readsMayLag(),
                options.crash().timeout(),
                earlier));
        Patience patience = new Patience(options.patience());
        ClientOrder.Greeting greeting = tell(connect);
        for (; greeting.contract() == null; greeting = tell(connect)) {
            requireAlive();
            if (patience.isSpent()) {
                throw takesNoWrite(options.patience(), greeting.trouble());
            }
            sleep(50);
        }
        readsThroughNodes = greeting.readsThroughNodes();
        awaitWrites(FEW_WRITES);
        firstStart = Duration.ofNanos(System.nanoTime() - began);
        waitedNanos = 0;
    }

    /** Since the first start: how long it has waited for nodes to be ready, and then for a first write. */
    long waitedNanos() {
        return waitedNanos;
    }

    Duration firstStart() {
        return firstStart;
    }

    boolean readsThroughNodes() {
        return readsThroughNodes;
    }

    long acknowledged() {
        return tally.acknowledged();
    }

    void awaitReady(List<ClusterNode> some) throws BrokenPromise {
        long began = System.nanoTime();
        for (ClusterNode node : some) {
            try {
                node.awaitReady(node.isExcused ? grace() : options.patience(), control);
            } catch (BrokenPromise e) {
                if (node.isRunning()) {
                    requireAlive(); // It may have waited for another.
                }
                throw e;
            }
        }
        waitedNanos += System.nanoTime() - began;
    }

    /** What a node gets that need not come back. */
    private Duration grace() {
        return options.crash().timeout().dividedBy(3);
    }

    /** Returns once so many more writes are acknowledged, or after a moment. The writers keep that pace. */
    void write(Pace pace, long more) throws BrokenPromise {
        tally = tell(new ClientOrder.Write(pace, acknowledged() + more));
        if (tally.wrong() != null) {
            throw BrokenPromise.of(tally.wrong(), 0);
        }
        requireAlive();
    }

    private void requireAlive() throws BrokenPromise {
        for (ClusterNode node : nodes) {
            node.requireAlive();
        }
    }

    /** A majority must be running. Afterwards the writers trickle. */
    void awaitWrites(int count) throws BrokenPromise {
        awaitWrites(count, options.patience());
    }

    private void awaitWrites(int count, Duration allowed) throws BrokenPromise {
        write(Pace.FULL, 0);
        long wanted = acknowledged() + count;
        for (Deadline deadline = new Deadline(allowed, control); acknowledged() < wanted; ) {
            long before = acknowledged();
            long began = System.nanoTime();
            write(Pace.FULL, wanted - before);
            waitedNanos += acknowledged() == wanted - count ? System.nanoTime() - began : 0;
            if (acknowledged() > before) {
                deadline = new Deadline(allowed, control);
            } else if (deadline.isSpent()) {
                // A key that reads wrongly is not overwritten, so none is if all are lost.
                Finding lagging = tally.lagging();
                throw lagging == null ? takesNoWrite(allowed, tally.trouble()) : BrokenPromise.of(lagging, 0);
            }
        }
        write(Pace.TRICKLE, 0);
    }

    private static BrokenPromise takesNoWrite(Duration allowed, String trouble) {
        return BrokenPromise.damaged(
                "no-write", null, "the cluster takes no write for " + allowed.toSeconds() + " s: " + trouble);
    }

    /** The end of every round: all nodes run, writes are taken, and every key is right through each node. */
    void check() throws BrokenPromise {
        awaitReady(nodes);
        // With all nodes ready, nobody has a failure to detect, so the first start tells how long an election may take.
        Duration allowed = options.crash().timeout().plus(firstStart.multipliedBy(Deadline.STARTS));
        awaitWrites(FEW_WRITES, Collections.min(List.of(allowed, options.patience())));
        checkKeys();
    }

    /** Leaves the writers stopped. */
    private void checkKeys() throws BrokenPromise {
        write(Pace.STOP, 0);
        Deadline deadline = new Deadline(options.patience(), control);
        Patience grace = new Patience(grace());
        long pause = 10;
        int unanswered = 0;
        for (int passesOwed = 1; passesOwed > 0; ) {
            List<Integer> running = nodes.stream()
                    .filter(ClusterNode::isRunning)
                    .map(node -> node.number)
                    .toList();
            Complaint worst = tell(new ClientOrder.ReadAll(running)).stream()
                    .filter(complaint -> !(grace.isSpent() && isRefusalOfAnExcusedNode(complaint)))
                    .min(Comparator.comparing(Complaint::mayPass)
                            .thenComparing(
                                    each -> MOST_TELLING.indexOf(each.finding().verdict())))
                    .orElse(null);
            unanswered = worst != null && worst.finding().verdict() == Verdict.DAMAGED ? unanswered + 1 : 0;
            boolean isOwedATry = unanswered > 0 && unanswered < LEAST_TRIES_TO_READ;
            if (worst != null && (!worst.mayPass() || (!isOwedATry && deadline.isSpent()))) {
                throw BrokenPromise.of(worst.finding(), worst.node());
            }
            requireAlive();
            if (worst == null) {
                passesOwed--;
            } else {
                boolean lags = options.readsMayLag() && unanswered == 0;
                passesOwed = lags ? RIGHT_PASSES_AFTER_A_LAG : passesOwed;
                sleep(pause);
                pause = Math.min(pause * 3 / 2, 1000);
            }
        }
        tell(new ClientOrder.Shake(false));
    }

    private boolean isRefusalOfAnExcusedNode(Complaint complaint) {
        return complaint.node() > 0
                && nodes.get(complaint.node() - 1).isExcused
                && complaint.finding().verdict() == Verdict.DAMAGED;
    }

    private static void sleep(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw CannotRunException.interrupted(e);
        }
    }

    /** At one instant. */
    static void kill(List<ClusterNode> some) {
        some.forEach(ClusterNode::beginToKill);
        some.forEach(ClusterNode::kill);
    }

    @Override
    public void close() {
        clients.close();
    }
}
