package dev.powercut.oracle.files;

import static dev.powercut.oracle.files.Profile.EXT4;
import static dev.powercut.oracle.files.Profile.POSIX;

import dev.powercut.oracle.image.Attributes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The rows of the model's table that are about names. */
class NameRulesTest extends ModelFixture {
    @Test
    void namesSurviveInOrderOnExt4AndInAnySubsetUnderPosix() {
        Node old = durable("old", "a");
        files.link(old, "link");
        files.unlink("old");
        assertLeaves(EXT4, "old=a", "link=a old=a", "link=a");
        assertLeaves(POSIX, "old=a", "link=a old=a", "link=a", "");
    }

    @ParameterizedTest
    @EnumSource
    void whatWasNeverCreatedIsNeitherRenamedNorLinked(Profile profile) {
        Node file = files.create("a");
        rename("a", "b");
        files.link(file, "c");
        assertThatOutcomes(profile).contains("", "a=", "b=", "b= c=").doesNotContain("c=", "a= b=");
    }

    @ParameterizedTest
    @EnumSource
    void aNameIsNotCreatedOverAFileWhoseRenameWasLost(Profile profile) {
        durable("log", "a");
        rename("log", "old");
        files.create("log");
        assertLeaves(profile, "log=a", "old=a", "log= old=a");
    }

    @ParameterizedTest
    @EnumSource
    void aRenameIntoALostDirectoryLosesNoFile(Profile profile) {
        durable("f", "a");
        files.mkdir("d");
        rename("f", "d/f");
        assertLeaves(profile, "f=a", "d= f=a", "d= d/f=a");
    }

    @ParameterizedTest
    @EnumSource
    void anExchangeIsAtomic(Profile profile) {
        durable("f", "a");
        durable("g", "b");
        files.rename("f", "g", true);
        assertLeaves(profile, "f=a g=b", "f=b g=a");
    }

    @Test
    void onExt4AnAppendSurvivesOnlyWithEarlierNamesButAnOverwriteAlone() {
        Node file = durable("f", "a");
        files.create("g");
        write(file, 0, "bc");
        assertThatOutcomes(EXT4).contains("f=b", "f=bc g=").doesNotContain("f=bc");
        assertThatOutcomes(POSIX).contains("f=bc");
    }

    @ParameterizedTest(name = "{1} after {0}: commits = {2}")
    @CsvSource({
        "nothing, fsync, false",
        "nothing, fdatasync, false",
        "create, fsync, true",
        "create, fdatasync, true",
        "append, fsync, true",
        "append, fdatasync, true",
        "truncate, fdatasync, true",
        "fill a hole, fdatasync, true",
        "overwrite, fsync, false",
        "overwrite, fdatasync, false",
        "rename, fsync, true",
        "rename, fdatasync, false",
        "append and commit, fsync, false"
    })
    void aSyncOfAFileMakesOtherNamesDurableOnlyThroughTheJournalOfExt4(String change, String sync, boolean commits) {
        Node file = files.create("f");
        write(file, 1, "a");
        syncEverything();
        if (change.equals("append and commit")) {
            write(file, 2, "b");
            fsync(Node.ROOT);
        }
        files.create("witness");
        switch (change) {
            case "create" -> file = files.create("g");
            case "append" -> write(file, 2, "b");
            case "truncate" -> files.resize(file, "truncate", 0);
            case "fill a hole" -> write(file, 0, "b");
            case "overwrite" -> write(file, 1, "b");
            case "rename" -> rename("f", "g");
            default -> {}
        }
        if (sync.equals("fsync")) {
            fsync(file);
        } else {
            fdatasync(file);
        }
        if (commits) {
            assertThatOutcomes(EXT4).allMatch(outcome -> outcome.contains("witness"));
        } else {
            assertThatOutcomes(EXT4).anyMatch(outcome -> !outcome.contains("witness"));
        }
        assertThatOutcomes(POSIX).anyMatch(outcome -> !outcome.contains("witness"));
    }

    @Test
    void anyDirectoryCommitsOnExt4ButUnderPosixOnlyItsOwn() {
        Node other = files.mkdir("d");
        syncEverything();
        files.create("f");
        fsync(other);
        assertLeaves(EXT4, "d= f=");
        assertLeaves(POSIX, "d=", "d= f=");
        fsync(Node.ROOT);
        assertLeaves(POSIX, "d= f=");
    }

    @ParameterizedTest
    @EnumSource
    void aMoveFromOutsideIsAtomicAndWaitsForItsNewDirectory(Profile profile) {
        durable("f", "a");
        files.create("g");
        Node file = files.createUnnamed(Node.ROOT, Attributes.of(Node.ANY_MODE));
        write(file, 0, "b");
        fsync(file);
        files.moveIn(file, "f");
        assertThatOutcomes(profile).contains("f=a g=", "f=b g=").isSubsetOf("f=a", "f=b", "f=a g=", "f=b g=");
        fsync(Node.ROOT);
        assertLeaves(profile, "f=b g=");
    }

    @Test
    void underPosixARenameBetweenDirectoriesWaitsForItsTarget() {
        Node source = files.mkdir("d");
        durable("d/f", "a");
        rename("d/f", "f");
        fsync(source);
        assertThatOutcomes(POSIX).contains("d= d/f=a", "d= f=a");
        fsync(Node.ROOT);
        assertLeaves(POSIX, "d= f=a");
    }

    @Test
    void aSyncOfAFileCommitsNoNameThatIsLaterThanItsOwnLastChange() {
        Node file = durable("f", "a");
        files.create("earlier");
        write(file, 1, "b");
        files.create("later");
        fsync(file);
        assertLeaves(EXT4, "earlier= f=ab", "earlier= f=ab later=");
    }

    @Test
    void underPosixASyncedFileGoesWithItsUnsyncedDirectory() {
        Node directory = files.mkdir("d");
        fsync(files.create("d/f"));
        fsync(directory);
        assertLeaves(EXT4, "d= d/f=");
        assertLeaves(POSIX, "", "d= d/f=");
    }

    @ParameterizedTest
    @EnumSource
    void syncMakesEveryNameDurable(Profile profile) {
        files.mkdir("d");
        files.create("d/f");
        syncEverything();
        assertLeaves(profile, "d= d/f=");
    }

    @Test
    void aFileRenamedOverAnotherHasItsFullSizeOnlyOnExt4() {
        durable("f", "a");
        write(files.create("t"), 0, "bc");
        rename("t", "f");
        fsync(Node.ROOT);
        assertLeaves(EXT4, "f=bc", "f=b.", "f=.c", "f=..");
        assertLeaves(POSIX, "f=bc", "f=b.", "f=.c", "f=..", "f=b", "f=.", "f=");
    }

    @ParameterizedTest
    @EnumSource(names = {"EXT4", "POSIX"})
    void aFileRenamedToANewNameMayBeShortOrEmpty(Profile profile) {
        write(files.create("t"), 0, "bc");
        rename("t", "f");
        fsync(Node.ROOT);
        assertLeaves(profile, "f=bc", "f=b.", "f=.c", "f=..", "f=b", "f=.", "f=");
    }
}
