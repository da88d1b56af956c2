package dev.powercut.runner.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.runner.gallery.replicated.ReplicaClient;
import dev.powercut.runner.gallery.replicated.ReplicaServer;
import dev.powercut.runner.testing.Etcd;
import dev.powercut.runner.testing.Programs;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterIT {
    @TempDir
    Path temporary;

    private Run cluster(Object... options) {
        return Run.jarIn(temporary, "torture", "cluster", List.of(options));
    }

    private Run gallery(Object... options) {
        String server = Project.java() + " -XX:TieredStopAtLevel=1 -XX:-UsePerfData -cp '" + Project.testClasses()
                + "' " + ReplicaServer.class.getName() + " {node} {dir} {port} {each:{port}}";
        return cluster(
                List.of("--engine", ReplicaClient.class.getName(), "--class-path", Project.testClasses()),
                List.of("--set", "ports={each:{port}}", "--server", server),
                List.of(options));
    }

    @Test
    void theGallerysStorePassesEveryCut() {
        Run run = gallery("--cut", "one,all,rolling,behind,corrupt", "--rounds", 6, "--states", 2);
        assertThat(run.expect(0).out())
                .contains("tested: 6 rounds (1 one, 2 all, 1 rolling, 1 behind, 1 corrupt)")
                .doesNotContain("whether the nodes agree");
    }

    @Test
    void aStoreWhoseFilesAreLeftOutLosesDataAndItsFindingOpensAgain() throws IOException {
        Files.writeString(temporary.resolve("known"), "lost:*\n");
        Run run = gallery("--scratch", "*", "--cut", "all", "--rounds", 1, "--accept", "known");
        assertThat(run.expect(0).out())
                .contains("accepted, lost: key", "cause lost:all", "X X X  all nodes lose power");
        assertThat(gallery("--open", "powercut-out/finding-1").expect(1).out()).contains("lost: key", "still fails");
    }

    @Test
    void etcdWithoutFsyncFails() {
        Programs.assumeRuns("command -v etcd");
        List<String> etcd = List.of("--engine", "etcd", "--server", Etcd.COMMAND + " --unsafe-no-fsync");
        Run run = cluster(etcd, "--cut", "one", "--tries", 0, "--html", "page.html");
        // Its timing decides whether the node fails on its own files, or when the leader shows it what it forgot.
        assertThat(run.expect(1).out())
                .containsPattern("cause damaged:(no-start:member/|one:node-ends)")
                .contains("loses power", "[dropped]");
        assertThat(temporary.resolve("page.html")).content().contains("lane loses_power", ">node 3<");
        Path finding = temporary.resolve("powercut-out/finding-1");
        assertThat(finding.resolve("data/node-3/member")).isDirectory();
        assertThat(finding.resolve("node-3.log")).isNotEmptyFile();
    }

    @Test
    void aNodeThatIsNeverReadyEndsTheRunWithOneLineAndNoProcess() throws IOException {
        Run run = cluster(
                "--engine", "etcd", "--server", "echo $$ >> pids; exec sleep 600 # {dir} {port}", "--timeout", 1);
        assertThat(run.expect(2).err().lines()).singleElement().asString().contains("node 1 is not ready after 3 s");
        assertThat(Files.readAllLines(temporary.resolve("pids")))
                .hasSize(3)
                .noneMatch(pid -> Files.exists(Path.of("/proc", pid, "exe")));
    }

    private Run lagging(String flaw, String node, Object... options) {
        return cluster(
                List.of("--engine", LaggingClient.class.getName(), "--class-path", Project.testClasses()),
                List.of("--set", "flaw=" + flaw, "--set", "unused={each:{port}}", "--stale-reads", "--keys", 16),
                List.of(
                        "--server",
                        node + " # {dir} {port}",
                        "--ready",
                        "true",
                        "--timeout",
                        1,
                        "--cut",
                        "one",
                        "--rounds",
                        1),
                List.of(options));
    }

    @ParameterizedTest
    @CsvSource({"loses-one-write, should be", "one-bad-replica, through another"})
    void whatStaysWrongIsNotTakenForALag(String flaw, String complaint) {
        assertThat(lagging(flaw, "exec sleep 600").expect(2).err()).contains("with no fault at all", complaint);
    }

    @Test
    void dataThatANodeKeepsElsewhereAndNeverSyncsRulesOutAPass() {
        String node = "cat data{node}; while sleep 0.02; do echo more >> data{node}; done";
        Run run = lagging("none", node, "--setup", "test $POWERCUT_PORT = {port}");
        assertThat(run.expect(2).err()).contains("is written and, after a restart, read");
    }

    @Test
    void aNodeThatDoesNotStartIsBlamedOnTheFileThatItNeeds() {
        String node =
                "if test -e started; then test -s state || exit 3; else echo x > state; echo x > other; : > started; sync started; fi";

        Run run = lagging("none", "cd {dir}; " + node + "; exec sleep 600", "--tries", 0);

        assertThat(run.expect(1).out()).contains("ends with status 3", "cause damaged:no-start:first-start:state\n");
    }

    @Test
    void aStoreThatRefusesLongKeysIsJudgedWithoutThem() {
        assertThat(lagging("short-keys", "exec sleep 600", "--seed", 2)
                        .expect(0)
                        .out())
                .contains("not tested: keys of 1 to 200 bytes", "the key is too long");
    }

    @Test
    void oneLateAnswerAtTheEndOfASlowPassIsNoFailure() {
        assertThat(lagging("starves-once", "exec sleep 600").expect(0).out()).contains("PASS");
    }
}
