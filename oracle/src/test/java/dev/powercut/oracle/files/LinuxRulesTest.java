package dev.powercut.oracle.files;

import static dev.powercut.oracle.files.Profile.BTRFS;
import static dev.powercut.oracle.files.Profile.POSIX;
import static dev.powercut.oracle.files.Profile.XFS;

import dev.powercut.oracle.image.Page;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Where the columns of XFS and btrfs differ from ext4's. */
class LinuxRulesTest extends ModelFixture {
    @ParameterizedTest
    @EnumSource(names = {"XFS", "BTRFS"})
    void anFsyncOfAnotherDirectoryCommitsNothing(Profile profile) {
        Node other = files.mkdir("d");
        syncEverything();
        files.create("f");
        fsync(other);
        assertLeaves(profile, "d=", "d= f=");
    }

    @ParameterizedTest
    @EnumSource(names = {"XFS", "BTRFS"})
    void anUnsyncedFileThatIsRenamedOverANameMayBeEmpty(Profile profile) {
        durable("f", "a");
        write(files.create("t"), 0, "b");
        rename("t", "f");
        fsync(Node.ROOT);
        assertThatOutcomes(profile).contains("f=", "f=b").doesNotContain("f=a");
    }

    @Test
    void aFileGrowsOnlyWithAPageThatWasWritten() {
        Node file = durable("f", "a");
        write(file, 1, "bc");
        assertLeaves(XFS, "f=a", "f=ab", "f=a.c", "f=abc");
        assertLeaves(BTRFS, "f=a", "f=ab", "f=ab.", "f=a.c", "f=abc");
    }

    @Test
    void onBtrfsANewFilesFsyncSavesItsNameAndNoOther() {
        durable("old", "a");
        files.unlink("old");
        fsync(files.create("new"));
        assertLeaves(BTRFS, "new=", "new= old=a");
        assertLeaves(XFS, "new=");
    }

    @Test
    void onBtrfsItSavesTheFileThatHadThatName() {
        durable("log", "a");
        files.mkdir("d");
        rename("log", "d/old");
        fsync(files.create("log"));
        assertLeaves(BTRFS, "d= d/old=a log=");
    }

    @Test
    void aNameThatASyncedFileOnlyPassedThroughMayStayWithItsOldFile() {
        durable("t", "a");
        files.unlink("t");
        Node file = files.create("t");
        rename("t", "f");
        fsync(file);
        assertLeaves(BTRFS, "f=", "f= t=a");
        assertThatOutcomes(POSIX).contains("f= t=a");
    }

    @Test
    void onBtrfsADeletedFileMayComeBackWhenTheSyncedOneInItsPlaceMovesOn() {
        durable("t", "a");
        files.unlink("t");
        Node file = files.create("t");
        fsync(file);
        assertLeaves(BTRFS, "t=");
        rename("t", "f");
        fsync(file);
        assertLeaves(BTRFS, "f=", "f= t=a");
    }

    @Test
    void onBtrfsAnOverwriteSurvivesOnlyWithEarlierNamesOrItsOwnSyncOfAnyRange() {
        Node file = durable("f", "aa");
        files.create("g");
        write(file, 0, "b");
        assertLeaves(BTRFS, "f=aa", "f=aa g=", "f=ba g=");
        files.msync(file, scale, 2L * scale, files.point());
        assertLeaves(BTRFS, "f=ba", "f=ba g=");
    }

    @ParameterizedTest
    @EnumSource(names = {"BTRFS", "POSIX"})
    void aMovedFileMayKeepItsOldNameUntilItsOldDirectoryIsSynced(Profile profile) {
        Node source = files.mkdir("d");
        durable("d/f", "a");
        rename("d/f", "f");
        fsync(Node.ROOT);
        assertLeaves(profile, "d= f=a", "d= d/f=a f=a");
        fsync(source);
        assertLeaves(profile, "d= f=a");
    }

    @ParameterizedTest
    @EnumSource(names = {"XFS", "BTRFS", "POSIX"})
    void whatATruncationCutOffAPageMayShowAgainWhenTheFileGrows(Profile profile) {
        scale = Page.PAGE / 2;
        Node file = durable("f", "ab");
        files.resize(file, "truncate", scale);
        write(file, 2, "c");
        assertThatOutcomes(profile).contains("f=a.c", "f=abc");
        fsync(file);
        assertLeaves(profile, "f=a.c");
    }

    @ParameterizedTest
    @EnumSource
    void theEdgesOfAPunchedHoleAreOverwrites(Profile profile) {
        scale = Page.PAGE / 2;
        Node file = durable("f", "abcd");
        files.erase(file, scale, 4L * scale);
        fsync(files.create("g"));
        assertThatOutcomes(profile).contains("f=ab.. g=", "f=a... g=");
    }
}
