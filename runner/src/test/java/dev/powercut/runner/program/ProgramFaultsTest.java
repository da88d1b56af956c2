package dev.powercut.runner.program;

import static dev.powercut.runner.program.ProgramRuns.OLD;
import static dev.powercut.runner.program.ProgramRuns.SAFE;
import static dev.powercut.runner.program.ProgramRuns.verdicts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.trace.Fault;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.runner.engines.StartingState;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Steps on a disk that fails while the power is on. */
class ProgramFaultsTest {
    @TempDir
    Path directory;

    private PowercutResult run(String step, @Nullable String observe, Fault... faults) {
        return new ProgramRuns(directory, 1, Duration.ofSeconds(60), List.of(faults))
                .run(new StartingState(OLD, null), Program.of(List.of(step), observe, null, "durable"));
    }

    @Test
    void aStepThatStopsAtAnErrorIsInDoubtAndPasses() {
        PowercutResult result = run(SAFE, null, Fault.values());

        assertThat(verdicts(result)).isEqualTo("pass");
        assertThat(result.tested())
                .anyMatch(line -> line.startsWith("failed calls: ") && line.contains("EIO from fsync"));
    }

    @Test
    void aSwallowedErrorIsNotTakenForALegalResult() {
        PowercutResult result = run(SAFE.replaceFirst(" &&", ";"), "cat config", Fault.DISK_FULL);

        assertThat(verdicts(result)).isEqualTo("corrupt");
        assertThat(result.findings().get(0).cause()).startsWith("failed:write:");
    }

    @Test
    void aStepThatFailedAfterItsEffectIsNotBlamedForHavingItTwice() {
        assertThat(verdicts(run(
                        "cat config > tmp && echo more >> tmp && sync tmp && mv tmp config && sync .",
                        null,
                        Fault.FSYNC_ERRORS)))
                .isEqualTo("pass");
    }

    @Test
    void stepsThatGiveAnotherResultEachTimeGetNoVerdict() {
        assertThatThrownBy(() -> run(SAFE.replace("echo new", "date +%N"), null, Fault.FSYNC_ERRORS))
                .hasMessageContaining("the same result each time");
    }

    @Test
    void aStepThatWaitsForSpaceDoesNotCostTheOtherFindings() {
        PowercutResult result = new ProgramRuns(directory, 1, Duration.ofSeconds(1), List.of(Fault.DISK_FULL))
                .files(OLD, "until echo new > config; do sleep 5; done; sync config", "durable");
        assertThat(verdicts(result)).contains("corrupt");
        assertThat(result.notes())
                .anyMatch(note -> note.contains("does not end within 1 s after a call was made to fail"));
    }
}
