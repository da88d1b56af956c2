package dev.powercut.runner.cluster;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.reports.powercut.PowercutResult;

/** What the recordings of one seed hold. */
final class CallCounts {
    private int lives;
    private int writes;
    private long bytes;
    private int syncs;
    private int renames;
    private int unlinks;

    void add(FileSystemModel life) {
        lives++;
        bytes += life.bytesWritten();
        for (FileCall call : life.calls()) {
            writes += call instanceof FileCall.Write ? 1 : 0;
            syncs += call instanceof FileCall.Sync ? 1 : 0;
            renames += call instanceof FileCall.Rename ? 1 : 0;
            unlinks += call instanceof FileCall.Unlink ? 1 : 0;
        }
    }

    PowercutResult.Calls total() {
        return new PowercutResult.Calls(lives, lives, writes, bytes, syncs, renames, unlinks);
    }
}
