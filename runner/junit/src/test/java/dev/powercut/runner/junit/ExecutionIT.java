package dev.powercut.runner.junit;

import static dev.powercut.runner.junit.Launch.after;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.TestExecutionResult.Status.SUCCESSFUL;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine and its workers run from the packaged jar here, as they do for a user. */
class ExecutionIT {
    private Path out;

    /** The fsync lies, which configuration 3 notices and configuration 1 does not. */
    @ChaosRun(store = Witnesses.Store.class, seeds = "1,3,27", steps = 2000, faults = "lying-fsync")
    static class Lying {}

    @ChaosRun(store = Witnesses.DyingStore.class, seeds = "1")
    static class Dying {}

    @ChaosRun(store = Witnesses.AssertingStore.class, seeds = "1", shrinkSeconds = 0)
    static class Asserting {}

    @PowercutRun(name = "bad", engine = Witnesses.Log.class, settings = "flaw=no-fsync", ops = 30, states = 60)
    @PowercutRun(name = "good", engine = Witnesses.Log.class, ops = 30, states = 60)
    static class Logs {}

    @PowercutRun(engine = Witnesses.Log.class, settings = "flaw=outside", seeds = "1-2", ops = 10)
    static class Unrecordable {}

    @CampaignRun(engine = Witnesses.Log.class, seeds = "1-2")
    @CampaignRun(kind = CampaignRun.Kind.BITFLIP, engine = Witnesses.Log.class, seeds = "1-2", ops = 20)
    static class Campaigns {}

    @ProgramRun(name = "bad", setup = "echo old > a", steps = "echo new > b && mv b a", observe = "cat a")
    @ProgramRun(name = "good", setup = "echo old > a", steps = "echo new > b && sync b && mv b a", promise = "atomic")
    @ProgramRun(name = "wrong", steps = "exit 3")
    static class Saves {}

    @BeforeEach
    void start(@TempDir Path temporary) {
        out = temporary.resolve("it's out");
        Witnesses.takeThread();
    }

