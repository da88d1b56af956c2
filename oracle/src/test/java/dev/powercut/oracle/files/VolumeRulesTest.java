package dev.powercut.oracle.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.image.DirectoryImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class VolumeRulesTest {
    private final LiveFiles files = twoDisks();

    private static LiveFiles twoDisks() {
        LiveFiles setup = new LiveFiles(new FileSystemModel(path -> false));
        setup.mkdir("wal");
        return new LiveFiles(new FileSystemModel(setup.model().intactAt(1).withDisks(List.of("wal")), path -> false));
    }

    private DirectoryImage losing(Profile profile, int... calls) {
        return files.model()
                .after(new Crash(
                        profile,
                        files.point(),
                        Arrays.stream(calls).mapToObj(Loss::dropped).toList()))
                .image();
    }

    @ParameterizedTest
    @EnumSource
    void aSyncOnOneDiskSavesNothingOnAnother(Profile profile) {
        files.create("a");
        Node log = files.create("wal/b");
        files.sync(FileCall.Sync.Call.FSYNC, files.get("wal"), files.point());
        assertThat(losing(profile, 0, 1).paths()).containsExactly("wal", "wal/b");
        files.syncfs(log, files.point());
        assertThat(losing(profile, 0, 1).paths()).containsExactly("wal", "wal/b");
        files.sync(FileCall.Sync.Call.EVERYTHING, Node.ROOT, files.point());
        assertThat(losing(profile, 0, 1).paths()).containsExactly("a", "wal", "wal/b");
    }

    @ParameterizedTest
    @EnumSource(names = {"EXT4", "XFS", "BTRFS"})
    void aLostRecordTakesOnlyThoseOfItsOwnDiskWithIt(Profile profile) {
        files.create("a");
        files.create("wal/b");
        files.create("c");
        files.create("wal/d");
        assertThat(losing(profile, 0).paths()).containsExactly("wal", "wal/b", "wal/d");
        assertThat(losing(profile, 1).paths()).containsExactly("a", "c", "wal");
    }

    @Test
    void aSavedCrashKeepsItsDisks(@TempDir Path kept) throws IOException {
        files.create("wal/b");
        files.create("c");
        files.syncfs(Node.ROOT, files.point());
        Crash crash = new Crash(Profile.EXT4, 3, List.of(Loss.dropped(0)));
        new SavedCrash(files.model(), crash).write(kept.resolve("calls"), kept.resolve("start"));
        DirectoryImage left = SavedCrash.read(kept.resolve("calls"), path -> false)
                .model()
                .after(crash)
                .image();
        assertThat(left.paths()).containsExactly("c", "wal");
        assertThat(left.disks()).containsExactly("wal");
    }
}
