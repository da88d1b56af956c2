package dev.powercut.runner.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Scannable;
import dev.powercut.engine.api.Syncable;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.runner.testing.GivenEngine;
import dev.powercut.runner.testing.KeepsContextLoader;
import dev.powercut.runner.testing.Manual;
import dev.powercut.runner.testing.Programs;
import dev.powercut.worker.load.EngineFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ExecEngineTest extends KeepsContextLoader {
    private static final byte[] KEY = {'k'};

    @TempDir
    Path temp;

    @Test
    void speaksTheProtocolAndPassesTheDirectoryAsOneArgument() throws Exception {
        Path dir = Files.createDirectory(temp.resolve("a $b 'c'"));
        String program = """
                echo READY
                while read -r line; do
                  echo "$line" >> "$1/requests"
                  case $line in 'GET aw==') echo VALUE AP8= ;; GET*) echo ABSENT ;; *) printf 'OK\\r\\n' ;; esac
                done
                echo closed >> "$1/requests"
                """;

        try (KeyValueEngine engine = script(program).open(dir)) {
            engine.put(KEY, new byte[] {0, -1});
            assertThat(engine.get(KEY)).containsExactly(0, -1);
            assertThat(engine.get(new byte[] {'x'})).isNull();
            engine.delete(KEY);
        }

        assertThat(Files.readAllLines(dir.resolve("requests")))
                .containsExactly("PUT aw== AP8=", "GET aw==", "GET eA==", "DEL aw==", "closed");
    }

    @Test
    void otherOutputNeitherGarblesNorBlocks() throws Exception {
        String program = "echo starting; seq 50000 >&2; echo READY; read x; echo OKAY; echo ABSENT; cat; seq 50000";

        try (KeyValueEngine engine = script(program).open(temp)) {
            assertThat(engine.get(KEY)).isNull();
        }
    }

    @Test
    void anErrorAWrongReplyAndADeathAreFailuresOfTheEngine() throws Exception {
        KeyValueEngine engine = script(
                        "echo READY; read x; echo ERROR bad block; read x; echo OK; read x; echo oops >&2; exit 3")
                .open(temp);

        assertThatThrownBy(() -> engine.get(KEY)).hasMessage("ERROR bad block");
        assertThatThrownBy(() -> engine.get(KEY)).hasMessage("expected the reply VALUE, not OK");
        assertThatThrownBy(() -> engine.delete(KEY)).hasMessage("the program ended with status 3: oops");
        assertThatThrownBy(engine::close).isInstanceOf(IOException.class);
    }

    @Test
    void aFailedRecoveryIsTheEnginesButAMissingProgramIsAWrongCall() throws Exception {
        EngineFactory failing = script("echo ERROR no superblock; cat");

        assertThatThrownBy(() -> failing.open(temp))
                .isInstanceOf(IOException.class)
                .hasMessage("ERROR no superblock");
        assertThatThrownBy(() -> factory(temp + "/missing").open(temp))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining("status 127");
    }

    @Test
    void anEngineHasJustTheInterfacesThatItsProgramNames() throws Exception {
        try (KeyValueEngine bare = script("echo READY to go; echo READY; cat").open(temp);
                KeyValueEngine rich =
                        script("echo READY +unsynced +unordered +scan; cat").open(temp)) {
            assertThat(bare.getClass().getInterfaces()).containsExactly(KeyValueEngine.class);
            assertThat(rich.getClass().getInterfaces())
                    .containsExactlyInAnyOrder(KeyValueEngine.class, Syncable.class, Scannable.class);
            assertThat(((Syncable) rich).keepsOrder()).isFalse();
        }
        assertThatThrownBy(() -> script("echo READY +bacth; cat").open(temp))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining("unknown word '+bacth'");
    }

    @Test
    void aPlainCommandIsAChildOfThisJvm() throws Exception {
        script("echo $PPID > \"$1/parent\"; echo READY; cat").open(temp).close();

        assertThat(temp.resolve("parent"))
                .hasContent(String.valueOf(ProcessHandle.current().pid()));
    }

    @Test
    void taggedRequestsMayBeAnsweredInAnyOrder() throws Exception {
        String program = """
                echo READY +tags
                read -r tag1 _ key1; read -r tag2 _ key2
                echo "$tag2 VALUE $key2"; echo "$tag1 VALUE $key1"
                read -r _; echo OK; cat
                """;
        KeyValueEngine engine = script(program).open(temp);
        FutureTask<byte[]> other = new FutureTask<>(() -> engine.get(new byte[] {'x'}));
        new Thread(other).start();

        assertThat(engine.get(KEY)).isEqualTo(KEY);
        assertThat(other.get()).containsExactly('x');
        assertThatThrownBy(() -> engine.delete(KEY)).hasMessage("the reply OK has no tag");
    }

    @Test
    void oneProcessOpensManyDirectoriesUntilAnOpenFails() throws Exception {
        EngineFactory factory = script("""
                echo $$ >> "$1/starts"; echo READY +reopen
                read -r _; echo OK; read -r _; echo READY
                read -r _; echo OK; read -r _; echo ERROR torn; cat
                """);

        factory.open(temp).close();
        factory.open(temp).close();
        assertThatThrownBy(() -> factory.open(temp)).hasMessage("ERROR torn");
        factory.open(temp).close();

        assertThat(Files.readAllLines(temp.resolve("starts"))).hasSize(2);
    }

    @Test
    void theManualsProgramDoesAllThatItOffers() throws Exception {
        Programs.assumeRuns("python3 -c 'import sqlite3'");
        Path source = Files.writeString(temp.resolve("engine.py"), Manual.example("engine.py"));
        EngineFactory factory = factory("python3 " + source);
        Map<String, byte[]> due;

        try (KeyValueEngine engine = factory.open(temp)) {
            due = Exercise.all(engine);
        }

        try (KeyValueEngine engine = factory.open(Files.createDirectory(temp.resolve("an 'other'")))) {
            Exercise.assertHolds(engine, Map.of());
        }
        try (KeyValueEngine engine = factory.open(temp)) {
            Exercise.assertHolds(engine, due);
        }
    }

    private EngineFactory script(String program) throws IOException {
        return factory("sh '" + Files.writeString(temp.resolve("engine.sh"), program) + "'");
    }

    private static EngineFactory factory(String command) {
        return EngineFactory.of(GivenEngine.of("exec:" + command, "", Map.of()).spec());
    }
}
