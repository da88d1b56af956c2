package dev.powercut.runner.record;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.image.ChangeWatch;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.WorkingDirectory;
import dev.powercut.oracle.random.SeededRandom;
import dev.powercut.runner.process.SystemTool;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@EnabledOnOs(OS.LINUX)
class InotifyTest {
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
            "perl -e 'truncate $ARGV[0], 1' d$0/f$0",
            "cat d$0/f$0",
            ":");

    @TempDir
    Path temporary;

    @Test
    void itNamesWhatWasOpenedForWritingOrIsStillOpenAndNotWhatWasRead() throws IOException {
        List<Path> files = new ArrayList<>();
        for (String name : List.of("read", "opened", "mapped", "left open", "missing")) {
            files.add(
                    name.equals("missing") ? temporary.resolve(name) : Files.writeString(temporary.resolve(name), "a"));
        }
        try (Inotify inotify = new Inotify(temporary)) {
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
        try (WorkingDirectory directory = new WorkingDirectory(temporary.resolve("work"), new Inotify(temporary))) {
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
