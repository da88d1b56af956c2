package dev.powercut.runner.process;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.program.CommandResult;
import dev.powercut.runner.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadOnlyCopyTest {
    @TempDir
    Path parent;

    private Path dir;

    @BeforeEach
    void makeOriginal() throws IOException {
        dir = Files.createDirectory(parent.toRealPath().resolve("a 'store'"));
        Files.writeString(dir.resolve("data"), "original");
    }

    /** Overwrites a file from inside the copy, and returns what the copy's own data then holds. */
    private static String overwrite(ReadOnlyCopy copy, Path from, Object file) {
        UserCommand command = UserCommand.of("printf changed > \"$FILE\" && cat \"$POWERCUT_DIR/data\"", copy.path())
                .with("FILE", file.toString())
                .in(from);
        CommandResult result =
                command.runOn(copy.machine(), Duration.ofMinutes(1)).result();
        assertThat(result.errors()).isEmpty();
        return result.output();
    }

    @Test
    void noWayBackReachesTheOriginal() throws IOException {
        Programs.assumeRuns("unshare -Urm true");
        Path outside = Files.writeString(parent.resolve("outside"), "original");
        Files.createSymbolicLink(dir.resolve("absolute"), dir.resolve("data"));
        Files.createSymbolicLink(dir.resolve("leaving"), Path.of("../outside"));
        Path alias = Files.createSymbolicLink(parent.resolve("alias"), dir);

        for (Object way : List.of(dir.resolve("data"), alias.resolve("data"), "data", "absolute", "leaving")) {
            try (ReadOnlyCopy copy = ReadOnlyCopy.of(alias, List.of(dir), List.of(), List.of())) {
                assertThat(overwrite(copy, dir, way)).isEqualTo(way.equals("leaving") ? "original" : "changed");
            }
            assertThat(dir.resolve("data")).hasContent("original");
            assertThat(outside).hasContent("original");
        }
    }

    @Test
    void aDirectoryThatWasMovedOrCopiedOpensWhereItWasWritten() throws IOException {
        Programs.assumeRuns("unshare -Urm true");
        Path gone = parent.toRealPath().resolve("gone/for/good");
        Path twin = Files.createDirectory(parent.toRealPath().resolve("twin"));

        for (Path former : List.of(gone, twin)) {
            Files.writeString(dir.resolve("manifest"), former + "/data");
            try (ReadOnlyCopy copy = ReadOnlyCopy.of(dir, List.of(former), List.of(), List.of())) {
                assertThat(copy.pathForDaemons()).isEqualTo(former);
                assertThat(overwrite(copy, parent, former.resolve("data"))).isEqualTo("changed");
            }
        }
        assertThat(parent.resolve("gone")).doesNotExist();
        assertThat(twin).isEmptyDirectory();
    }

    @Test
    void aDaemonIsNotGivenThePathOfTheOriginal() throws IOException {
        try (ReadOnlyCopy copy = ReadOnlyCopy.of(dir, List.of(), List.of(), List.of())) {
            Files.writeString(copy.pathForDaemons().resolve("data"), "changed");
        }
        assertThat(dir.resolve("data")).hasContent("original");
    }

    @Test
    void aPathIsFoundInContentLinksAndAttributes() throws IOException {
        PathSearch search = new PathSearch(dir, List.of("LOG*"));
        List<String> path = List.of("/some/where");
        Files.writeString(dir.resolve("LOG.1"), "/some/where");
        assertThat(search.find(path)).isNull();

        Files.writeString(dir.resolve("data"), "x".repeat((1 << 20) - 3) + "/some/where", UTF_16BE);
        assertThat(search.find(path)).contains("data");

        Files.writeString(dir.resolve("data"), "");
        Path link = Files.createSymbolicLink(dir.resolve("link"), Path.of("/some/where/else"));
        assertThat(search.find(path)).contains("link");

        Files.delete(link);
        Files.setAttribute(dir.resolve("data"), "user:home", "/some/where".getBytes(UTF_8));
        assertThat(search.find(path)).contains("data");
    }
}
