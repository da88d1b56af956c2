package dev.powercut.runner.kernel;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.files.FileCall.Write;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.files.Loss;
import dev.powercut.oracle.files.Node;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.runner.process.SystemTool;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The model against this kernel. {@code scripts/check-kernel.sh} is the long run. */
public class KernelTest {
    private static final int PROGRAMS = 20;
    private static final int PAGE = Profile.EXT4.unit();

    @TempDir
    Path temporary;

    private final LiveFiles files = new LiveFiles(new FileSystemModel(path -> path.endsWith(".scratch")));

    static List<Profile> fileSystems() {
        return Profile.REAL;
    }

    public static void assumeMountable(Profile fileSystem) throws IOException {
        assumeTrue(SystemTool.isRoot(), "skipped: it takes root to mount an image");
        assumeTrue(SystemTool.succeeds("losetup", "--find"), "skipped: there is no loop device");
        assumeTrue(SystemTool.succeeds("xfs_io", "-V"), "skipped: xfsprogs is not installed");
        assumeTrue(
                SystemTool.succeeds("mkfs." + fileSystem, "-V"), "skipped: mkfs." + fileSystem + " is not installed");
        assumeTrue(
                Files.readString(Path.of("/proc/filesystems")).contains("\t" + fileSystem + "\n"),
                "skipped: this kernel has not loaded " + fileSystem);
    }

    @ParameterizedTest
    @MethodSource("fileSystems")
    void theModelAllowsWhatRandomProgramsLeave(Profile fileSystem) throws IOException {
        assumeMountable(fileSystem);
        try (SteeredDisks disks = new SteeredDisks(fileSystem, Path.of("/dev/shm"), 0)) {
            ModelAgainstKernel check = new ModelAgainstKernel(fileSystem, disks);
            for (int seed = 1; seed <= PROGRAMS; seed++) {
                assertThat(check.run(seed, seed % 4 == 0)).isEmpty();
            }
            assertThat(check.lossy).isGreaterThan(PROGRAMS / 3);
        }
    }

    @Test
    void ext4DoesNotFlushAnAppendWithinAnAllocatedPageAtARename() throws IOException {
        assumeMountable(Profile.EXT4);
        try (SteeredDisks disks = new SteeredDisks(Profile.EXT4, Path.of("/dev/shm"), 0)) {
            assertThat(new ModelAgainstKernel(Profile.EXT4, disks).run(1919, false))
                    .isEmpty();
        }
    }

    @Test
    void theSearchFindsNoCrashThatLosesWhatWasSynced() throws IOException {
        Node file = files.create("f", Attributes.of(0600));
        files.sync(Sync.Call.EVERYTHING, Node.ROOT, files.point());
        files.write(file, 0, letters('a', 10));
        files.model().intactAt(2).writeTo(temporary.resolve("empty"));
        assertThat(new CrashSearch(files.model(), Profile.POSIX, temporary.resolve("empty")).find())
                .isPresent();
        files.sync(Sync.Call.FDATASYNC, file, files.point());
        assertThat(new CrashSearch(files.model(), Profile.POSIX, temporary.resolve("empty")).find())
                .isEmpty();
    }

    @ParameterizedTest
    @MethodSource("fileSystems")
    void theKernelIsSteeredToATornWriteAndALostName(Profile fileSystem) throws IOException {
        assumeMountable(fileSystem);
        Node file = files.create("f");
        files.create("f.scratch");
        files.write(file, 0, letters('a', 3 * PAGE));
        files.sync(Sync.Call.FSYNC, file, files.point());
        files.write(file, 0, letters('b', 3 * PAGE));
        files.rename("f", "g", false);
        files.create("h");
        List<Loss> losses =
                List.of(Loss.missing(4, (Write) files.model().calls().get(4), PAGE, 2L * PAGE), Loss.dropped(6));
        KernelCrash.Outcome outcome = steer(new Crash(fileSystem, files.point(), losses), fileSystem);
        assertThat(ModelAgainstKernel.describe(DirectoryImage.read(temporary.resolve("left"))))
                .matches(" \\d+; g \\d+ b4096 a4096 b4096");
        assertThat(outcome).isInstanceOf(KernelCrash.Reached.class);
    }

