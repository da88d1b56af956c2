package dev.powercut.runner.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.program.Program;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.runner.engines.StartingState;
import dev.powercut.runner.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Observers that wait run side by side. The test counts them, and reads no clock. */
class WaitingObserversTest {
    @TempDir
    Path dir;

    private int mostAtOnce(int jobs) throws IOException {
        Path log = dir.resolve("overlap-" + jobs);
        String observer = "echo + >> '" + log + "'; sleep 0.5; echo - >> '" + log + "'";
        PowercutResult result = new ProgramRuns(dir, jobs, Duration.ofSeconds(60), List.of())
                .run(
                        new StartingState(ProgramRuns.OLD, null, List.of(), List.of(log.toString())),
                        Program.of(List.of(ProgramRuns.SAFE), null, observer, "durable"));
        assertThat(result.passed()).isTrue();
        int most = 0;
        int running = 0;
        for (String line : Files.readAllLines(log)) {
            running += line.equals("+") ? 1 : -1;
            most = Math.max(most, running);
        }
        return most;
    }

    @Test
    void beyondTheCoresUnlessTheUserSaysHowMany() throws IOException {
        Programs.assumeRuns("unshare --map-root-user --mount true");

        assertThat(mostAtOnce(0))
                .isGreaterThan(Math.min(63, Runtime.getRuntime().availableProcessors()));
        assertThat(mostAtOnce(2)).isEqualTo(2);
    }
}
