package dev.powercut.oracle.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.Inode;
import dev.powercut.oracle.image.WorkingDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TimeRulesTest extends ModelFixture {
    private long timeOf(String path, Profile profile, Loss... losses) {
        return files.model()
                .after(new Crash(profile, files.point(), List.of(losses)))
                .image()
                .find(path)
                .orElseThrow()
                .modified;
    }

    @ParameterizedTest
    @EnumSource
    void aTimeThatWasSetCanBeLostUntilAnFsync(Profile profile) {
        files.clock(10);
        Node file = durable("f", "a");
        int touch = files.point();
        files.touch(file, 5);
        assertThat(timeOf("f", profile)).isEqualTo(5);
        assertThat(timeOf("f", profile, Loss.dropped(touch))).isEqualTo(10);
        fsync(file);
        assertThat(timeOf("f", profile, Loss.dropped(touch))).isEqualTo(5);
    }

    @Test
    void anOverwriteAndItsTimeCanEachSurviveWithoutTheOther() {
        files.clock(10);
        Node file = durable("f", "a");
        int create = files.point();
        files.clock(20);
        files.create("earlier");
        write(file, 0, "b");
        assertThat(timeOf("f", Profile.EXT4, Loss.dropped(create + 1))).isEqualTo(10);
        assertThat(timeOf("f", Profile.EXT4, Loss.dropped(create))).isEqualTo(10);
        assertThat(timeOf("", Profile.EXT4, Loss.dropped(create))).isEqualTo(10);
        files.create("later");
        assertThat(timeOf("f", Profile.EXT4, Loss.dropped(create + 1))).isEqualTo(20);
        fsync(file);
        assertThat(timeOf("f", Profile.EXT4, Loss.dropped(create))).isEqualTo(20);
    }

    @Test
    void anFdatasyncOfAnOverwriteDoesNotSaveItsTime() {
        files.clock(10);
        durable("f", "a");
        LiveFiles later = new LiveFiles(new FileSystemModel(files.model().intactAt(files.point()), path -> false));
        later.write(later.get("f"), 0, new byte[] {'b'});
        later.sync(FileCall.Sync.Call.FDATASYNC, later.get("f"), later.point());
        Inode left = later.model()
                .after(new Crash(Profile.EXT4, later.point(), List.of(Loss.dropped(0))))
                .image()
                .find("f")
                .orElseThrow();
        assertThat(left.read(0, 1)).containsExactly('b');
        assertThat(left.modified).isEqualTo(10);
    }

    @Test
    void statesThatDifferOnlyInATimeAreTwo() {
        Node file = durable("f", "a");
        DirectoryImage before = files.model().intactAt(files.point());
        write(file, 0, "a");
        DirectoryImage after = files.model().intactAt(files.point());
        assertThat(after.hash()).isEqualTo(before.hash());
        assertThat(after.hashWithTimes()).isNotEqualTo(before.hashWithTimes());
    }

    @Test
    void aRestartComesMinutesLaterButLeavesOldTimesAlone(@TempDir Path temporary) throws IOException {
        Node old = files.create("old");
        files.touch(old, 1_000_000_000_123_456_789L);
        files.mkdir("lock");
        files.symlink("123", "link");
        files.touch(old, 1_100_000_000_123_456_789L);
        try (WorkingDirectory directory = new WorkingDirectory(temporary.resolve("work"))) {
            directory.become(files.model().intactAt(2));
            directory.become(files.model().intactAt(files.point()));
            assertThat(Files.getLastModifiedTime(directory.path().resolve("old"))
                            .to(TimeUnit.NANOSECONDS))
                    .isEqualTo(1_100_000_000_123_456_789L);
            for (String name : List.of("lock", "link", "")) {
                assertThat(Files.getLastModifiedTime(directory.path().resolve(name), LinkOption.NOFOLLOW_LINKS)
                                .toInstant())
                        .isBefore(Instant.now().minusSeconds(9 * 60));
            }
        }
    }
}
