package dev.powercut.oracle.files;

import static dev.powercut.oracle.files.Profile.EXT4;
import static dev.powercut.oracle.files.Profile.POSIX;

import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.image.Page;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The rows of the model's table that are about bytes and sizes. */
class FileDataRulesTest extends ModelFixture {
    @ParameterizedTest
    @EnumSource
    void dataIsDurableAfterAnyKindOfSync(Sync.Call kind) {
        Node file = durable("f", "a");
        write(file, 0, "bc");
        files.sync(kind, kind == Sync.Call.EVERYTHING ? Node.ROOT : file, files.point());
        assertLeaves(EXT4, "f=bc");
        assertLeaves(POSIX, "f=bc");
    }

    @ParameterizedTest
    @EnumSource
    void dataIsNotDurableAfterASyncOfAnotherFileOrOfItsDirectory(Profile profile) {
        Node file = durable("f", "a");
        write(file, 0, "b");
        fsync(files.create("g"));
        fsync(Node.ROOT);
        assertLeaves(profile, "f=a g=", "f=b g=");
    }

    @ParameterizedTest
    @EnumSource(names = {"EXT4", "XFS", "POSIX"})
    void aSynchronousWriteCoversOnlyItsOwnPages(Profile profile) {
        Node file = durable("f", "aa");
        write(file, 0, "bb");
        write(file, 1, "c");
        files.syncRange(Sync.Call.FDATASYNC, file, scale, 2L * scale);
        assertLeaves(profile, "f=ac", "f=bc");
    }

    @ParameterizedTest
    @EnumSource
    void aSyncCoversOnlyWhatHadFinishedWhenItBegan(Profile profile) {
        Node file = durable("f", "aa");
        write(file, 0, "b");
        int began = files.point();
        write(file, 1, "c");
        files.sync(Sync.Call.FSYNC, file, began);
        assertLeaves(profile, "f=ba", "f=bc");
    }

    @ParameterizedTest
    @EnumSource
    void eachOverwrittenPageHoldsAnyOfItsContents(Profile profile) {
        Node file = durable("f", "aa");
        write(file, 0, "bb");
        write(file, 0, "c");
        assertLeaves(profile, "f=aa", "f=ab", "f=ba", "f=bb", "f=ca", "f=cb");
    }

    @Test
    void ext4KeepsAPageWholeAndPosixOnlyASector() {
        scale = Page.SECTOR;
        Node file = durable("f", "aa");
        write(file, 0, "bb");
        assertLeaves(EXT4, "f=aa", "f=bb");
        assertLeaves(POSIX, "f=aa", "f=ab", "f=ba", "f=bb");
    }

    @ParameterizedTest
    @EnumSource
    void aUnitNeverHoldsALaterWriteWithoutAnEarlierOne(Profile profile) {
        scale = profile.unit() / 2;
        Node file = durable("f", "aa");
        write(file, 0, "b");
        write(file, 1, "c");
        assertLeaves(profile, "f=aa", "f=ba", "f=bc");
    }

    @ParameterizedTest
    @EnumSource(names = {"EXT4", "POSIX"})
    void anAppendEndsAtAnEarlierSizeOrAUnitBoundaryAndItsGapsAreZeros(Profile profile) {
        scale = profile.unit() / 2;
        Node file = durable("f", "a");
        write(file, 1, "bb");
        assertLeaves(profile, "f=a", "f=a.", "f=ab", "f=a..", "f=a.b", "f=ab.", "f=abb");
    }

    @Test
    void anAppendWithinAPageEndsAtASectorOnlyUnderPosix() {
        scale = Page.SECTOR;
        Node file = durable("f", "a");
        write(file, 1, "bc");
        assertLeaves(EXT4, "f=a", "f=a..", "f=abc");
        assertLeaves(POSIX, "f=a", "f=a.", "f=ab", "f=a..", "f=a.c", "f=ab.", "f=abc");
    }

    @Test
    void aTruncationIsOrderedWithNamesOnlyOnExt4() {
        Node file = durable("f", "a");
        files.resize(file, "truncate", 0);
        files.create("g");
        assertLeaves(EXT4, "f=a", "f=", "f= g=");
        assertLeaves(POSIX, "f=a", "f=", "f= g=", "f=a g=");
    }

    @Test
    void underPosixAnAllocationIsDurableOnlyAfterASyncOfThatFile() {
        Node file = durable("f", "a");
        files.resize(file, "fallocate", 2L * scale);
        fsync(Node.ROOT);
        assertLeaves(EXT4, "f=a.");
        assertLeaves(POSIX, "f=a", "f=a.");
        fdatasync(file);
        assertLeaves(POSIX, "f=a.");
    }

    @Test
    void newBytesReachTheOldFileAfterALostTruncationOnlyUnderPosix() {
        Node file = durable("f", "aa");
        files.resize(file, "O_TRUNC", 0);
        write(file, 0, "b");
        assertLeaves(EXT4, "f=aa", "f=", "f=.", "f=b");
        assertLeaves(POSIX, "f=aa", "f=ba", "f=", "f=.", "f=b");
    }

    @Test
    void aLostTruncationMayStillHaveZeroedTheRestOfItsPage() {
        scale = Page.PAGE / 2;
        Node file = durable("f", "abcd");
        files.resize(file, "truncate", scale);
        assertLeaves(EXT4, "f=abcd", "f=a.cd", "f=a");
        assertLeaves(POSIX, "f=abcd", "f=a.cd", "f=a");
    }

    @Test
    void onExt4ATruncationSavesThePageThatItCutsThrough() {
        scale = Page.PAGE / 2;
        Node file = durable("f", "abcd");
        write(file, 2, "x");
        files.resize(file, "truncate", 3L * scale);
        fsync(Node.ROOT);
        assertLeaves(EXT4, "f=abx");
    }

    @Test
    void aSynchronousOverwriteMakesNoEarlierAppendOrNameDurable() {
        Node file = durable("f", "a");
        files.create("g");
        write(file, 1, "b");
        write(file, 0, "c");
        files.syncRange(Sync.Call.FDATASYNC, file, 0, scale);
        assertLeaves(EXT4, "f=c", "f=c g=", "f=c. g=", "f=cb g=");
        assertLeaves(POSIX, "f=c", "f=c.", "f=cb", "f=c g=", "f=c. g=", "f=cb g=");
    }

    @ParameterizedTest
    @EnumSource(names = {"EXT4", "POSIX"})
    void aSyncOfARangeMakesTheSizeDurableOnlyThatFar(Profile profile) {
        Node file = durable("f", "a");
        write(file, 1, "bcd");
        files.msync(file, 2L * scale, 3L * scale, files.point());
        assertLeaves(profile, "f=a.c", "f=abc", "f=a.c.", "f=abc.", "f=a.cd", "f=abcd");
    }

    @ParameterizedTest
    @EnumSource
    void aPunchedHoleMayComeBack(Profile profile) {
        Node file = durable("f", "abc");
        files.erase(file, scale, 2L * scale);
        assertLeaves(profile, "f=abc", "f=a.c");
    }

    @ParameterizedTest
    @EnumSource
    void scratchFilesAreInNoState(Profile profile) {
        durable("f.scratch", "a");
        assertLeaves(profile, "");
    }
}
