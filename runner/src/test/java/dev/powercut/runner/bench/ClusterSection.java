package dev.powercut.runner.bench;

import dev.powercut.engine.adapters.EtcdEngine;
import dev.powercut.engine.server.Addresses;
import dev.powercut.engine.server.Ports;
import dev.powercut.engine.shell.Patience;
import dev.powercut.reports.powercut.PowercutJson;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.runner.process.Workspace;
import dev.powercut.runner.testing.Etcd;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Three nodes of etcd, which must be on the PATH. */
final class ClusterSection implements Section {
    private static final int ROUNDS = 18;
    private static final double SECONDS_TO_A_FINDING = 30;

    @Override
    public void run(Bench bench) throws Exception {
        Cost restart = bench.main(Restarts.class, 1 + ROUNDS)
                .less(bench.main(Restarts.class, 1))
                .per(ROUNDS);

        for (String cuts : List.of("one", "all", "one,all,rolling,behind")) {
            Cost run = cluster(bench, 0, "", "--cut", cuts, "--rounds", ROUNDS, "--json", "-");
            PowercutResult.Cost parts = PowercutJson.read(run.out()).cost();
            Cost round = run.withWall(parts.judgingMs() / 1000.0).per(ROUNDS);
            Cost waits = run.withWall(parts.engineMs() / 1000.0).per(ROUNDS);
            bench.row(
                    "A round of " + cuts,
                    round,
                    "etcd's restarts and elections in those rounds",
                    waits,
                    Goal.atMost(1.5));
            bench.row("The same", round, "one restart of all three nodes", restart, Goal.NONE);
        }
        for (String cuts : List.of("one,all,rolling,behind", "all", "behind")) {
            Cost finding = cluster(bench, 1, " --unsafe-no-fsync", "--cut", cuts, "--tries", 0);
            bench.row(
                    "A finding without fsync, by " + cuts,
                    finding,
                    "30 s",
                    finding.withWall(SECONDS_TO_A_FINDING),
                    Goal.atMost(1));
        }
        Cost one = cluster(bench, 0, "", "--rounds", 6);
        int seeds = 2 * Runtime.getRuntime().availableProcessors();
        bench.row(
                "Two seeds for each core",
                cluster(bench, 0, "", "--rounds", 6, "--seeds", "1-" + seeds),
                "one seed",
                one,
                Goal.NONE);
    }

    /** As an engine. */
    static void runOneServer(Bench bench) throws IOException {
        // A kill in its first start leaves it without a cluster, and the names of its first files are not synced.
        Cost run = bench.command(
                1, Run.jarCommand("torture", "powercut", "--engine", "etcd", "--server", Etcd.ONE_NODE, "--json", "-"));
        PowercutResult result = PowercutJson.read(run.out());
        bench.row(
                result.states() + " states of etcd",
                run,
                "its own starts and reads, one for each core at a time",
                run.withWall(result.cost().engineMs() / 1000.0 / result.cost().jobs()),
                Goal.atMost(1.3));
    }

    private static Cost cluster(Bench bench, int status, String more, Object... options) throws IOException {
        return bench.command(
                status,
                Run.jarCommand(
                        "torture", "cluster", "--engine", "etcd", "--server", Etcd.COMMAND + more, List.of(options)));
    }

    /** So many times: starts three nodes with no supervisor, waits until they take a write, and kills them. */
    static final class Restarts {
        private Restarts() {}

        public static void main(String[] count) throws IOException, InterruptedException {
            try (Workspace place = Workspace.in(Path.of("/dev/shm"), "bench-");
                    Ports one = new Ports(List.of(Etcd.COMMAND), Map.of());
                    Ports two = new Ports(List.of(Etcd.COMMAND), Map.of());
                    Ports three = new Ports(List.of(Etcd.COMMAND), Map.of())) {
                Addresses nodes = new Addresses(
                        List.of("1", "2", "3"), List.of(one.variables(), two.variables(), three.variables()));
                for (int left = Integer.parseInt(count[0]); left > 0; left--) {
                    List<Process> running = new ArrayList<>();
                    try {
                        for (int node = 1; node <= nodes.size(); node++) {
                            running.add(new ProcessBuilder(nodes.fill(Etcd.COMMAND, node)
                                            .replace("{dir}", "" + node)
                                            .split(" ", -1))
                                    .directory(place.root().toFile())
                                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                                    .start());
                        }
                        awaitAWrite(place.root(), nodes);
                    } finally {
                        running.forEach(Process::destroyForcibly);
                        for (Process node : running) {
                            node.waitFor();
                        }
                    }
                }
            }
        }

        private static void awaitAWrite(Path directory, Addresses nodes) throws IOException, InterruptedException {
            Map<String, String> settings = Map.of("endpoints", nodes.fill("{each:http://127.0.0.1:{port}}", 1));
            for (Patience patience = new Patience(Duration.ofMinutes(1)); ; Thread.sleep(20)) {
                try (EtcdEngine client = new EtcdEngine(directory, settings)) {
                    client.put(new byte[] {'k'}, new byte[] {'v'});
                    return;
                } catch (IOException notYet) {
                    if (patience.isSpent()) {
                        throw notYet;
                    }
                }
            }
        }
    }
}