    @Test
    void twoRealDisksLoseARecordThatOneJournalWouldHaveSaved() throws IOException {
        assumeMountable(Profile.EXT4);
        files.mkdir("wal");
        files.create("wal/log");
        LiveFiles checkpoint =
                new LiveFiles(new FileSystemModel(files.model().intactAt(2).withDisks(List.of("wal")), path -> false));
        checkpoint.write(checkpoint.create("data"), 0, letters('a', 2 * PAGE));
        checkpoint.unlink("wal/log");
        checkpoint.sync(Sync.Call.FSYNC, checkpoint.get("wal"), checkpoint.point());
        Crash crash = new Crash(Profile.EXT4, checkpoint.point(), List.of(Loss.dropped(0)));

        assertThat(KernelCrash.steer(checkpoint.model(), crash, Profile.EXT4, temporary, temporary.resolve("left")))
                .isEqualTo(new KernelCrash.Reached(false));
        assertThat(DirectoryImage.read(temporary.resolve("left")).paths()).containsExactly("wal");
    }

    @Test
    void aMountIsNeitherCopiedNorEmptiedAndGoesWithTheShellsInput() throws IOException {
        assumeMountable(Profile.EXT4);
        Path precious = Files.writeString(
                Files.createDirectory(temporary.resolve("real")).resolve("f"), "a");
        Path ours = temporary.resolve("ours");
        Path mount = Files.createDirectories(ours.resolve("a b"));
        Files.createFile(ours.resolve("z"));
        try (CleanupShell shell =
                new CleanupShell("umount \"$to\"", Map.of("from", temporary + "/real", "to", mount.toString()))) {
            shell.run("mount --bind \"$from\" \"$to\"");
            assertThatThrownBy(() -> FileTrees.copy(ours, temporary.resolve("copy")))
                    .hasMessageContaining("a b: something is mounted");
            assertThatThrownBy(() -> FileTrees.delete(ours)).isInstanceOf(FileSystemException.class);
            assertThat(ours.resolve("z")).doesNotExist();
            assertThat(mount.resolve("f")).exists();
        }
        assertThat(mount).isEmptyDirectory();
        assertThat(precious).exists();
    }

    @Test
    void whatOnlyPosixAllowsIsMissedAndWhatTheKernelLeftIsHandedOver() throws IOException {
        assumeMountable(Profile.EXT4);
        files.sync(Sync.Call.FSYNC, files.create("f"), files.point());
        Crash crash = new Crash(Profile.POSIX, files.point(), List.of(Loss.dropped(0)));
        assertThat(steer(crash, Profile.EXT4)).isEqualTo(new KernelCrash.Missed("\"f\" is there", false));
        assertThat(temporary.resolve("left/f")).exists();
    }

    @Test
    void aCallThatCannotBeMadeOrLeadsOutOfTheImageIsNotTried() throws IOException {
        assumeMountable(Profile.EXT4);
        files.create("a");
        files.create("b");
        files.rename("a", "b", true);
        assertThat(steer(new Crash(Profile.EXT4, 3, List.of()), Profile.EXT4)).isInstanceOf(KernelCrash.NotTried.class);
        files.rewind(0);
        files.symlink(temporary.toString(), "out");
        files.create("out/f");
        assertThat(steer(new Crash(Profile.EXT4, 2, List.of()), Profile.EXT4)).isInstanceOf(KernelCrash.NotTried.class);
        assertThat(temporary).isEmptyDirectory();
    }

    private KernelCrash.Outcome steer(Crash crash, Profile fileSystem) throws IOException {
        return KernelCrash.steer(files.model(), crash, fileSystem, temporary, temporary.resolve("left"));
    }

    private static byte[] letters(char letter, int count) {
        return Character.toString(letter).repeat(count).getBytes(US_ASCII);
    }
}
