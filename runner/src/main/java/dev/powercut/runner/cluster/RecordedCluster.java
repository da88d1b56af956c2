package dev.powercut.runner.cluster;

import static java.util.Objects.requireNonNull;

import dev.powercut.engine.server.Addresses;
import dev.powercut.engine.server.Ports;
import dev.powercut.engine.shell.Patience;
import dev.powercut.oracle.crash.PossibleCrashes;
import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.Profile;
import dev.powercut.reports.powercut.TimelineEntry.Lane;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.engines.EngineWorkers;
import dev.powercut.runner.engines.StartingState;
import dev.powercut.runner.process.Protection;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.runner.process.Workspace;
import dev.powercut.worker.cluster.ClientOrder;
import dev.powercut.worker.cluster.ClientOrder.Pace;
import dev.powercut.worker.supervisor.Order;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** A cluster whose nodes have recorded disks, and so can lose power. Nothing of it is left after the close. */
final class RecordedCluster implements AutoCloseable {
    /** How many writes may go by before a power loss no longer waits for the call that it is aimed at. */
    private static final int MOST_WRITES = 60;

    private static final Duration LONGEST_AIM = Duration.ofMillis(500);

    /**
     * Nodes that are down, and what they had done.
     *
     * @param since from then on, they were taking the writes or making the recovery in which they were killed
     */
    record Outage(List<ClusterNode> nodes, List<NodeLife> lives, long since, long time, String phase) {}

    final Cluster cluster;
    final Story story;
    final Addresses addresses;
    final List<NodeDisk> disks = new ArrayList<>();
    final Workspace place;
    private final List<Ports> ports = new ArrayList<>();
    private final ClusterOptions options;
    private final Profile profile;
    private final Aim aim;
    private final Consumer<FileSystemModel> onKill;

    /** By node: since when it has been recovering or, after a check, at work. */
    private final Map<ClusterNode, Long> recoveringSince = new HashMap<>();

    private long workingSince;
    private long usualRecovery;
    private long firstCheck;

    RecordedCluster(
            ClusterOptions options, Workplace workplace, Profile profile, Aim aim, Consumer<FileSystemModel> onKill)
            throws IOException {
        this.options = options;
        this.profile = profile;
        this.aim = aim;
        this.onKill = onKill;
        story = new Story(options.nodes());
        place = Workspace.in(workplace.states().root(), "cluster-");
        try {
            Path root = Files.createDirectory(place.resolve("data"));
            for (int node = 1; node <= options.nodes(); node++) {
                ports.add(new Ports(options.commands(), Map.of()));
                disks.add(new NodeDisk(root.resolve("node-" + node), options, workplace));
            }
            addresses = new Addresses(
                    disks.stream().map(disk -> disk.directory.toString()).toList(),
                    ports.stream().map(Ports::variables).toList());
            List<ClusterNode> nodes = IntStream.range(0, options.nodes())
                    .mapToObj(i -> new ClusterNode(
                            i + 1,
                            options.engine(),
                            addresses,
                            ports.get(i),
                            disks.get(i).machine(),
                            story))
                    .toList();
            WorkerJvm jvm = EngineWorkers.confine(WorkerJvm.standard(), workplace.temporary());
            Protection protection = workplace.protection();
            cluster = new Cluster(
                    options,
                    nodes,
                    options.engine().isProgram()
                            ? EngineWorkers.superviseCommands(jvm, options.engine(), protection)
                            : jvm);
        } catch (IOException | RuntimeException e) {
            release();
            throw e;
        }
    }

    /** The first start, and writes and reads with no fault. */
    void begin(long seed, boolean edges) throws IOException, BrokenPromise {
        for (ClusterNode node : cluster.nodes) {
            StartingState start = options.start()
                    .knowing(ports.get(node.number - 1), setup -> addresses.fillCommand(setup, node.number));
            diskOf(node).prepare(start, options.patience());
        }
        cluster.begin(addresses, seed, edges, List.of());
        disks.forEach(disk -> disk.machine().order(new Order.BeginOperation()));
        workingSince = System.nanoTime();
        usualRecovery = cluster.firstStart().toNanos();
        cluster.awaitWrites(MOST_WRITES);
        check();
        firstCheck = workingSince;
        if (options.settled()) {
            disks.forEach(NodeDisk::syncAll);
        }
    }

    /** When the first start was over. */
    long firstCheck() {
        return firstCheck;
    }

