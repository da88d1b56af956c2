package dev.powercut.oracle.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.files.FileCall.Write;
import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.Bytes;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.random.SeededRandom;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SavedCrashTest {
    /** Written by version 1, of {@link #oneOfEachCall}. */
    private static final String RELEASED = """
            cG93ZXJjdXQgY2FsbHMgMQofiwgAAAAAAAD/Y2BAAXw5UAani2eQq3OIf1AkiPcfCIAUc9rh/QiKEYhZ3Dx9XCE6GBsYy7GJIjQw
            QKUZmRhL8KvkKCkqzUtOLEmFSClrpBI0WQBqgQJDMl61jEsq8JvFVlqcWqSXCFLBdHg/cYoZ8AYbYzqMYAJi9uBIXx9PP2+Q7pLE
            ovTUEpAyxiLiA54IizDjBq/tDMVAPqtvcKSfMw7/wp2PBAQY0kDa0oor85JhSphdPf1B+lndCBnGDDOm/j8EgA0rL8oExzpYCZur
            n39wgDNDLkj5s+lLS8n0PEh7hFswkOKF+oIRbiuIA9LAwYjsNQAWvgUQFwMAAA==
            """;

    @TempDir
    Path temporary;

    @Property(tries = 25, seed = "1")
    void aCrashLeavesTheSameDirectoryAfterItsFilesHaveMoved(@ForAll long seed) throws IOException {
        Path scratch = Files.createTempDirectory("saved");
        try {
            SeededRandom random = new SeededRandom(seed);
            RandomCalls.make(DirectoryImage.EMPTY, scratch.resolve("first"), random);
            FileSystemModel model =
                    RandomCalls.make(DirectoryImage.read(scratch.resolve("first")), scratch.resolve("real"), random);
            Crash crash = RandomCalls.crash(model, random);
            Path kept = Files.createDirectory(scratch.resolve("kept"));
            new SavedCrash(model, crash).write(kept.resolve("calls"), kept.resolve("start"));
            SavedCrash read =
                    SavedCrash.read(Files.move(kept, scratch.resolve("moved")).resolve("calls"), path -> false);
            assertThat(read.crash()).isEqualTo(crash);
            assertThat(read.model().after(crash).image().hash())
                    .isEqualTo(model.after(crash).image().hash());
            assertThat(read.model().after(crash).image().hashWithTimes())
                    .isEqualTo(model.after(crash).image().hashWithTimes());
        } finally {
            FileTrees.delete(scratch);
        }
    }

    private static SavedCrash oneOfEachCall() {
        LiveFiles files = new LiveFiles(new FileSystemModel(path -> false));
        Node file = files.create("f\u00ff", Attributes.of(0600));
        files.store(file, 1, new byte[] {2});
        files.resize(file, "truncate", 9000);
        files.erase(file, 4096, 8192);
        files.chmod(file, 0644);
        files.setAttributes(file, new Attributes(files.mode(file), new TreeMap<>(Map.of("user.a", "\u00ff"))));
        files.setAttributes(file, Attributes.of(files.mode(file)));
        files.symlink("target", "g");
        files.rename("f\u00ff", "g", false);
        files.msync(file, 0, 4096, 2);
        files.failedSync(Sync.Call.FSYNC, file, 3, 0, Long.MAX_VALUE, "EIO");
        files.failed("write", "g", "ENOSPC");
        files.mark("\u65e5");
        files.unlink("g");
        Loss torn = Loss.missing(1, (Write) files.model().calls().get(1), 1, 2);
        return new SavedCrash(files.model(), new Crash(Profile.XFS, 13, List.of(torn, Loss.dropped(8))));
    }

    @Test
    void everyKindOfCallReadsBackFromThisVersionAndFromTheFirst() throws IOException {
        SavedCrash saved = oneOfEachCall();
        saved.write(temporary.resolve("new"), temporary.resolve("start"));
        assertThat(temporary.resolve("start")).doesNotExist();
        Files.write(temporary.resolve("old"), Base64.getMimeDecoder().decode(RELEASED));
        for (String name : List.of("new", "old")) {
            SavedCrash read = SavedCrash.read(temporary.resolve(name), path -> false);
            assertThat(read.crash()).isEqualTo(saved.crash());
            assertThat(read.model().calls())
                    .usingRecursiveComparison()
                    .withEqualsForType((one, other) -> Arrays.equals(one.toArray(), other.toArray()), Bytes.class)
                    .isEqualTo(saved.model().calls());
        }
    }

    @Test
    void aFileThatIsCutShortOrChangedIsRefused() throws IOException {
        Path file = temporary.resolve("calls");
        oneOfEachCall().write(file, temporary.resolve("start"));
        byte[] bytes = Files.readAllBytes(file);
        for (int length = 0; length < bytes.length; length++) {
            assertRefused(Files.write(file, Arrays.copyOf(bytes, length)), file.toString());
        }
        bytes[bytes.length / 2] ^= -1;
        assertRefused(Files.write(file, bytes), "");
        assertRefused(Files.writeString(file, "powercut calls 3\n"), "is from a later Powercut");
    }

    @Test
    void aStartingImageThatHasChangedIsRefused() throws IOException {
        Files.writeString(Files.createDirectory(temporary.resolve("real")).resolve("f"), "a");
        FileSystemModel model = new FileSystemModel(DirectoryImage.read(temporary.resolve("real")), path -> false);
        SavedCrash saved = new SavedCrash(model, new Crash(Profile.EXT4, 0, List.of()));
        saved.write(temporary.resolve("calls"), temporary.resolve("start"));
        Files.writeString(temporary.resolve("start/f"), "b");
        assertRefused(temporary.resolve("calls"), "is no longer the starting image");
        assertThatThrownBy(() -> saved.write(temporary.resolve("more"), temporary.resolve("start")))
                .hasMessageEndingWith("holds another starting image");
    }

    private static void assertRefused(Path file, String words) {
        assertThatThrownBy(() -> SavedCrash.read(file, path -> false))
                .isInstanceOf(IOException.class)
                .hasMessageContaining(words);
    }
}
