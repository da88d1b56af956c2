package dev.powercut.runner.cluster;

import static dev.powercut.oracle.CannotRunException.refuseIf;
import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.files.Crash;
import dev.powercut.reports.powercut.TimelineEntry.Lane;
import dev.powercut.runner.cluster.RecordedCluster.Outage;
import dev.powercut.runner.cluster.RecordedCluster.Victims;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The five cuts. A round ends when all nodes run again and every key has been read. */
final class Rounds {

    private final RecordedCluster recorded;
    private final Cluster cluster;
    private final List<ClusterNode> nodes;
    private final int minority;
    private final Aim aim;
    private final Runnable onEachRound;
    private String context = "";

    /** The kind of file that the round under way has damaged, or empty. */
    String damagedKind = "";

    /** {@code onEachRound} is told when one begins. */
    Rounds(RecordedCluster recorded, Aim aim, Runnable onEachRound) {
        this.recorded = recorded;
        this.aim = aim;
        this.onEachRound = onEachRound;
        cluster = recorded.cluster;
        nodes = cluster.nodes;
        minority = (nodes.size() - 1) / 2;
    }

    /** Only {@code all} plays more than one round. */
    void play(ClusterCut cut, int mostRounds) throws IOException, BrokenPromise {
        context = cut.toString();
        damagedKind = "";
        onEachRound.run();
        switch (cut) {
            case ONE -> one();
            case ALL -> all(mostRounds);
            case ROLLING -> rolling();
            case BEHIND -> behind();
            case CORRUPT -> corrupt();
        }
        recorded.check();
    }

    /** The plain form of a cut comes first. After that, this says whether it is the turn of the other. */
    private boolean isTurnOf(String variant, int oneIn) {
        return aim.count(context + variant) % oneIn == 0;
    }

    private void losePower(Outage outage) throws IOException {
        recorded.losePower(outage.time(), outage, recorded.crashesAt(outage.time(), outage, context));
    }

    /** A node that is far behind may catch up in another way than one that has missed little. */
    private void missWrites() throws BrokenPromise {
        cluster.awaitWrites(Cluster.FEW_WRITES << aim.random.below(6));
    }

    /** Every other time, the one that makes the chosen call first: it may hold a write that nobody else has. */
    private Outage strikeOneOf(List<ClusterNode> candidates) throws IOException, BrokenPromise {
        return recorded.strikeAtWork(aim.random.oneIn(2) ? candidates : candidates.subList(0, 1), Victims.THE_FIRST);
    }

    private Outage strikeAll() throws IOException, BrokenPromise {
        return recorded.strikeAtWork(
                nodes, minority > 0 && isTurnOf("followers", 2) ? Victims.THOSE_THAT_FOLLOW : Victims.EACH);
    }

    private void one() throws IOException, BrokenPromise {
        Outage outage = strikeOneOf(aim.shuffled(nodes));
        List<ClusterNode> victim = outage.nodes();
        losePower(outage);
        if (isTurnOf("recovery", 2)) {
            if (minority > 0) {
                missWrites();
            }
            losePower(recorded.strikeInRecovery(victim));
        }
        recorded.start(victim);
    }

    private void rolling() throws IOException, BrokenPromise {
        for (ClusterNode node : aim.shuffled(nodes)) {
            losePower(recorded.strikeAtWork(List.of(node), Victims.EACH));
            recorded.start(List.of(node));
            cluster.awaitReady(List.of(node));
        }
    }

    /** One recording serves several rounds, each further back in it. The cluster lives on from the last. */
    private void all(int mostRounds) throws IOException, BrokenPromise {
        Outage outage = strikeAll();
        if (isTurnOf("second loss", 2)) {
            // It comes soon, before later work tidies away what the first has left.
            losePower(outage);
            if (isTurnOf("recovery", 2)) {
                outage = recorded.strikeInRecovery(nodes);
            } else {
                recorded.start(nodes);
                outage = recorded.strikeAtWork(nodes, Victims.EACH);
            }
        }
        Set<List<Long>> seen = new HashSet<>();
        for (long time : timesIn(outage, mostRounds)) {
            List<Crash> crashes = recorded.crashesAt(time, outage, context);
            List<Long> hashes = new ArrayList<>();
            for (int i = 0; i < crashes.size(); i++) {
                hashes.add(outage.lives()
                        .get(i)
                        .files
                        .model()
                        .after(crashes.get(i))
                        .image()
                        .hash());
            }
            if (!seen.add(hashes)) {
                continue;
            } else if (seen.size() > 1) {
                recorded.check();
                onEachRound.run();
                recorded.killNow(nodes, time, outage.phase());
            }
            recorded.rewind(time);
            recorded.losePower(time, outage, crashes);
            startAll(crashes);
        }
    }