    NodeDisk diskOf(ClusterNode node) {
        return disks.get(node.number - 1);
    }

    /** As {@link Cluster#check}, after which all nodes count as recovered. */
    void check() throws BrokenPromise {
        cluster.check();
        long now = System.nanoTime();
        for (ClusterNode node : cluster.nodes) {
            diskOf(node).crashesSinceItServed.clear();
            Long since = recoveringSince.remove(node);
            aim.learn(diskOf(node).life().momentsSince(since == null ? workingSince : since), since != null);
            usualRecovery = since == null ? usualRecovery : (usualRecovery + now - since) / 2;
        }
        workingSince = now;
        story.add(0, Lane.RUNS, "every key is right");
    }

    void start(List<ClusterNode> nodes) {
        for (ClusterNode node : nodes) {
            recoveringSince.put(node, System.nanoTime());
            node.start();
        }
    }

    /** Which nodes are caught in the chosen call. The first to make it is often the leader, which the others wait for. */
    enum Victims {
        EACH,
        /** Only that one is killed. */
        THE_FIRST,
        /** The first is killed with them. */
        THOSE_THAT_FOLLOW
    }

    /** Kills those nodes, while clients write, in a call that the seed chooses. */
    Outage strikeAtWork(List<ClusterNode> nodes, Victims victims) throws IOException, BrokenPromise {
        long since = System.nanoTime();
        cluster.awaitWrites(aim.random.between(Cluster.FEW_WRITES, Cluster.FEW_WRITES << aim.random.below(4)));
        long enough = cluster.acknowledged() + MOST_WRITES;
        Patience patience = new Patience(LONGEST_AIM);
        AtomicInteger first = new AtomicInteger();
        setTraps(nodes, victims, first, aim.nextCallAtWork());
        if (!awaitCatch(nodes, () -> cluster.acknowledged() > enough || patience.isSpent())) {
            Patience more = new Patience(LONGEST_AIM);
            setTraps(nodes, victims, first, any -> true);
            awaitCatch(nodes, more::isSpent);
        }
        if (victims != Victims.THE_FIRST) {
            return kill(nodes, since, "work");
        }
        first.compareAndSet(0, nodes.get(0).number);
        lives(nodes).forEach(life -> life.catchAt(none -> false));
        return kill(List.of(cluster.nodes.get(first.get() - 1)), since, "work");
    }

    /** {@code first} gets the number of the node that makes such a call first. */
    private void setTraps(
            List<ClusterNode> nodes, Victims victims, AtomicInteger first, Predicate<NodeLife.Moment> call) {
        for (ClusterNode node : nodes) {
            diskOf(node).life().catchAt(next -> {
                if (!call.test(next)) {
                    return false;
                }
                first.compareAndSet(0, node.number);
                return victims == Victims.EACH || (first.get() == node.number) == (victims == Victims.THE_FIRST);
            });
        }
    }

    /** Starts those nodes, and kills them in a call of their recovery, or while they catch up. */
    Outage strikeInRecovery(List<ClusterNode> nodes) throws IOException, BrokenPromise {
        long since = System.nanoTime();
        String site = aim.nextSiteInRecovery();
        for (NodeLife life : lives(nodes)) {
            AtomicInteger callsLeft = new AtomicInteger(aim.random.below(12));
            life.catchAt(next -> site == null
                    ? callsLeft.getAndDecrement() <= 0
                    : next.site().equals(site));
        }
        start(nodes);
        cluster.write(Pace.TRICKLE, 0);
        long enough = cluster.acknowledged() + Cluster.FEW_WRITES;
        Patience patience = new Patience(options.crash().timeout());
        while (!isCaught(nodes)
                && !patience.isSpent()
                && (cluster.acknowledged() < enough || System.nanoTime() - since < usualRecovery)) {
            cluster.write(Pace.TRICKLE, 1);
        }
        return kill(nodes, since, "recovery");
    }

    private boolean awaitCatch(List<ClusterNode> nodes, BooleanSupplier givesUp) throws BrokenPromise {
        while (!isCaught(nodes) && !givesUp.getAsBoolean()) {
            cluster.write(Pace.FULL, 1);
        }
        return isCaught(nodes);
    }

    private boolean isCaught(List<ClusterNode> nodes) {
        return lives(nodes).stream().anyMatch(NodeLife::isCaught);
    }

