package dev.powercut.runner.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.files.Profile;
import dev.powercut.runner.kernel.KernelTest;
import dev.powercut.runner.testing.Manual;
import dev.powercut.runner.testing.Programs;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --server} under {@code torture program}. */
class ProgramServerIT {
    private static final String REDIS = "redis-server --bind 127.0.0.1 --port {port} --dir {dir} --hz 500";
    private static final String CLIENT = "redis-cli -p $POWERCUT_PORT ";

    @TempDir
    Path dir;

    private Run program(String server, Object... more) {
        return Run.jarIn(dir, "torture", "program", "--server", server, "--observe", CLIENT + "get n", List.of(more));
    }

    @Test
    void aServerThatAnswersFromItsMemoryIsCaughtAndItsFindingOpensAndIsConfirmed() throws IOException {
        Programs.assumeRuns("redis-server --version");
        Run found = program(
                        REDIS,
                        "--prepare",
                        CLIENT + "set n 40",
                        "--step",
                        CLIENT + "incr n",
                        "--fs",
                        "ext4",
                        "--states",
                        8)
                .expect(1);
        assertThat(found.out()).containsSubsequence("lost: on a crash after step 1", "- 41", "+ 40");

        assertThat(Manual.run(found.out().replaceFirst("(?s).*?open it again: +([^\n]*).*", "$1"), dir)
                        .expect(1)
                        .out())
                .contains("+ 40");
        assertThat(Run.jarIn(dir, "torture", "program", "--open", "powercut-out/finding-1", "--observe", "true")
                        .expect(2)
                        .err())
                .contains("--server", "give the same");
        KernelTest.assumeMountable(Profile.EXT4);
        assertThat(program(REDIS, "--confirm", "powercut-out/finding-1")
                        .expect(1)
                        .out())
                .contains("CONFIRMED");
    }

    @Test
    void aServerThatSavesLateIsNotHeldToWhatAnOlderCopyPrints() {
        Programs.assumeRuns("redis-server --version");
        List<String> steps = List.of("--step", CLIENT + "incr n", "--step", CLIENT + "save; " + CLIENT + "incr n");

        Run run = program(REDIS, steps, "--then", "true", "--promise", "atomic", "--fs", "ext4", "--states", 8);

        assertThat(run.expect(0).out()).contains("PASS");
    }

    @Test
    void aServerThatDoesNotServeMeansNoVerdict() {
        assertThat(program("echo cannot use {dir} {port}; exit 3", "--step", "true")
                        .expect(2)
                        .err())
                .hasLineCount(1)
                .contains("the server ends with status 3", "cannot use");
        assertThat(program("sleep 60 & : {dir} {port}", "--step", "true")
                        .expect(2)
                        .err())
                .contains("must stay in the foreground");
        assertThat(program("sleep 60; : {dir}", "--step", "true").expect(2).err())
                .contains("must hold {port}");
    }

    @Test
    void aProgramThatAsksForPersistentMemoryCannotTellThatItsDirectoryIsInMemory() {
        Programs.assumeRuns("python3 --version");
        String likeMariaDb = """
                import mmap, os
                file = os.open('log', os.O_RDWR | os.O_CREAT)
                os.ftruncate(file, 4096)
                try: mmap.mmap(file, 4096, 0x80003)
                except OSError: pass
                if not os.path.exists('/dev/shm') or os.stat('/dev/shm').st_dev != os.fstat(file).st_dev: os.sync()
                """;
        assertThat(Run.jarIn(
                                dir,
                                "torture",
                                "program",
                                "--setup",
                                ": > log",
                                "--step",
                                "python3 -c \"" + likeMariaDb + "\"")
                        .expect(0)
                        .out())
                .contains("PASS");
    }
}
