package dev.powercut.runner.gallery.faults;

import dev.powercut.engine.api.Change;
import dev.powercut.engine.api.Compactable;
import dev.powercut.runner.gallery.support.BaseLog;
import dev.powercut.runner.gallery.support.FileIo;
import dev.powercut.runner.gallery.support.Frames;
import dev.powercut.runner.gallery.support.Records;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;

/** A log with compaction that stays correct on a failing disk, by acknowledging nothing after a failed call. */
abstract class FaultAwareLog extends BaseLog implements Compactable {
    private static final String PREFIX = "log-";

    private int generation;
    private int lastRecord;
    private boolean stopped;

    FaultAwareLog(Path dir) {
        super(dir);
    }

    final void recover() throws IOException {
        generation = FileIo.highest(dir, PREFIX);
        open(current());
    }

    final Path current() {
        return dir.resolve(PREFIX + generation);
    }

    @Override
    protected int replay(byte[] bytes) {
        int at = 0;
        for (ByteBuffer record; (record = Frames.unwrap(bytes, at, 0)) != null; at += Frames.size(record)) {
            table.apply(Records.unpack(record));
            lastRecord = at;
        }
        return at;
    }

    @Override
    protected void settle() throws IOException {
        rewriteLastRecord();
        super.settle();
    }

    /** If its fsync failed, it reads back from pages that count as clean. Only a write gets them to the disk. */
    void rewriteLastRecord() throws IOException {
        FileIo.writeAt(log, lastRecord, FileIo.readAt(log, lastRecord, (int) end - lastRecord));
    }

    @Override
    protected final void store(Change change) throws IOException {
        if (hasDoubled()) {
            compact();
        }
        guarded(() -> commit(encode(change)));
    }

    void commit(byte[] record) throws IOException {
        append(record);
        force();
    }

    @Override
    public final void compact() throws IOException {
        guarded(this::rewrite);
    }

    void rewrite() throws IOException {
        writeDraft();
        switchToDraft();
    }

    final void writeDraft() throws IOException {
        FileIo.write(FileIo.draftOf(current()), table.records());
    }

    final void switchToDraft() throws IOException {
        generation++;
        rename(FileIo.draftOf(current()), current());
        adopt(FileIo.open(current()));
        FileIo.deleteBelow(dir, PREFIX, generation);
    }

    void rename(Path from, Path to) throws IOException {
        FileIo.rename(from, to);
    }

    /** Reacts to a failed call, before the caller hears of it. */
    void failed(IOException failure) {
        stopped = true;
    }

    private void guarded(DiskWork work) throws IOException {
        if (stopped) {
            throw new IOException("stopped after a disk error; open it again");
        }
        try {
            work.run();
        } catch (IOException e) {
            failed(e);
            throw e;
        }
    }

    private interface DiskWork {
        void run() throws IOException;
    }
}
