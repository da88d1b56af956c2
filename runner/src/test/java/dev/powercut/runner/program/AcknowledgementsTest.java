package dev.powercut.runner.program;

import static dev.powercut.runner.program.ProgramRuns.verdicts;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.program.Program;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.runner.engines.StartingState;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --ack}, and {@code --observe} together with {@code --check}. */
class AcknowledgementsTest {
    private static final String SAVE = "echo $n > tmp && sync tmp && mv tmp config && sync .";

    @TempDir
    Path dir;

    private PowercutResult run(String body, String check) {
        return new ProgramRuns(dir)
                .run(
                        new StartingState(ProgramRuns.OLD, null),
                        Program.of(List.of("for n in 1 2 3; do " + body + "; done"), "cat config", check, "durable")
                                .withAck("^ok"));
    }

    @Test
    void eachLineEndsAStepAndAPassNamesThoseThatChangedNothing() {
        PowercutResult result =
                run(SAVE + "; echo noise; printf o; printf 'k %s\\r\\n' $n; [ $n != 2 ] || echo ok again", null);

        assertThat(verdicts(result)).isEqualTo("pass");
        assertThat(result.untested())
                .anyMatch(line -> line.matches("1 acknowledgement that changed nothing.*step 3.*ok again.*"));
    }

    @Test
    void anAcknowledgementBeforeTheSyncOrBeforeTheWriteIsALoss() {
        assertThat(verdicts(run("echo $n > tmp && sync tmp && mv tmp config && echo ok && sync .", null)))
                .isEqualTo("lost");
        assertThat(verdicts(run("echo ok; " + SAVE, null))).isEqualTo("lost");
    }

    @Test
    void outputThatIsHeldBackIsNamedAsALikelyReason() {
        PowercutResult result = new ProgramRuns(dir)
                .run(
                        new StartingState(ProgramRuns.OLD, null),
                        Program.of(
                                        List.of("for n in 1 2; do " + SAVE + "; echo ok; done | sort"),
                                        "cat config",
                                        null,
                                        "durable")
                                .withAck("^ok"));

        assertThat(result.findings().toString()).contains("have it flush each line");
    }

    @Test
    void aCheckGoesWithTheObserver() {
        assertThat(verdicts(run(SAVE + "; echo ok", "test -s config"))).isEqualTo("pass");
        assertThat(verdicts(run(SAVE + "; echo ok", "test ! -e tmp"))).isEqualTo("damaged");
    }

    @Test
    void withNoMatchThereIsNoVerdict() {
        assertThatThrownBy(() -> run(SAVE + "; echo done; echo ok >&2", null))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining("--ack matches no line");
    }

    @Test
    void linesAreFoundHoweverTheOutputIsCut() {
        byte[] output = "\uFEFFok é\r\nno\n\nok 2\nnot ok\nok 3".getBytes(StandardCharsets.UTF_8);
        Random random = new Random(1);
        for (int round = 0; round < 200; round++) {
            List<String> found = new ArrayList<>();
            AckLines lines = new AckLines(Pattern.compile("^ok \\S$"), found::add);
            for (int from = 0, to; from < output.length; from = to) {
                to = Math.min(output.length, from + 1 + random.nextInt(6));
                lines.add(Arrays.copyOfRange(output, from, to));
            }
            lines.end();
            assertThat(found).containsExactly("ok é", "ok 2", "ok 3");
        }
    }
}
