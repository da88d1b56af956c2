package dev.powercut.runner.engines;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Scannable;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.runner.testing.GivenEngine;
import dev.powercut.runner.testing.KeepsContextLoader;
import dev.powercut.runner.testing.Library;
import dev.powercut.runner.testing.Project;
import dev.powercut.worker.load.EngineFactory;
import dev.powercut.worker.load.EngineSpec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdaptersTest extends KeepsContextLoader {
    private static final byte[] KEPT = "kept".getBytes(US_ASCII);

    @TempDir
    Path temp;

    @ParameterizedTest
    @CsvSource({
        "rocksdb,ROCKSDB", "mvstore,H2", "lucene,LUCENE", "lmdb,LMDB", "forge,H2",
        "jdbc,SQLITE", "jdbc,H2", "jdbc,DERBY", "jdbc,HSQLDB", "jdbc,DUCKDB"
    })
    void keepsChangesInItsDirectoryAndNowhereElse(String name, Library library) throws Exception {
        EngineFactory factory = EngineFactory.of(spec(name, library, Map.of()));
        Path dir = Files.createDirectory(temp.resolve("with space"));
        Map<String, byte[]> due;
        try (KeyValueEngine engine = factory.open(dir)) {
            due = Exercise.all(engine);
        }

        try (KeyValueEngine engine = factory.open(Files.move(dir, temp.resolve("moved")))) {
            Exercise.assertHolds(engine, due);
        }
        try (KeyValueEngine engine = factory.open(Files.createDirectory(dir))) {
            Exercise.assertHolds(engine, Map.of()); // A path is reused for other contents.
        }
    }

    /** The first release kept all keys in one table, or in one column family. */
    @ParameterizedTest
    @CsvSource({"rocksdb,ROCKSDB", "jdbc,SQLITE"})
    void aDirectoryOfTheFirstReleaseOpensWholeAndTakesWrites(String name, Library library) throws Exception {
        FileTrees.copy(Project.testClasses().resolve("released/adapters/" + name), temp);
        EngineFactory factory = EngineFactory.of(spec(name, library, Map.of()));

        try (KeyValueEngine engine = factory.open(temp)) {
            for (byte key = 'a'; key <= 'p'; key++) {
                assertThat(engine.get(new byte[] {key})).containsExactly(key);
                engine.put(new byte[] {key}, KEPT);
                assertThat(engine.get(new byte[] {key})).isEqualTo(KEPT);
                engine.delete(new byte[] {key});
            }
            Exercise.assertHolds(engine, Map.of());
        }
    }

    @Test
    void anHsqldbThatWasCreatedWithAWriteDelayLosesIt() throws Exception {
        EngineFactory.of(spec("jdbc", Library.HSQLDB, Map.of("durable", "false")))
                .open(temp)
                .close();
        assertThat(temp.resolve("db.script")).content().contains("SET FILES WRITE DELAY 500 MILLIS");

        EngineFactory.of(spec("jdbc", Library.HSQLDB, Map.of())).open(temp).close();
        assertThat(temp.resolve("db.script")).content().contains("SET FILES WRITE DELAY 0");
    }

    @Test
    void aScanFindsThatTheTwoTablesDisagree() throws Exception {
        try (KeyValueEngine engine =
                EngineFactory.of(spec("jdbc", Library.SQLITE, Map.of())).open(temp)) {
            engine.put(KEPT, KEPT);
        }

        Map<String, String> damage = Map.of("init", "DELETE FROM kv_sums");
        try (KeyValueEngine engine =
                EngineFactory.of(spec("jdbc", Library.SQLITE, damage)).open(temp)) {
            assertThatThrownBy(() -> ((Scannable) engine).scan((key, value) -> {}))
                    .hasMessageContaining("the table kv_sums disagrees with the table kv");
        }
    }

    @Test
    void aRocksDbOptionReachesTheDatabaseOrItsFamilies() throws Exception {
        Map<String, String> settings = Map.of("avoid_flush_during_recovery", "true", "max_write_buffer_number", "7");

        EngineFactory.of(spec("rocksdb", Library.ROCKSDB, settings)).open(temp).close();

        try (Stream<Path> files = Files.list(temp)) {
            assertThat(files.filter(file -> file.getFileName().toString().startsWith("OPTIONS")))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file)
                            .content()
                            .contains("avoid_flush_during_recovery=true", "max_write_buffer_number=7"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "rocksdb, ROCKSDB, synch, false, unknown setting 'synch'",
        "rocksdb, ROCKSDB, sync, no, must be true or false",
        "rocksdb, ROCKSDB, write-buffer-size, 1, must be from 65536",
        "rocksdb, ROCKSDB, write-buffer-size, 1M, must be a whole number",
        "rocksdb, ROCKSDB, compression, zip, or a wrong value",
        "redis, JEDIS, password, x, needs --server",
        "lucene, LUCENE, sync, true, takes none",
        "jdbc, SQLITE, url, jdbc:sqlite:db, must hold {dir}",
        "jdbc, SQLITE, url, jdbc:h2:{dir}/db, needs com.h2database:h2 on --class-path",
        "rocksdb, H2, sync, true, needs org.rocksdb:rocksdbjni on --class-path",
        "jdbc, LUCENE, durable, true, org.xerial:sqlite-jdbc"
    })
    void aWrongSettingOrMissingLibraryIsAWrongCall(
            String name, Library library, String setting, String value, String message) {
        assertThatThrownBy(() -> EngineFactory.of(spec(name, library, Map.of(setting, value)))
                        .open(temp))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining(message);
    }

    @Test
    void theIdentityTellsDatabasesApartButNotTheirOptions() {
        EngineSpec plain = spec("jdbc", Library.SQLITE, Map.of());
        EngineSpec tuned = spec("jdbc", Library.SQLITE, Map.of("url", "jdbc:sqlite:{dir}/db?journal_mode=WAL"));
        EngineSpec other = spec("jdbc", Library.H2, Map.of());

        assertThat(plain.identity()).isEqualTo(tuned.identity()).isNotEqualTo(other.identity());
        assertThat(plain.scratch()).containsExactly("*-shm");
        assertThat(other.scratch()).isEmpty();
    }

    private static EngineSpec spec(String name, Library library, Map<String, String> settings) {
        return GivenEngine.of(name, library.classPath(), settings).spec();
    }
}
