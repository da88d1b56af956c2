package dev.powercut.engine.forge;

import static java.nio.file.StandardOpenOption.READ;

import dev.powercut.engine.log.IoBuffers;
import dev.powercut.engine.log.LogReader;
import dev.powercut.engine.log.TornTail;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The active log as an open finds it.
 *
 * @param fileList null if the crash came before its first record was whole
 * @param lastOffset where its last valid record starts
 * @param end where its valid records end
 * @param lastType of its last valid record
 */
record FoundLog(
        Segment segment,
        @Nullable BitSet fileList,
        List<Entry> entries,
        long lastOffset,
        long end,
        byte lastType,
        @Nullable TornTail tornTail) {

    static FoundLog read(Path dir, int number) throws IOException {
        Segment segment = new Segment(number, FileName.Suffix.LOG);
        try (FileChannel channel = FileChannel.open(dir.resolve(segment.name()), READ)) {
            LogReader reader = new LogReader(channel, segment.name(), number, 0);
            reader.readThrough(IoBuffers.forOneCall(LogReader.WINDOW_BYTES));
            BitSet fileList = null;
            List<Entry> entries = new ArrayList<>();
            byte lastType = 0;
            long lastOffset = 0;
            while (reader.next()) {
                lastType = reader.type();
                lastOffset = reader.offset();
                Entry entry = Entry.at(reader, segment);
                if (entry != null) {
                    entries.add(entry);
                } else if (lastType == RecordType.FILE_LIST) {
                    fileList = BitSet.valueOf(reader.value());
                }
            }
            TornTail tornTail = reader.tornTail();
            return new FoundLog(segment, fileList, entries, lastOffset, reader.offset(), lastType, tornTail);
        }
    }

    /** Whether the crash came between the seal record and the rename. */
    boolean awaitsRename() {
        return lastType == RecordType.SEAL;
    }
}
