package dev.powercut.runner.engines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.oracle.CannotRunException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StartingStateTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    @TempDir
    Path temp;

    private Path dir;
    private Path original;

    @BeforeEach
    void makeDirectories() throws IOException {
        dir = Files.createDirectory(temp.resolve("it's a \"$dir\" \\"));
        original = Files.createDirectory(temp.resolve("original"));
        Files.writeString(original.resolve("file"), "old\n");
    }

    @Test
    void theSetupRunsOnACopyWithTheDirectoryQuotedWhereverItStands() throws IOException {
        Files.createSymbolicLink(original.resolve("link"), Path.of("file"));
        String setup =
                "cat; dir=link; echo 1 >> ${dir}; echo 2 >> {dir}/file; echo 3 >> \"{dir}/file\"; echo \\' >> '{dir}/file'";

        new StartingState(setup, original).makeIn(dir, TIMEOUT);

        assertThat(dir.resolve("file")).hasContent("old\n1\n2\n3\n'");
        assertThat(original.resolve("file")).hasContent("old");
    }

    @ParameterizedTest
    @ValueSource(strings = {"original/file", "original/not-yet", "."})
    void aLinkBackToTheOriginalIsRefusedBeforeAnythingWritesThroughIt(String target) throws IOException {
        Files.createSymbolicLink(original.resolve("link"), temp.resolve(target));

        assertThatThrownBy(() -> new StartingState("echo new > link", original).makeIn(dir, TIMEOUT))
                .hasMessageContaining("the link link would lead from the copy back");
        assertThat(original.resolve("file")).hasContent("old");
    }

    @Test
    void aLinkThatLeadsOutIsRefusedUnlessItIsADiskWhichIsThenCopied() throws IOException {
        Path log = Files.writeString(
                Files.createDirectory(temp.resolve("elsewhere")).resolve("log"), "precious");
        Files.createSymbolicLink(original.resolve("wal"), Path.of("../elsewhere"));
        Path refused = Files.createDirectory(temp.resolve("refused"));
        assertThatThrownBy(() -> new StartingState("rm wal/log", original).makeIn(refused, TIMEOUT))
                .hasMessageContaining("give --disk wal");

        new StartingState(
                        "mv wal/log wal/old && touch new/disk/f",
                        original,
                        List.of(Path.of("wal/"), Path.of("new/disk")),
                        List.of())
                .makeIn(dir, TIMEOUT);
        assertThat(dir.resolve("wal/old")).hasContent("precious");
        assertThat(log).hasContent("precious");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".", "/mnt", "a/../../b"})
    void aDiskLiesWithinTheDirectory(String name) {
        assertThatThrownBy(() -> new StartingState(null, null, List.of(Path.of(name)), List.of()))
                .hasMessageContaining("subdirectory");
    }

    @Test
    void aDirectoryThatHoldsItsOwnPathIsRefused() throws IOException {
        Files.writeString(original.resolve("config"), "data = " + original + "/file");

        assertThatThrownBy(() -> new StartingState(null, original).makeIn(dir, TIMEOUT))
                .hasMessageContaining("its config holds that path");
    }

    @Test
    void aCopyIntoTheOriginalIsRefused() {
        assertThatThrownBy(() -> new StartingState(null, temp).makeIn(dir, TIMEOUT))
                .hasMessageContaining("where its copy would go");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            echo $$ > pid; echo no room >&2; exit 4                    | --setup ended with status 4: no room
            echo $$ > pid; sleep 99 & echo $! >> pid; wait             | --setup did not end within 1 s
            setsid env -i sleep 99 >/dev/null 2>&1 & echo $! > pid     | sleep running
            """)
    void aSetupThatGoesWrongSaysHowAndLeavesNoProcess(String setup, String says) throws IOException {
        assertThatThrownBy(() -> new StartingState(setup, null).makeIn(dir, Duration.ofSeconds(1)))
                .isInstanceOf(CannotRunException.class)
                .hasMessageContaining(says);
        Survivors.assertNone(dir.resolve("pid"));
    }
}