    /**
     * Every other time a bare majority has to do at first without the rest, who may remember more. Half of those majorities
     * lose power again after their first write, which the fewest possible of them must then hand on to the rest.
     */
    private void startAll(List<Crash> crashes) throws IOException, BrokenPromise {
        if (!isTurnOf("majority", 2) || minority == 0) {
            recorded.start(nodes);
            return;
        }
        List<ClusterNode> order = aim.shuffled(nodes);
        order.sort(Comparator.comparing(
                node -> crashes.get(node.number - 1).losses().isEmpty()));
        int majority = nodes.size() - minority;
        recorded.start(order.subList(0, majority));
        cluster.awaitWrites(1);
        if (!isTurnOf("same majority", 2)) {
            losePower(recorded.killNow(order.subList(0, majority), System.nanoTime(), "work"));
            Collections.rotate(order, minority);
            recorded.start(order.subList(0, majority));
            cluster.awaitWrites(1);
        }
        recorded.start(order.subList(majority, nodes.size()));
    }

    /** The latest first: the end, and the instants just before calls at sites that have been tried least. */
    private List<Long> timesIn(Outage outage, int count) {
        List<Long> times = new ArrayList<>(List.of(outage.time()));
        Map<String, Long> bySite = new TreeMap<>();
        if (outage.lives().stream().noneMatch(NodeLife::hasStores)) {
            aim.shuffled(outage.lives().stream()
                            .flatMap(life -> life.momentsSince(outage.since()).stream())
                            .toList())
                    .forEach(moment -> bySite.put(moment.site(), moment.time() - 1));
        }
        while (times.size() < count) {
            times.add(
                    bySite.isEmpty()
                            ? outage.time()
                            : requireNonNull(bySite.get(aim.leastTried(outage.phase(), bySite.keySet()))));
        }
        times.sort(Comparator.reverseOrder());
        return times;
    }

    /**
     * The laggards miss writes that the victims and the witnesses take. Then victims and laggards are the majority. Every
     * other time, the victims had missed those writes too, and lose power while they catch up.
     */
    private void behind() throws IOException, BrokenPromise {
        List<ClusterNode> order = aim.shuffled(nodes);
        int majority = nodes.size() / 2 + 1;
        List<ClusterNode> laggards = order.subList(0, minority);
        List<ClusterNode> victims = order.subList(minority, majority);
        List<ClusterNode> witnesses = order.subList(majority, order.size());
        boolean catchesUp = victims.size() <= minority && isTurnOf("recovery", 2);
        if (!catchesUp) {
            laggards.forEach(ClusterNode::pause);
        }
        Outage outage = victims.size() == 1
                ? strikeOneOf(order.subList(minority, order.size()))
                : recorded.strikeAtWork(victims, Victims.EACH);
        Collections.swap(order, minority, order.indexOf(outage.nodes().get(0)));
        if (catchesUp) {
            losePower(outage);
            missWrites();
            laggards.forEach(ClusterNode::pause);
            outage = recorded.strikeInRecovery(victims);
        }
        // Before the victims are back, or they would learn from the witnesses what they have forgotten.
        witnesses.forEach(ClusterNode::pause);
        losePower(outage);
        recorded.start(victims);
        // What a paused node has missed waits in its sockets, so mostly it has to do without those.
        boolean keepsSockets = isTurnOf("sockets", 3);
        for (ClusterNode laggard : laggards) {
            if (keepsSockets) {
                laggard.resume();
            } else {
                recorded.restart(laggard);
            }
        }
        cluster.awaitWrites(Cluster.FEW_WRITES);
        witnesses.forEach(ClusterNode::resume);
    }

    /**
     * The damage strikes after a check, when the nodes that can be asked hold all writes. Every other time the rest are
     * down too, so that a damaged node can be elected. Afterwards the cluster goes back to before the damage, which
     * would otherwise add up to a majority.
     */
    private void corrupt() throws IOException, BrokenPromise {
        List<ClusterNode> order = aim.shuffled(nodes);
        List<NodeLife> lives =
                nodes.stream().map(node -> recorded.diskOf(node).life()).toList();
        boolean allGoDown = isTurnOf("election", 2) || lives.stream().anyMatch(NodeLife::hasStores);
        List<ClusterNode> down = allGoDown ? order : order.subList(0, minority);
        Outage outage = recorded.killNow(down, System.nanoTime(), "work");
        long before = outage.time();
        recorded.losePower(
                outage.time(),
                outage,
                outage.lives().stream()
                        .map(life -> recorded.intactAt(outage.time(), life))
                        .toList());
        for (ClusterNode victim : order.subList(0, minority)) {
            NodeDisk disk = recorded.diskOf(victim);
            FileDamage damage = FileDamage.to(disk.end().files.model().start(), aim);
            refuseIf(damage == null, victim + " has no file that holds anything, so none can be damaged");
            disk.become(requireNonNull(damage).image());
            damagedKind = damagedKind.isEmpty() ? damage.kind() : damagedKind;
            recorded.story.add(victim.number, Lane.DOWN, damage.text());
            victim.isExcused = true;
            aim.noteTried(damage.kind() + damage.flips());
        }
        recorded.start(down);
        recorded.check();
        recorded.killNow(nodes, before, "work");
        nodes.forEach(node -> node.isExcused = false);
        damagedKind = "";
        recorded.rewind(before);
        recorded.losePower(
                before,
                new Outage(nodes, lives, before, before, "work"),
                lives.stream().map(life -> recorded.intactAt(before, life)).toList());
        recorded.start(nodes);
    }
}