    private List<NodeLife> lives(List<ClusterNode> nodes) {
        return nodes.stream().map(node -> diskOf(node).life()).toList();
    }

    /** First the other threads get a moment, to show whether they wait for the one that is caught. */
    private Outage kill(List<ClusterNode> nodes, long since, String phase) throws IOException, BrokenPromise {
        Patience moment = new Patience(Duration.ofMillis(aim.random.between(20, phase.equals("work") ? 80 : 300)));
        long enough = cluster.acknowledged() + 2 * Cluster.FEW_WRITES;
        while (isCaught(nodes) && !moment.isSpent() && cluster.acknowledged() < enough) {
            cluster.write(Pace.FULL, enough - cluster.acknowledged());
        }
        Outage outage = killNow(nodes, since, phase);
        cluster.write(Pace.TRICKLE, 0);
        return outage;
    }

    Outage killNow(List<ClusterNode> nodes, long since, String phase) throws IOException {
        cluster.tell(new ClientOrder.Shake(true));
        Cluster.kill(nodes);
        long time = System.nanoTime();
        for (ClusterNode node : nodes) {
            NodeLife life = diskOf(node).end();
            Long recovering = recoveringSince.remove(node);
            if (recovering != null) {
                aim.learn(life.momentsSince(recovering), true);
            }
            onKill.accept(life.files.model());
        }
        return new Outage(nodes, lives(nodes), since, time, phase);
    }

    /** A kill that loses nothing but what waits in the node's sockets. */
    void restart(ClusterNode node) throws IOException {
        node.kill();
        story.add(node.number, Lane.DOWN, "is killed, and keeps its files");
        NodeLife life = diskOf(node).end();
        diskOf(node).crashesSinceItServed.add(new NodeDisk.Crashed(life, intactAt(System.nanoTime(), life)));
        diskOf(node).carryOn();
        start(List.of(node));
    }

    /** What a power loss at that time leaves of each node. Mostly they all lose alike, where they can. */
    List<Crash> crashesAt(long time, Outage outage, String context) {
        List<Crash> crashes = new ArrayList<>();
        List<Map<String, Crash>> choices = outage.lives().stream()
                .map(life -> PossibleCrashes.at(life.pointAt(time), life.files.model(), profile))
                .toList();
        Set<String> names = new TreeSet<>();
        choices.forEach(each -> names.addAll(each.keySet()));
        String common = aim.nextLoss(context + outage.phase(), names);
        boolean alike = common.equals(PossibleCrashes.EVERYTHING_UNSYNCED) || !aim.random.oneIn(3);
        for (int i = 0; i < choices.size(); i++) {
            Map<String, Crash> own = choices.get(i);
            String name = alike && own.containsKey(common) ? common : aim.leastTried("loss", own.keySet());
            crashes.add(requireNonNull(own.get(name)));
            aim.noteTried(outage.phase() + " " + outage.lives().get(i).lastSiteAt(time) + " " + name);
        }
        return crashes;
    }

    /** Gives each node of the outage the directory that its crash leaves. */
    void losePower(long time, Outage outage, List<Crash> crashes) throws IOException {
        for (int i = 0; i < crashes.size(); i++) {
            ClusterNode node = outage.nodes().get(i);
            NodeLife life = outage.lives().get(i);
            story.addLosses(node.number, life, crashes.get(i));
            NodeDisk.Crashed crashed = new NodeDisk.Crashed(life, crashes.get(i));
            diskOf(node).crashesSinceItServed.add(crashed);
            diskOf(node).become(crashed.image());
        }
        story.addPowerLoss(
                time, outage.nodes().stream().map(node -> node.number).toList(), outage.phase());
    }

    /** With all nodes down: clients and story go back to that time. */
    void rewind(long time) throws BrokenPromise {
        cluster.write(Pace.STOP, 0);
        cluster.tell(new ClientOrder.Rewind(time));
        story.rewind(time);
    }

    /** Before a pass. Only a life after a restart shows that a node has kept its data outside its directory. */
    void end() throws IOException {
        killNow(cluster.nodes, workingSince, "work");
    }

    Crash intactAt(long time, NodeLife life) {
        return new Crash(profile, life.pointAt(time), List.of());
    }

    private void release() {
        try {
            disks.forEach(NodeDisk::close);
        } finally {
            ports.forEach(Ports::close);
            place.close();
        }
    }

    @Override
    public void close() {
        try {
            cluster.close();
        } finally {
            release();
        }
    }
}
