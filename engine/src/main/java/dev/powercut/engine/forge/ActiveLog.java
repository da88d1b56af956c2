package dev.powercut.engine.forge;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.powercut.engine.log.DurableFiles;
import dev.powercut.engine.log.LogWriter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The one data file that is written to. At most one of its records is ever unsynced. */
final class ActiveLog implements Closeable {
    private final Path dir;
    private final Segment segment;
    private final FileChannel channel;
    private final LogWriter writer;
    private final List<Entry> entries;
    private boolean lastIsPutOrDelete;

    private ActiveLog(Path dir, Segment segment, List<Entry> entries, long end) throws IOException {
        this.dir = dir;
        this.segment = segment;
        this.channel = FileChannel.open(dir.resolve(segment.name()), CREATE, WRITE);
        this.writer = new LogWriter(channel, segment.number, end);
        this.entries = entries;
    }

    /** Starts the log that follows the sealed files of {@code index}, whose names are durable. */
    static ActiveLog start(Path dir, Index index) throws IOException {
        Segment segment = new Segment(index.nextNumber(), FileName.Suffix.LOG);
        ActiveLog log = new ActiveLog(dir, segment, new ArrayList<>(), 0);
        try {
            log.appendMark(RecordType.FILE_LIST, index.sealedNumbers().toByteArray());
            // Without this, a power loss could take the log's name, and every put in it.
            DurableFiles.syncDirectory(dir);
            return log;
        } catch (IOException e) {
            log.close();
            throw e;
        }
    }

    /** Goes on with a log whose tail is cut and whose records are durable. */
    static ActiveLog resume(Path dir, FoundLog found) throws IOException {
        ActiveLog log = new ActiveLog(dir, found.segment(), found.entries(), found.end());
        log.lastIsPutOrDelete = found.lastType() == RecordType.PUT || found.lastType() == RecordType.DELETE;
        return log;
    }

    /** Appends a put or a delete, which is durable after {@link #sync}. */
    Entry append(byte type, byte[] key, byte[] value) throws IOException {
        Entry entry = Entry.append(writer, segment, type, key, value);
        entries.add(entry);
        lastIsPutOrDelete = true;
        return entry;
    }

    void sync() throws IOException {
        writer.sync();
    }

    boolean isFull(long segmentBytes) {
        return writer.end() >= segmentBytes && !entries.isEmpty();
    }

    /** Turns this log into a sealed file of {@code index}. Nothing can be appended afterwards. */
    void seal(Index index) throws IOException {
        // Synced before the rename, because nothing in a sealed file may be torn.
        appendMark(RecordType.SEAL, RecordType.NOTHING);
        close();
        finishSeal(dir, segment, entries, index);
    }

    /** The steps of a seal that follow its durable seal record. */
    static void finishSeal(Path dir, Segment segment, List<Entry> entries, Index index) throws IOException {
        Path sealed = dir.resolve(FileName.Suffix.SEALED.of(segment.number));
        Files.move(dir.resolve(segment.name()), sealed, ATOMIC_MOVE);
        segment.markSealed();
        index.addSealed(segment);
        // The next file will list this one, so this name must reach the disk first.
        DurableFiles.syncDirectory(dir);
        Hint.write(dir, segment, entries);
    }

    /** Marks a clean close. */
    void end() throws IOException {
        if (lastIsPutOrDelete) {
            appendMark(RecordType.END, RecordType.NOTHING);
        }
    }

    private void appendMark(byte type, byte[] value) throws IOException {
        writer.append(type, RecordType.NOTHING, value);
        writer.sync();
        lastIsPutOrDelete = false;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
