package dev.powercut.runner.crash;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.files.Node;
import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.ChangeWatch;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.NativeFiles;
import dev.powercut.oracle.image.WorkingDirectory;
import dev.powercut.oracle.random.SeededRandom;
import dev.powercut.runner.process.SystemTool;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class SupervisedFilesTest {
    private static final int FILES = 120;
    private static final List<String> MEDDLING = List.of(
            "echo x >> d$0/f$0",
            "chmod 400 d$0/f$0",
            "chmod 500 d$0",
            "rm d$0/f$0",
            "rm -r d$0; mkdir d$0; echo other > d$0/f$0",
            "mv d$0 gone; mkdir d$0; echo other > d$0/f$0",
            "mv d$0/f$0 d$0/f10$0",
            "mkdir -p d$0/new/deep",
            "ln d$0/f$0 ../outside; echo x >> ../outside; rm ../outside",
            "truncate -s 1 d$0/f$0",
            "cat d$0/f$0",
            ":");

    @TempDir
    Path temporary;

    @BeforeAll
    static void install() {
        SupervisedFiles.install();
    }

    @Test
    void aSparseFileKeepsItsHolesInACopyAndInEachState() throws IOException {
        long size = 8L << 30;
        Path from = Files.createDirectory(temporary.resolve("from"));
        try (RandomAccessFile file = new RandomAccessFile(from.resolve("f").toFile(), "rw")) {
            file.setLength(size);
            file.seek(5L << 30);
            file.write('a');
        }
        FileTrees.copy(from, temporary.resolve("start"));
        LiveFiles files =
                new LiveFiles(new FileSystemModel(DirectoryImage.read(temporary.resolve("start")), path -> false));
        files.write(files.get("f"), 1 << 20, new byte[] {'b'});
        DirectoryImage image = files.model().intactAt(files.point());
        image.writeTo(temporary.resolve("state"));

        assertThat(NativeFiles.current().extentsOf(temporary.resolve("start/f")))
                .containsExactly(NativeFiles.current().extentsOf(from.resolve("f")));
        assertThat(NativeFiles.current().extentsOf(temporary.resolve("state/f")))
                .hasSize(4)
                .contains(1L << 20, 5L << 30);
        assertThat(temporary.resolve("state/f")).hasSize(size);
        assertThat(image.differenceFrom(temporary.resolve("state"), path -> false))
                .isEmpty();
        assertThat(image.differenceFrom(from, path -> false))
                .contains("\"f\" differs from its recorded writes at byte 1048576");
    }

    @Test
    void aLinksTargetComesBackByteForByte() throws IOException {
        LiveFiles files = new LiveFiles(new FileSystemModel(path -> false));
        files.symlink("a//b/", "l");
        files.model().intactAt(files.point()).writeTo(temporary.resolve("state"));
        assertThat(Files.readSymbolicLink(temporary.resolve("state/l"))).hasToString("a//b/");
    }

    @Test
    void aStateHasTheAclsOfItsImageAndInheritsNoOthers() throws IOException {
        // u::rwx,u:1001:r--,g::r--,m::r--,o::---
        String acl = new String(
                HexFormat.of()
                        .parseHex(
                                "0200000001000700ffffffff02000400e903000004000400ffffffff10000400ffffffff20000000ffffffff"),
                StandardCharsets.ISO_8859_1);
        Map<String, String> access = Map.of("system.posix_acl_access", acl);
        LiveFiles files = new LiveFiles(new FileSystemModel(path -> false));
        files.mkdir("d", new Attributes(0755, new TreeMap<>(Map.of("system.posix_acl_default", acl))));
        Node file = files.create("d/f", Attributes.of(0600));
        files.setAttributes(file, new Attributes(0740, new TreeMap<>(access)));
        assertThat(files.point()).as("the mode changes with the ACL").isEqualTo(3);

        try (WorkingDirectory directory = new WorkingDirectory(temporary.resolve("work"))) {
            for (int point : List.of(1, 3, 2, 3)) {
                DirectoryImage image = files.model().intactAt(point);
                directory.become(image);
                assertThat(DirectoryImage.read(directory.path())
                                .find("d")
                                .orElseThrow()
                                .hash())
                        .isEqualTo(image.find("d").orElseThrow().hash());
            }
            assertThat(NativeFiles.current().aclsOf(directory.path().resolve("d/f")))
                    .isEqualTo(access);
        }
    }

    @Test
    void itNamesWhatWasOpenedForWritingOrIsStillOpenAndNotWhatWasRead() throws IOException {
        List<Path> files = new ArrayList<>();
        for (String name : List.of("read", "opened", "mapped", "left open", "missing")) {
            files.add(
                    name.equals("missing") ? temporary.resolve(name) : Files.writeString(temporary.resolve(name), "a"));
        }
        try (ChangeWatch inotify = NativeFiles.current().newWatch()) {
            int[] keys = inotify.watch(files);
            assertThat(keys[4]).isEqualTo(ChangeWatch.UNWATCHED);
            Files.readString(files.get(0));
            FileChannel.open(files.get(1), WRITE).close();
            ByteBuffer mapping;
            try (FileChannel file = FileChannel.open(files.get(2), READ, WRITE)) {
                mapping = file.map(FileChannel.MapMode.READ_WRITE, 0, 1);
            }
            try (FileChannel open = FileChannel.open(files.get(3))) {
                assertThat(inotify.touched().orElseThrow()).containsExactlyInAnyOrder(keys[1], keys[2], keys[3]);
            }
            assertThat(mapping.get(0)).isEqualTo((byte) 'a');
        }
    }

    @Test
    void aWatchedDirectoryBecomesEachStateWhateverAProgramDid() throws IOException {
        Path start = Files.createDirectory(temporary.resolve("start"));
        for (int i = 0; i < FILES; i++) {
            Files.writeString(
                    Files.createDirectories(start.resolve("d" + i % 4)).resolve("f" + i), "file " + i);
        }
        LiveFiles files = new LiveFiles(new FileSystemModel(DirectoryImage.read(start), path -> false));
        files.write(files.get("d0/f0"), 0, new byte[] {1});
        files.rename("d1/f1", "d2/f2", false);
        files.rename("d3", "d1/moved", false);
        files.link(files.get("d0/f0"), "linked");
        files.unlink("linked");
        files.chmod(files.get("d2"), 0700);
        SeededRandom random = new SeededRandom(1);
        try (WorkingDirectory directory = new WorkingDirectory(temporary.resolve("work"))) {
            for (int round = 0; round < 120; round++) {
                DirectoryImage image = files.model().intactAt(random.between(0, files.point()));
                directory.become(image);
                assertThat(image.differenceFrom(directory.path(), path -> false))
                        .as("round %d", round)
                        .isEmpty();
                String meddling = MEDDLING.get(random.below(MEDDLING.size()));
                SystemTool.succeeds(
                        "sh",
                        "-c",
                        "cd \"$1\" && { " + meddling + "; }",
                        "" + random.below(4),
                        directory.path().toString());
            }
        }
    }
}
