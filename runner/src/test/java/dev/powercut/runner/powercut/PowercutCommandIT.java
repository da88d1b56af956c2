package dev.powercut.runner.powercut;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.reports.powercut.PowercutJson;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.runner.cli.ShellCommand;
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

class PowercutCommandIT {
    private static final List<String> SMALL_LOG =
            Run.words("--engine", SmallLog.class.getName(), "--class-path", Project.testClasses());

    private static final List<String> SHORT_VALUES_UNSYNCED =
            Run.words(SMALL_LOG, "--set", "flaw=no-fsync", "--value-size", "100-200");

    @TempDir
    Path dir;

    private Run powercut(Object... arguments) {
        return Run.jarIn(dir, "torture", "powercut", List.of(arguments));
    }

    @Test
    void forgeStorePassesUnderBothProfilesAndNothingIsLeftBehind() {
        Run run = powercut("--seeds", "1-2", "--ops", 200, "--states", 600, "--work-dir", dir, "--json", "-")
                .expect(0);
        List<PowercutResult> results = run.out().lines().map(PowercutJson::read).toList();
        assertThat(results).extracting(PowercutResult::seed).containsExactly(1L, 2L);
        assertThat(results)
                .allMatch(result -> result.states() == 600 && result.calls().unlinks() > 0);
        assertThat(run.err()).contains("PASS: all 2 seeds, 1,200 states of forge-store");
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void anEngineThatMostlyWaitsIsRecordedInSeveralPlacesAtOnce() {
        Run run = powercut(
                SMALL_LOG, "--set", "flaw=waits", "--ops", 12, "--states", 16, "--outside", "places", "--json", "-");

        assertThat(PowercutJson.read(run.expect(0).out()).states()).isEqualTo(16);
        assertThat(dir.resolve("places/recorded-1")).isDirectory();
    }

    @Test
    void aFindingIsKeptAndItsCommandsOpenAndRepeatIt() throws IOException {
        Run run = powercut(SMALL_LOG, "--set", "flaw=no-checksum", "--ops", 30, "--states", 60, "--json", "-")
                .expect(1);
        var finding = PowercutJson.read(run.out()).findings().get(0);
        Path kept = dir.resolve("powercut-out/finding-1");
        assertThat(kept.resolve("recording.txt")).content().contains("[torn]", "the power fails");
        byte[] before = Files.readAllBytes(kept.resolve("data/data.log"));

        assertThat(shell(finding.reopen()).expect(1).out()).contains(finding.summary());
        assertThat(powercut("--open", kept, SMALL_LOG).expect(0).out()).startsWith("PASS");
        assertThat(kept.resolve("data/data.log")).hasBinaryContent(before);
        assertThat(powercut("--open", kept).expect(2).err()).contains("made by another engine");

        Run again = shell(finding.reproduce()).expect(1);
        assertThat(again.out())
                .contains(finding.explanation())
                .contains("cause " + finding.cause())
                .contains("kept in powercut-out/finding-2");
        assertThat(kept.resolve("README.md"))
                .content()
                .contains(finding.summary(), "cp -a data copy", "SmallLog.put(SmallLog.java:");
    }

    @ParameterizedTest
    @CsvSource({
        "tail-stays, 'lost: key s1-k1 should be the 798 bytes of operation 61, but is absent'",
        "no-checksum, 'corrupt: key s1-k1 should be the 670 bytes of operation 4 or, in doubt, the 660 bytes of operation 5'"
    })
    void aFindingOfTheFirstReleaseOpensWithItsVerdict(String flaw, String verdict) {
        Path kept = Project.root()
                .resolve("runner/src/test/resources/released/findings")
                .resolve(flaw);
        assertThat(powercut("--open", kept, SMALL_LOG, "--set", "flaw=" + flaw)
                        .expect(1)
                        .out())
                .startsWith(verdict);
        assertThat(powercut("--open", kept, SMALL_LOG).expect(0).out()).startsWith("PASS");
    }

    @Test
    void onlyACauseThatIsNotAcceptedFailsTheRun() throws IOException {
        List<String> run = Run.words(SHORT_VALUES_UNSYNCED, "--ops", 8, "--states", 30, "--accept", "known");
        Files.writeString(dir.resolve("known"), "torn:write:gone # fixed since\r\n");
        assertThat(powercut(run).expect(1).out()).contains("accepted, but not seen in this seed: torn:write:gone");
        Files.writeString(dir.resolve("known"), "unsynced:write:data.log\n");
        assertThat(powercut(run).expect(0).out()).contains("accepted, lost: key", "PASS: no new finding (1 accepted)");
    }

    @Test
    void aFindingThatCannotBeKeptIsStillPrinted() {
        // Its name fits, but the names of the files in it do not.
        String deep =
                ("d".repeat(200) + "/").repeat(20) + "d".repeat(Math.max(1, 4095 - 4020 - "/finding-1/d".length()));
        assertThat(powercut(SHORT_VALUES_UNSYNCED, "--ops", 4, "--states", 20, "--dir", deep)
                        .expect(1)
                        .out())
                .contains("lost: key", "note: cannot keep the finding", "FAIL: 1 finding");
    }

    @Test
    void anEnginesTemporaryFilesGoWithTheRun() {
        ProcessBuilder builder = new ProcessBuilder(
                Run.jarCommand("torture", "powercut", SMALL_LOG, "--set", "flaw=litters", "--ops", 5, "--states", 5));
        builder.environment().put("JAVA_TOOL_OPTIONS", "-Djava.io.tmpdir=" + dir);
        Run.of(builder.directory(dir.toFile())).expect(0);
        assertThat(dir).isEmptyDirectory();
    }

    private Run shell(String command) {
        return Run.of(new ProcessBuilder("sh", "-c", command).directory(dir.toFile()));
    }

    @Test
    void itNeedsNoProgramOnThePath() {
        ProcessBuilder builder = new ProcessBuilder(Run.jarCommand("torture", "powercut", "--ops", 5, "--states", 5))
                .directory(dir.toFile());
        builder.environment().put("PATH", dir.toString());
        assertThat(Run.of(builder).expect(0).out()).contains("PASS");
    }

    /** A process has one tracer at most, so a run within a run finds ptrace forbidden. */
    @Test
    void wherePtraceIsForbiddenOneLineSaysWhatToChange() {
        String inner = ShellCommand.line(Run.jarCommand("torture", "program", "--step", "echo > f"));
        Run outer = Run.of(new ProcessBuilder(Run.jarCommand("torture", "program", "--timeout", 60, "--step", inner))
                .directory(dir.toFile()));
        assertThat(outer.expect(2).err()).contains("cannot supervise a process", "--cap-add=SYS_PTRACE");
    }

    @ParameterizedTest
    @CsvSource({
        "--ops, 0, --ops must be from 1",
        "--seeds, 5-2, runs backwards",
        "--fs, zfs, --fs",
        "--dir, /dev/null/out, findings cannot be kept there",
        "--open, nowhere, is not a kept finding"
    })
    void aWrongCallGetsOneLine(String option, String value, String message) {
        assertThat(powercut(option, value).expect(2).err()).contains(message).hasLineCount(1);
    }

    @Test
    void aFindingOfFormatTwoOpensWithItsVerdict() {
        Path kept = Project.root().resolve("runner/src/test/resources/released/findings/format-2");
        assertThat(powercut("--open", kept, SMALL_LOG, "--set", "flaw=no-checksum")
                        .expect(1)
                        .out())
                .startsWith("corrupt: key");
    }

    @Test
    void failFastEndsTheSeedAtItsFirstFinding() {
        PowercutResult result =
                PowercutJson.read(powercut(SHORT_VALUES_UNSYNCED, "--seed", 1, "--ops", 8, "--fail-fast", "--json", "-")
                        .expect(1)
                        .out());
        assertThat(result.states()).isLessThan(100);
        assertThat(result.coverage().cutShortBy()).isEqualTo("--fail-fast");
    }
}
