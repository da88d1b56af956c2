package dev.powercut.runner.powercut;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.files.Fate;
import dev.powercut.reports.powercut.PowercutFinding;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.powercut.TimelineEntry;
import dev.powercut.runner.crash.Pipeline;
import dev.powercut.runner.engines.EngineOptions;
import dev.powercut.runner.testing.GivenEngine;
import dev.powercut.runner.testing.Programs;
import dev.powercut.runner.testing.Project;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole runs on {@link SmallLog} and its flaws. */
class PowercutTest {
    @TempDir
    Path kept;

    private PowercutResult run(String flaw, int operations, int states, Duration timeout, String... scratch) {
        EngineOptions engine =
                GivenEngine.of(SmallLog.class.getName(), Project.testClasses().toString(), Map.of("flaw", flaw));
        return Runs.run(Runs.options(engine, operations, 8, states, timeout, kept, scratch), 1);
    }

    private PowercutResult run(String flaw, int states, String... scratch) {
        return run(flaw, 140, states, Duration.ofMinutes(2), scratch);
    }

    @Test
    void aCorrectEnginePassesWhateverItPrints() {
        PowercutResult result = run("noisy", 300);
        assertThat(result.findings()).isEmpty();
        assertThat(result.states()).isEqualTo(300);
        assertThat(result.followUps()).isPositive();
        assertThat(result.calls().kills()).isEqualTo(11);
        assertThat(result.calls().renames()).isPositive();
        assertThat(kept).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            no-directory-fsync  | lost    | posix | no fsync of the directory "." comes between it and the acknowledgement
            rename-before-fsync | lost    | ext4  | rename("data.tmp", "data.log"), which did reach the disk
            no-checksum         | corrupt | ext4  | as a checksum does
            tail-stays          | lost    | ext4  | it must cut off a torn tail
            throws              | damaged | ext4  | this one is not safe against
            """)
    void oneFlawIsOneFindingThatNamesIt(String flaw, String verdict, String profile, String explanation) {
        assertThat(run(flaw, 250).findings()).singleElement().satisfies(finding -> {
            assertThat(finding.verdict().label()).isEqualTo(verdict);
            assertThat(finding.where().profile()).hasToString(profile);
            assertThat(String.join("\n", finding.explanation())).contains(explanation);
        });
    }

    @Test
    void aFindingIsAnnouncedBeforeMoreIsRecorded() {
        EngineOptions engine =
                GivenEngine.of(SmallLog.class.getName(), Project.testClasses().toString(), Map.of("flaw", "no-fsync"));
        List<String> lines = new CopyOnWriteArrayList<>();
        Runs.run(Runs.options(engine, 10, 8, 64, Duration.ofMinutes(2), kept), 1, new Pipeline.Watcher() {
            @Override
            public void progress(String line) {
                if (line.contains("recording 1 of")) {
                    lines.add("recording");
                }
            }

            @Override
            public void found(String line) {
                lines.add(line.substring(0, line.indexOf(',')));
            }
        });
        assertThat(lines).startsWith("recording", "found after 8 states", "recording");
    }

    @Test
    void aFindingIsReducedToOneLossAndItsTimelineShowsIt() {
        PowercutFinding finding = run("no-fsync", 100).findings().get(0);
        List<TimelineEntry> timeline = finding.timeline();
        assertThat(finding.states()).isGreaterThan(10);
        assertThat(timeline)
                .hasSizeLessThanOrEqualTo(60)
                .filteredOn(entry -> entry.fate() == Fate.DROPPED)
                .hasSize(1);
        assertThat(timeline.subList(timeline.size() - 3, timeline.size()))
                .extracting(TimelineEntry::kind)
                .containsExactly(
                        TimelineEntry.Role.CHANGE, TimelineEntry.Role.ACKNOWLEDGEMENT, TimelineEntry.Role.POWER_LOSS);
    }

    @Test
    void aRecoveryThatEndsItsJvmIsAFindingAndItsWorkerIsReplaced() {
        PowercutResult result = run("exits", 4, 16, Duration.ofMinutes(2));
        assertThat(result.states()).isEqualTo(16);
        assertThat(result.findings())
                .isNotEmpty()
                .allMatch(finding -> finding.summary().contains("ended its JVM with status 3"));
    }

    @Test
    void aRecoveryThatHangsIsAFinding() {
        assertThat(run("hangs", 4, 8, Duration.ofSeconds(1)).findings())
                .anyMatch(finding -> finding.summary().contains("hung"));
    }

    @Test
    void aMappedFileThatIsDeletedAtOnceNeedsNoScratch() {
        assertThat(run("mmap", 20).passed()).isTrue();
    }

    @Test
    void anEngineThatStoresItsOwnPathIsNoFalseAlarm() {
        PowercutResult result = run("own-path", 40);
        assertThat(result.findings()).isEmpty();
        assertThat(result.notes()).anyMatch(note -> note.contains("works only at the path where it was recorded"));
        Programs.assumeRuns("unshare --map-root-user --mount true");
        assertThat(result.notes()).anyMatch(note -> note.contains("a mount namespace for each worker"));
    }

    @Test
    void norIsOneThatHangsAtAnyOtherPath() {
        PowercutResult result = run("hangs-if-moved", 4, 8, Duration.ofSeconds(1));
        assertThat(result.findings()).isEmpty();
        assertThat(result.states()).isEqualTo(8);
    }

    @Test
    void failuresThatComeFromStaticStateAreNeitherAFindingNorAPass() {
        assertThatThrownBy(() -> run("static-state", 22))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining("not again in a fresh process");
    }

    @Test
    void aShortRecordingIsJudgedInAllItsSituations() {
        PowercutResult.Coverage coverage =
                run("", 1, 300, Duration.ofMinutes(2)).coverage();
        assertThat(coverage.situationsTried()).isEqualTo(coverage.situations()).isGreaterThan(10);
        assertThat(coverage.isCutShort()).isFalse();
    }
}