    @Test
    void theJarHoldsOnlyOurPackagesAndItsLicences() throws IOException {
        Path jar = WorkerJvm.locationsOf(PowercutEngine.class).get(0);
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            List<String> files = zip.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .toList();
            assertThat(files)
                    .allMatch(name -> name.startsWith("dev/powercut/") || name.startsWith("META-INF/"))
                    .noneMatch(name -> name.startsWith("dev/powercut/engine/api/"))
                    .contains("META-INF/LICENSE", "META-INF/NOTICE", "dev/powercut/runner/process/jna.jar");
            assertThat(files)
                    .filteredOn(name -> name.startsWith("META-INF/services/"))
                    .containsExactly("META-INF/services/org.junit.platform.engine.TestEngine");
        }
        assertThat(WorkerJvm.classPath()).hasSize(2).contains(jar);
    }

    @Test
    void aProgramFailsPassesOrHasNoVerdict() {
        Launch all = Launch.of(Launch.request(out, selectClass(Saves.class)));

        assertThat(all.problem("bad seed 1"))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("no fsync of \"b\"");
        assertThat(all.results.get("good seed 1").getStatus()).isEqualTo(SUCCESSFUL);
        assertThat(all.problem("wrong seed 1"))
                .isNotInstanceOf(AssertionError.class)
                .hasMessageContaining("step 1 ends with status 3");
    }

    @Test
    void eachRoundOfACampaignIsATestAndNoneAfterAFailurePasses() {
        Launch all = Launch.of(Launch.request(out, selectClass(Campaigns.class)));

        assertThat(all.results.get("kill seed 2").getStatus()).isEqualTo(SUCCESSFUL);
        assertThat(all.problem("bitflip seed 1")).hasMessageContainingAll("changed an answer", "torture verify");
        assertThat(all.problem("bitflip seed 2")).hasMessageContaining("stopped at round 1");
    }

    @Test
    void aChaosFailureTellsItsStoryAndEachWayOfRepeatingItWorks() {
        Launch all = Launch.of(Launch.request(out, selectClass(Lying.class)));

        assertThat(all.results).containsOnlyKeys("chaos seed 1", "chaos seed 3", "chaos seed 27");
        assertThat(all.results.get("chaos seed 1").getStatus()).isEqualTo(SUCCESSFUL);
        assertThat(Witnesses.takeThread()).isNull();
        assertThat(all.problem("chaos seed 27")).hasMessageContaining("power");
        assertThat(all.problem("chaos seed 3")).isInstanceOf(AssertionError.class);
        String message = all.problem("chaos seed 3").getMessage();
        String verdict = message.lines().findFirst().orElseThrow();
        assertThat(message).startsWith("FAIL: ").contains("shrunk from", "-Dpowercut.seed=3");
        assertThat(shell(after("reproduce:", message))).contains(verdict);
        assertThat(shell(after("replay:", message))).contains(verdict.replaceAll(" at step.*", ""));

        Launch byId = Launch.of(Launch.request(out, selectUniqueId(after("unique id:", message))));
        assertThat(byId.results).hasSize(1);
        assertThat(byId.problem("chaos seed 3")).hasMessage(message);
        assertThat(Witnesses.takeThread()).isEqualTo(Thread.currentThread().getName());

        Launch byParameter =
                Launch.of(Launch.request(out, selectClass(Lying.class)).configurationParameter("powercut.seed", "1"));
        assertThat(byParameter.results).containsOnlyKeys("chaos seed 1");
        assertThat(Witnesses.takeThread()).isEqualTo(Thread.currentThread().getName());
    }

    @Test
    void aStoreThatEndsItsJvmFailsItsSeedAndNotTheBuildsJvm() {
        Launch launch = Launch.of(Launch.request(out, selectClass(Dying.class)));

        assertThat(launch.problem("chaos seed 1"))
                .hasMessageContainingAll("FAIL: died", "exit status 3", "-Dpowercut.seeds=1");
    }

    @Test
    void aStoresAssertionsAreOnInAWorker() {
        assertThat(Launch.of(Launch.request(out, selectClass(Asserting.class))).problem("chaos seed 1"))
                .hasMessageContaining("an invariant of the user's");
    }

    @Test
    void aPowercutSeedThatPassesCanBeDebuggedToo() {

        Launch launch = Launch.of(Launch.request(out, selectMethod(Logs.class, "good seed 2")));

        assertThat(launch.results.get("good seed 2").getStatus()).isEqualTo(SUCCESSFUL);
        assertThat(Witnesses.takeThread()).isEqualTo(Thread.currentThread().getName());
    }

    @Test
    void aMissingFsyncIsFoundAndItsRecoveryCanBeDebugged() {
        ClassLoader contextLoader = Thread.currentThread().getContextClassLoader();

        Launch all = Launch.of(Launch.request(out, selectClass(Logs.class)));

        assertThat(all.results.get("good seed 1").getStatus()).isEqualTo(SUCCESSFUL);
        assertThat(Witnesses.takeThread()).isNull();
        String message = all.problem("bad seed 1").getMessage();
        assertThat(message).startsWith("lost: ").contains("no fsync of \"data.log\"");
        assertThat(shell(after("repeat the run:", message)))
                .contains(message.lines().findFirst().orElseThrow());

        Launch byId = Launch.of(Launch.request(out, selectUniqueId(after("unique id:", message))));
        assertThat(byId.problem("bad seed 1")).hasMessageStartingWith("lost: ");
        assertThat(Witnesses.takeThread()).isEqualTo(Thread.currentThread().getName());
        assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(contextLoader);
    }

    @Test
    void seedsThatCannotBeJudgedAreErrors() {

        Launch launch = Launch.of(Launch.request(out, selectClass(Unrecordable.class)));

        for (String test : List.of("powercut seed 1", "powercut seed 2")) {
            assertThat(launch.problem(test))
                    .isNotInstanceOf(AssertionError.class)
                    .hasMessageContaining("outside.log");
        }
    }

    private String shell(String command) {
        return Run.of(new ProcessBuilder("sh", "-c", command).directory(out.toFile()))
                .expect(1)
                .out();
    }
}
