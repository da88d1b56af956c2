package dev.powercut.runner.program;

import static dev.powercut.runner.program.ProgramRuns.OLD;
import static dev.powercut.runner.program.ProgramRuns.SAFE;
import static dev.powercut.runner.program.ProgramRuns.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.program.Program;
import dev.powercut.reports.powercut.PowercutFinding;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.runner.engines.StartingState;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What happens to a program once it has recovered: more work, and a second power loss. */
class LifeAfterTheCrashTest {
    private static final String APPEND = "echo item >> queue && sync queue";
    private static final String LIST = "grep -ax item queue; true";

    private ProgramRuns runs;

    @BeforeEach
    void start(@TempDir Path directory) {
        runs = new ProgramRuns(directory, 1, Duration.ofSeconds(60), List.of());
    }

    @Test
    void anAppendBehindATornTailIsLost() {
        assertThat(runs.observe(": > queue", APPEND, LIST).findings())
                .singleElement()
                .satisfies(finding -> {
                    assertThat(finding.cause()).isEqualTo("unrepaired:write:queue");
                    assertThat(finding.summary()).contains("is right at first", "- item");
                    assertThat(finding.reopen()).contains("--then");
                });
    }

    @Test
    void aRecoveryThatCutsTheTailOffPasses() {
        PowercutResult result = runs.observe(
                ": > queue", APPEND, "truncate -s $(grep -ax item queue | wc -c) queue && sync queue && cat queue");
        assertThat(verdicts(result)).isEqualTo("pass");
        assertThat(result.tested())
                .anyMatch(line -> line.contains("the next step works"))
                .anyMatch(line -> line.startsWith("a second power loss"));
    }

    @Test
    void aRecoveryThatRewritesInPlaceFailsInASecondPowerLoss() {
        String recover = "if [ -e tmp ]; then x=$(cat config); echo $x > config; sync config; rm tmp; fi; cat config";
        assertThat(runs.observe(OLD, SAFE, recover).findings())
                .isNotEmpty()
                .allSatisfy(finding -> assertThat(finding.explanation().get(0)).startsWith("a first power loss"));
    }

    @Test
    void workThatIsNotRepeatableIsLeftOut() {
        PowercutResult result = runs.observe(OLD, SAFE.replace("echo new", "date +%N"), "cat config");
        assertThat(verdicts(result)).isEqualTo("pass");
        assertThat(result.untested()).anyMatch(line -> line.contains("date +%N") && line.contains("--then"));
    }

    @Test
    void thenNamesOtherWork() {
        Program program = Program.of(
                List.of("mkdir lock && " + SAFE + " && rmdir lock && sync ."), "cat config", null, "durable");
        assertThat(verdicts(runs.run(new StartingState(OLD, null), program))).isEqualTo("damaged");
        assertThat(verdicts(runs.run(new StartingState(OLD, null), program.withThen(SAFE))))
                .isEqualTo("pass");
    }

    @Test
    void aMistakeOfTheStepIsNotAnotherOneAfterARecovery() {
        assertThat(runs.observe(OLD, "echo new > tmp && mv tmp config && sync .", "cat config")
                        .findings())
                .extracting(PowercutFinding::cause)
                .containsExactly("unsynced:write:config~");
    }
}
