package dev.powercut.runner.program;

import static dev.powercut.runner.program.ProgramRuns.OLD;
import static dev.powercut.runner.program.ProgramRuns.SAFE;
import static dev.powercut.runner.program.ProgramRuns.verdicts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.powercut.PowercutFinding;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.runner.cli.ShellCommand;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Commands that misbehave get a clear message, and leave no process. */
class UnrulyProgramsTest {
    /** No other process sleeps for so long. */
    private final String seconds = "9" + ProcessHandle.current().pid() + "7";

    private Path directory;

    @BeforeEach
    void start(@TempDir Path temporary) {
        directory = temporary;
    }

    @AfterEach
    void nothingIsLeft() {
        assertThat(ProcessHandle.allProcesses())
                .noneMatch(each -> each.info().commandLine().orElse("").endsWith("sleep " + seconds));
    }

    private PowercutResult run(String step, String observe) {
        Duration timeout = Duration.ofSeconds((step + observe).contains("HANG") ? 1 : 60);
        return new ProgramRuns(directory, 1, timeout, List.of()).observe(OLD, spelled(step), spelled(observe));
    }

    private String spelled(String command) {
        return command.replace("SAVE", SAFE)
                .replace("HANG", "DAEMON; sleep " + seconds)
                .replace("DAEMON", "(setsid sleep " + seconds + " &)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            echo oh no >&2; exit 3 ~ cat config ~ step 1 ends with status 3, so there is no verdict: oh no
            read -r line ~ cat config ~ step 1 ends with status 1 (it reads its standard input, which is empty)
            kill 0 ~ cat config ~ step 1 ends with status 143
            HANG ~ cat config ~ step 1 does not end within 1 s
            SAVE; DAEMON ~ cat config ~ running, which could still change the directory
            head -c 9G /dev/zero ~ cat config ~ step 1 prints more than 16 MiB
            cat config ~ cat config ~ the steps changed no file
            SAVE ~ cat nothing ~ --observe ends with status 1 with no crash, before step 1, so there is no verdict: cat:
            SAVE ~ read -r line ~ (it reads its standard input, which is empty)
            SAVE ~ kill -9 $$ ~ --observe ends with status 137
            SAVE ~ yes ~ --observe prints more than 16 MiB
            SAVE ~ date +%N ~ --observe prints two different things for the same directory
            """)
    void thereIsNoVerdict(String step, String observe, String message) {
        assertThatThrownBy(() -> run(step, observe))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("\n");
    }

    @Test
    void aDaemonOfTheObserverNeverMeetsTheNextState() {
        PowercutResult result = run("cat; SAVE", "cat config -; DAEMON");

        assertThat(verdicts(result)).isEqualTo("pass");
        assertThat(result.notes())
                .contains(
                        "step 1 reads its standard input, which is empty",
                        "--observe reads its standard input, which is empty")
                .anyMatch(note -> note.matches("--observe left .* running, which was killed before the next state"));
    }

    @Test
    void anObserverThatHangsOnACrashStateIsAFinding() {
        PowercutResult result = run("rm config; sync .; SAVE", "test -e config || test -e tmp || { HANG; }");

        assertThat(result.findings())
                .extracting(PowercutFinding::summary)
                .containsOnly("--observe does not end within 3 s on a crash during step 1 (see --timeout)");
    }

    @Test
    void anOutputThatChangesWithTimeIsNoFinding() {
        String count = ShellCommand.line(List.of(directory.resolve("count").toString()));

        assertThatThrownBy(() -> run(
                        "SAVE", "cat config; echo >> " + count + "; [ $(wc -l < " + count + ") -le 4 ] || echo later"))
                .hasMessageContaining("two different things");
    }

    @Test
    void stepsThatTouchOnlyTemporaryFilesGetNoVerdict() {
        assertThatThrownBy(() -> new ProgramRuns(directory).files(OLD, "echo a > tmp; rm tmp", "durable"))
                .hasMessageContaining("made and removed again");
    }
}
