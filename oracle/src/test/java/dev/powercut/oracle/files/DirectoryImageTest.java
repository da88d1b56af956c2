package dev.powercut.oracle.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.Inode;
import dev.powercut.oracle.image.RawNames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Images and copies of real directories. */
class DirectoryImageTest {
    private static final String NOT_TEXT = "\u00ff\u00e9 \n";

    @TempDir
    Path temporary;

    private Path original;

    @BeforeEach
    void makeOneOfEverything() throws IOException {
        original = Files.createDirectory(temporary.resolve("original"));
        Path sealed = Files.createDirectory(original.resolve("sealed"));
        Path file = Files.writeString(sealed.resolve("file"), "data");
        Files.createLink(RawNames.resolve(original, NOT_TEXT), file);
        Files.createSymbolicLink(original.resolve("odd"), RawNames.path("../" + NOT_TEXT + "/./x"));
        Files.createSymbolicLink(original.resolve("slash"), RawNames.path("sealed/"));
        Files.setAttribute(file, "user:note", ByteBuffer.wrap(new byte[] {0, -1}));
        Attributes.setMode(file, 0400);
        Attributes.setMode(sealed, 01500);
    }

    @AfterEach
    void aReadOnlyDirectoryIsDeleted() throws IOException {
        FileTrees.delete(original);
        assertThat(original).doesNotExist();
    }

    @Test
    void anImageHasLinksModesAttributesAndNamesOfAnyBytes() throws IOException {
        DirectoryImage image = DirectoryImage.read(original);
        assertThat(image.paths()).containsExactly("odd", "sealed", "sealed/file", "slash", NOT_TEXT);
        Inode file = image.find("sealed/file").orElseThrow();
        assertThat(image.find(NOT_TEXT)).containsSame(file);
        assertThat(file.read(1, 4)).containsExactly('a', 't', 'a', 0);
        assertThat(file.mode()).isEqualTo(0400);
        assertThat(file.xattrs()).isEqualTo(Map.of("user.note", "\0\u00ff"));
        assertThat(image.find("sealed").map(Inode::mode)).contains(01500);
        assertThat(image.find("odd").map(Inode::target)).contains("../" + NOT_TEXT + "/./x");
        assertThat(image.find("slash").map(Inode::target)).contains("sealed/");
        assertThat(image.find("slash/file")).isEmpty();
    }

    @Test
    void aStateAndACopyKeepAllOfIt() throws IOException {
        DirectoryImage image = DirectoryImage.read(original);
        image.writeTo(temporary.resolve("state"));
        FileTrees.copy(original, temporary.resolve("copy"));
        for (String name : List.of("state", "copy")) {
            assertThat(DirectoryImage.read(temporary.resolve(name)).hash()).isEqualTo(image.hash());
            assertThat(image.differenceFrom(temporary.resolve(name), path -> false))
                    .isEmpty();
            FileTrees.delete(temporary.resolve(name));
        }
    }

    @Test
    void aDifferenceNamesTheFileAndWhatDiffers() throws IOException {
        LiveFiles files = new LiveFiles(new FileSystemModel(path -> false));
        Node file = files.create("f", Attributes.of(0600));
        files.write(file, 0, new byte[] {1, 2});
        files.setAttributes(file, new Attributes(files.mode(file), new TreeMap<>(Map.of("user.a", "\1"))));
        files.link(file, "g");
        files.symlink("f", "h");
        DirectoryImage image = files.model().intactAt(files.point());
        Path real = Files.createDirectory(temporary.resolve("real"));
        Path f = real.resolve("f");
        assertDiffers(image, real, "\"f\" is gone");
        Files.write(f, new byte[] {1, 2, 0});
        assertDiffers(image, real, "\"f\" differs from its recorded writes at byte 2");
        Attributes.setMode(Files.write(f, new byte[] {1, 2}), 0640);
        assertDiffers(image, real, "\"f\" has mode 640, but the recorded calls gave it 600");
        Attributes.setMode(f, 0600);
        assertDiffers(image, real, "\"f\" does not have the extended attributes");
        Files.setAttribute(f, "user:a", ByteBuffer.wrap(new byte[] {1}));
        Files.copy(f, real.resolve("g"), StandardCopyOption.COPY_ATTRIBUTES);
        assertDiffers(image, real, "\"g\" does not have the hard links");
        Files.delete(real.resolve("g"));
        Files.createLink(real.resolve("g"), f);
        Files.createDirectory(real.resolve("h"));
        assertDiffers(image, real, "\"h\" is not the kind of file");
        Files.delete(real.resolve("h"));
        Files.createSymbolicLink(real.resolve("h"), Path.of("g"));
        assertDiffers(image, real, "\"h\" does not point where");
        Files.createFile(real.resolve("i"));
        assertThat(image.differenceFrom(real, "h"::equals)).contains("\"i\" exists, but no recorded call created it");
        assertThat(image.differenceFrom(real, Set.of("h", "i")::contains)).isEmpty();
    }

    private static void assertDiffers(DirectoryImage image, Path real, String words) throws IOException {
        assertThat(image.differenceFrom(real, path -> false).orElseThrow()).startsWith(words);
    }

    @Test
    void aStateSharesWhatItsRecordingDidNotTouchAndKnowsWhatItDid() throws IOException {
        Files.writeString(Files.createDirectory(original.resolve("still")).resolve("file"), "s");
        Files.writeString(original.resolve("rebuilt"), "r");
        Files.writeString(original.resolve("log"), "old");
        DirectoryImage start = DirectoryImage.read(original);
        LiveFiles files = new LiveFiles(new FileSystemModel(start, "rebuilt"::equals));
        assertThat(files.model().calls()).isEmpty();
        files.write(files.get("log"), 1, new byte[] {'d'});
        files.rename("still", "moved", false);
        DirectoryImage state = files.model().intactAt(files.point());
        assertThat(state.read("log").orElseThrow()).asString().isEqualTo("odd");
        assertThat(state.find("moved/file"))
                .containsSame(start.find("still/file").orElseThrow());
        assertThat(state.changedPaths(start))
                .containsExactly("log", "moved", "moved/file", "rebuilt", "still", "still/file");
        assertThat(state.filesHolding(new byte[] {'d', 'd'})).containsExactly("log");
    }
}
