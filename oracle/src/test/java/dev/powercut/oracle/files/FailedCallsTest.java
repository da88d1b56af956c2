package dev.powercut.oracle.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.files.FileCall.Sync;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Calls that return an error, and calls that a kill ends. */
class FailedCallsTest extends ModelFixture {
    @ParameterizedTest
    @EnumSource
    void afterAFailedSyncOnlyPagesThatAreWrittenAgainBecomeDurable(Profile profile) {
        Node file = durable("f", "aa");
        write(file, 0, "bb");
        failSync(file);
        fsync(file);
        syncEverything();
        assertThat(files.read(file, 0, 1)).containsExactly('b');
        assertLeaves(profile, "f=aa", "f=ab", "f=ba", "f=bb");
        files.write(file, 2L * scale - 1, new byte[] {'c'});
        fsync(file);
        assertLeaves(profile, "f=ab", "f=bb");
    }

    @ParameterizedTest
    @EnumSource(names = {"EXT4", "POSIX"})
    void anAppendWhoseSyncFailedLeavesAHoleBeforeTheNext(Profile profile) {
        Node file = durable("f", "a");
        write(file, 1, "b");
        failSync(file);
        fsync(file);
        assertLeaves(profile, "f=a", "f=a.", "f=ab");
        write(file, 2, "c");
        fsync(file);
        assertLeaves(profile, "f=a.c", "f=abc");
    }

    @ParameterizedTest
    @EnumSource
    void aFailedCallIsInTheTimelineAndChangesNothing(Profile profile) {
        Node file = durable("f", "a");
        files.failed("rename", "f", "EIO");
        failSync(file);
        assertThat(lastCalls(2)).containsExactly("rename(\"f\") = EIO", "fsync(\"f\") = EIO");
        assertLeaves(profile, "f=a");
    }

    @ParameterizedTest
    @CsvSource({"false, f=abc", "true, f=ab"})
    void aKillNeverPartsASynchronousWriteFromItsSync(boolean withinWrite, String left) {
        Node file = durable("f", "a");
        int call = files.point();
        write(file, 1, "bc");
        files.syncRange(Sync.Call.FDATASYNC, file, scale, 3L * scale);
        files.unlink("f");
        files.killAt(call, withinWrite);
        assertLeaves(Profile.POSIX, left);
    }

    @Test
    void aKillPartsStoresFromTheirMsyncButNotFromEachOther() {
        Node file = durable("f", "aa");
        int call = files.point();
        files.store(file, 4000, new byte[200]);
        files.store(file, 0, new byte[1]);
        files.msync(file, 0, 8192, files.point());
        assertThat(lastCalls(1)).containsExactly("msync(\"f\", 8192 bytes at 0)");
        files.killAt(call, true);
        assertThat(lastCalls(2))
                .containsExactly("mapped store(\"f\", 200 bytes at 4000)", "mapped store(\"f\", 1 bytes at 0)");
    }

    private void failSync(Node file) {
        files.failedSync(Sync.Call.FSYNC, file, files.point(), 0, Long.MAX_VALUE, "EIO");
    }

    private List<String> lastCalls(int count) {
        return files.model().calls().stream()
                .skip(files.point() - count)
                .map(FileCall::describe)
                .toList();
    }
}
