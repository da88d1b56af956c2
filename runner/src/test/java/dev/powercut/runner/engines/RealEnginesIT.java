package dev.powercut.runner.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.runner.testing.Library;
import dev.powercut.runner.testing.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A short form of {@code scripts/real-engines.sh}: no false alarm and no miss, through native code. */
class RealEnginesIT {
    @ParameterizedTest
    @CsvSource({
        "jdbc, SQLITE, url=jdbc:sqlite:{dir}/db?journal_mode=WAL&synchronous=FULL, 0, PASS",
        "jdbc, SQLITE, durable=true, 0, PASS",
        "jdbc, SQLITE, durable=false, 1, 'unlink(\"db-journal\")'",
        "jdbc, SQLITE, url=jdbc:sqlite:{dir}/db?synchronous=OFF, 1, 'no fsync of \"db\"'",
        "rocksdb, ROCKSDB, sync=true, 0, PASS",
        "rocksdb, ROCKSDB, sync=false, 1, '.log\" comes between it and the acknowledgement'"
    })
    void powercutAgreesWithTheEnginesOwnDocumentation(
            String engine, Library library, String setting, int status, String says, @TempDir Path dir) {
        List<String> options = List.of("--engine", engine, "--class-path", library.classPath(), "--set", setting);

        Run run = Run.jarIn(
                dir,
                "torture",
                "powercut",
                "--fs=ext4",
                "--ops=30",
                "--value-size=100-6000",
                "--states=100",
                "--jobs=1",
                "--fail-fast",
                options);

        assertThat(run.expect(status).out()).contains(says);
    }
}
