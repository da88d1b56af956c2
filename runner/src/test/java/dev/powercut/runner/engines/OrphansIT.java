package dev.powercut.runner.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.runner.testing.Library;
import dev.powercut.runner.testing.Run;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class OrphansIT {
    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(strings = {"powercut", "kill"})
    void neitherAProgramThatIgnoresItsInputNorItsDaemonOutlivesAKilledRunner(String command) throws Exception {
        Path pids = dir.resolve("pids");
        String program = "setsid env -i sleep 99 & printf '%s\\n' $! $$ > " + pids + ".new; mv " + pids + ".new " + pids
                + "; echo READY; exec sleep 99 #";
        ProcessBuilder builder = new ProcessBuilder(Run.jarCommand(
                "torture", command, "--engine", "exec:" + program, "--seeds", 1, "--timeout", 99, "--dir", "out"));
        Process runner = builder.directory(dir.toFile()).start();
        try {
            while (!Files.exists(pids) && runner.isAlive()) {
                Thread.sleep(10);
            }
            assertThat(Survivors.of(pids)).hasSize(2);
        } finally {
            runner.destroyForcibly();
        }

        while (!Survivors.of(pids).isEmpty()) {
            Thread.sleep(10); // Until the test's timeout, which is shorter than their sleep.
        }
    }

    @Test
    void aServerThatLeavesTheForegroundIsRefusedAndKilled() throws Exception {
        Path pid = dir.resolve("pid");
        String server = "setsid env -i sleep 99 >/dev/null 2>&1 & echo $! > " + pid + " # {dir} {port}";

        Run run = Run.jarIn(
                dir,
                "torture",
                "powercut",
                "--engine",
                "redis",
                "--class-path",
                Library.JEDIS.classPath(),
                "--server",
                server);

        assertThat(run.expect(2).err()).contains("must stay in the foreground");
        Survivors.assertNone(pid);
    }
}
