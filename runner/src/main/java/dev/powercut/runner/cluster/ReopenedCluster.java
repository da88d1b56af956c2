package dev.powercut.runner.cluster;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.engine.server.Addresses;
import dev.powercut.engine.server.Ports;
import dev.powercut.oracle.kv.EventCodec;
import dev.powercut.oracle.kv.WriterHistory;
import dev.powercut.reports.Texts;
import dev.powercut.runner.crash.KeptFinding;
import dev.powercut.runner.engines.EngineWorkers;
import dev.powercut.runner.process.ReadOnlyCopy;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.worker.cluster.ClientOrder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** {@code --open}: a cluster starts on copies of a kept finding's directories, at their paths and ports. */
final class ReopenedCluster {
    private ReopenedCluster() {}

    /** The promise that is broken there, if one still is. The commands are the user's: nothing that is kept is run. */
    static Optional<String> brokenIn(KeptFinding kept, ClusterOptions options) throws IOException {
        refuseIf(kept.get(KeptCluster.NODES).isEmpty(), kept.directory() + " was not made by torture cluster");
        refuseIf(
                !kept.get(KeptCluster.NODES).equals(Integer.toString(options.nodes())),
                Texts.plain(kept.directory() + " was found with --nodes " + kept.get(KeptCluster.NODES)
                        + ": give the same"));
        List<WriterHistory.Call> calls;
        long seed;
        try {
            calls = WriterHistory.callsOf(
                    EventCodec.decode(Files.readAllBytes(kept.directory().resolve(KeptCluster.HISTORY))));
            seed = Long.parseLong(kept.get(KeptCluster.SEED));
        } catch (IllegalArgumentException e) {
            throw kept.damaged(e);
        }
        List<Ports> ports = new ArrayList<>();
        List<Path> formerPlace = List.of(Path.of(kept.get(KeptCluster.RECORDED_AT)));
        try (ReadOnlyCopy copy = ReadOnlyCopy.of(
                kept.data(),
                formerPlace,
                options.crash().scratch(),
                options.start().outside())) {
            List<String> directories = new ArrayList<>();
            for (int node = 1; node <= options.nodes(); node++) {
                directories.add(copy.path().resolve("node-" + node).toString());
                reserve(kept, node, options, ports);
            }
            Addresses addresses = new Addresses(
                    directories, ports.stream().map(Ports::variables).toList());
            Story story = new Story(options.nodes());
            List<ClusterNode> nodes = IntStream.rangeClosed(1, options.nodes())
                    .mapToObj(node -> new ClusterNode(
                            node, options.engine(), addresses, ports.get(node - 1), copy.machine(), story))
                    .toList();
            nodes.forEach(node -> node.isExcused = kept.get("excused").contains(Integer.toString(node.number)));
            try (Cluster cluster = new Cluster(
                    options,
                    nodes,
                    EngineWorkers.confine(WorkerJvm.standard(), copy.scratch()).on(copy.machine()))) {
                // Another seed has other keys, so that its writes hide nothing.
                cluster.begin(addresses, seed + 1, false, calls);
                cluster.tell(new ClientOrder.Shake(true));
                cluster.check();
                return Optional.empty();
            } catch (BrokenPromise e) {
                return Optional.of(e.finding.verdict().label() + ": " + e.getMessage());
            }
        } finally {
            ports.forEach(Ports::close);
        }
    }

    /** Nodes store each other's addresses. */
    private static void reserve(KeptFinding kept, int node, ClusterOptions options, List<Ports> all)
            throws IOException {
        String prefix = KeptCluster.portsOf(node);
        Map<String, String> wanted = kept.properties().stringPropertyNames().stream()
                .filter(name -> name.startsWith(prefix))
                .collect(Collectors.toMap(name -> name.substring(prefix.length()), kept::get));
        Ports ports = new Ports(options.commands(), wanted);
        all.add(ports);
        ports.variables()
                .forEach((name, number) -> refuseIf(
                        !wanted.getOrDefault(name, number).equals(number),
                        Texts.plain("node " + node + " needs the port " + wanted.get(name)
                                + " again, but another program uses it")));
    }
}
