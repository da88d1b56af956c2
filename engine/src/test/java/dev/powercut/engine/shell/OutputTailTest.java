package dev.powercut.engine.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTailTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "panic: page 7 already freed",
                "thread 'main' panicked at src/log.rs:9:5:",
                "Exception in thread \"main\" java.io.EOFException"
            })
    void theReasonForACrashOutlastsItsStackTraceHoweverItArrives(String reason) {
        byte[] output = ("starting\n".repeat(50) + reason + "\n" + "\tat a frame\n".repeat(2000)).getBytes(UTF_8);
        for (int seed = 0; seed < 16; seed++) {
            Random random = new Random(seed);
            OutputTail tail = new OutputTail();
            for (int at = 0, end; at < output.length; at = end) {
                end = Math.min(output.length, at + 1 + random.nextInt(1 << seed));
                tail.add(Arrays.copyOfRange(output, at, end));
            }
            assertThat(tail.lines()).hasSize(20).startsWith(reason, "...").endsWith("\tat a frame");
        }
    }

    @Test
    void aReasonThatIsAmongTheLastLinesStandsOnce() {
        OutputTail tail = new OutputTail();
        tail.add("starting\npanic: no log\nexit");
        assertThat(tail.lines()).containsExactly("starting", "panic: no log", "exit");
    }
}
