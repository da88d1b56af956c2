package dev.powercut.runner.torture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.runner.testing.Programs;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ForeignEngineIT {
    static final List<Object> ENGINE =
            List.of("--engine", UnrulyEngine.class.getName(), "--class-path", Project.testClasses());

    @TempDir
    Path dir;

    private Run torture(String command, Object... more) {
        return Run.jar("torture", command, "--dir", dir, ENGINE, List.of(more));
    }

    @Test
    void itGetsASubdirectoryIsVerifiedOnACopyAndIsRemembered() {
        assertThat(torture("fill", "--seed", 1, "--ops", 20, "--json", "-")
                        .expect(0)
                        .out()
                        .lines())
                .singleElement()
                .asString()
                .startsWith("{\"type\":\"fill\"");
        assertThat(torture("verify").expect(0).output())
                .contains("has no scrub", "OK: 0 lost")
                .doesNotContain("noise");
        assertThat(dir.resolve("engine/opened")).hasContent("x");
        assertThat(Run.jar("torture", "verify", "--dir", dir).expect(2).err()).contains("was written for the engine");
    }

    @Test
    void whatItDoesToAVerifyIsAFindingAndHidesNoEarlierOne() throws IOException {
        torture("fill", "--seed", 1, "--ops", 20).expect(0);
        assertThat(torture("verify", "--set", "in-close=halt").expect(1).out()).contains("status 0, in stage close");
        assertThat(torture("verify", "--set", "in-close=throw").expect(1).out()).contains("the close failed");
        assertThat(torture("verify", "--set", "in-get=throw").expect(1).out())
                .contains("IOException: bad;", "\n  | PASS: forged");
        assertThat(torture("verify", "--set", "in-get=hang", "--timeout", 1)
                        .expect(1)
                        .out())
                .contains("no answer for 1 s");
        Files.writeString(dir.resolve("engine/s1-k1"), "wrong");
        assertThat(torture("verify", "--set", "in-get=exit").expect(1).out())
                .contains("corrupt: key s1-k1", "ended with status 0, in stage read");
    }

    @Test
    void aFillThatItStopsEndsWithStatus2AndLosesNothing() {
        assertThat(torture("fill", "--seed", 1, "--ops", 20, "--set", "in-put=exit")
                        .expect(2)
                        .err())
                .contains("called System.exit");
        assertThat(torture("fill", "--seed", 2, "--ops", 20, "--set", "in-put=hang", "--timeout", 1)
                        .expect(2)
                        .err())
                .contains("no answer for 1 s");
        torture("verify").expect(0);
    }

    @Test
    void itPassesKillsUnlessItFailsByItself() {
        assertThat(torture("kill", "--rounds", 2).expect(0).out())
                .contains("PASS: 2 rounds")
                .doesNotContain("noise");
        // It ends with the first round that lives to a fourth put, which on a busy machine is not the first.
        assertThat(torture("kill", "--rounds", 50, "--set", "in-put=exit")
                        .expect(1)
                        .out())
                .contains("ended with status 0", "with no crash at all", "FAIL at round");
    }

    @Test
    void aFailureThatNeedsNoKillIsNotBlamedOnOne() {
        assertThat(torture("kill", "--rounds", 3, "--set", "in-reopen=throw")
                        .expect(1)
                        .out())
                .contains("damaged: expected: the engine opens", "with no crash at all");
    }

    @Test
    void whatItRefusesIsNamedAndIsNoLoss() {
        assertThat(torture("kill", "--seeds", "3-4", "--set", "picky=", "--set", "stays-home=")
                        .expect(0)
                        .out())
                .contains("Refused, and so not tested: large values", "no such values", "PASS: 2 rounds");
    }

    @Test
    void whatItRefusesOnlyAfterAKillIsAFailure() {
        assertThat(torture("kill", "--seeds", "5-8", "--set", "picky-once-reopened=")
                        .expect(1)
                        .out())
                .contains("failed in what it takes in a new directory", "no such values")
                .doesNotContain("torture verify");
    }

    @Test
    void aFillThatRepeatsASeedSaysWhatItCannotShow() {
        Run first = torture("fill", "--seed", 9, "--ops", 3).expect(0);
        Run second = torture("fill", "--seed", 9, "--ops", 3).expect(0);
        assertThat(first.out() + first.err()).doesNotContain("has been here before");
        assertThat(second.out() + second.err()).contains("seed 9 has been here before");
    }

    @Test
    void aStoredPathDoesNotLeadVerifyToTheOriginal() throws IOException {
        Programs.assumeRuns("unshare -Urm true");
        torture("fill", "--seed", 1, "--ops", 5, "--set", "stays-home=").expect(0);

        assertThat(torture("verify").expect(0).out()).contains("against 5 operations");
        String forbid = "echo 0 > /proc/sys/user/max_mnt_namespaces && exec \"$@\"";
        ProcessBuilder withoutUnshare = new ProcessBuilder(Run.words(
                "unshare", "-Ur", "sh", "-c", forbid, "sh", Run.jarCommand("torture", "verify", "--dir", dir, ENGINE)));
        assertThat(Run.of(withoutUnshare).expect(2).err().lines())
                .singleElement()
                .asString()
                .contains("engine/home holds that path");
        assertThat(dir.resolve("engine/opened")).hasContent("x");
    }

    @Test
    void aSuspendedFillHasNoTimeout() throws Exception {
        Process fill = new ProcessBuilder(Run.jarCommand(
                        "torture",
                        "fill",
                        "--dir",
                        dir,
                        ENGINE,
                        "--seed",
                        1,
                        "--ops",
                        12,
                        "--timeout",
                        1,
                        "--set",
                        "in-put=dawdle"))
                .start();
        while (fill.isAlive() && !Files.exists(dir.resolve("engine/s1-k3"))) {
            Thread.sleep(5);
        }
        Run.of(new ProcessBuilder("sh", "-c", "kill -STOP $0 && sleep 1.3 && kill -CONT $0", "" + fill.pid()))
                .expect(0);

        assertThat(fill.waitFor()).isZero();
    }

    @Test
    void withoutChecksumsItFailsBitflip() {
        assertThat(torture("bitflip", "--flips", 10, "--ops", 30).expect(1).out())
                .contains("corrupt: key s42-", "changed an answer");
    }
}
