package dev.powercut.engine.forge;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.powercut.engine.api.DamageException;
import dev.powercut.engine.log.DurableFiles;
import dev.powercut.engine.log.LogWriter;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Replaces some sealed files by one new file that holds their live records. It runs between a seal
 * and the next log, so the new file is the newest, and its list of files leaves out those that it
 * replaces. The rename is therefore the one step that changes what an open loads.
 */
final class GarbageCollection {
    /** A file below this fraction of a segment joins any collection, so small files do not pile up. */
    private static final int SMALL_FILE_DIVISOR = 8;

    private final Path dir;
    private final Index index;
    private final List<Segment> victims;
    private final BitSet survivors;
    private final Segment output;
    private final Path temporary;
    private final List<Entry> copies = new ArrayList<>();
    private final List<String> droppedTombstones = new ArrayList<>();

    GarbageCollection(Path dir, Index index, List<Segment> victims) {
        this.dir = dir;
        this.index = index;
        this.victims = victims;
        this.survivors = index.sealedNumbers();
        for (Segment victim : victims) {
            survivors.clear(victim.number);
        }
        this.output = new Segment(index.nextNumber(), FileName.Suffix.SEALED);
        this.temporary = dir.resolve(output.name() + DurableFiles.TEMPORARY);
    }

    /** Returns the oldest files that are dead enough, up to about one segment of live records. */
    static List<Segment> chooseVictims(Index index, long segmentBytes, long deadPercent) {
        List<Segment> victims = new ArrayList<>();
        boolean worthIt = false;
        long liveBytes = 0;
        for (Segment segment : index.sealed()) {
            long deadBytes = segment.recordBytes - segment.liveBytes;
            boolean dead = deadBytes > 0 && 100 * deadBytes >= deadPercent * segment.recordBytes;
            boolean small = segment.recordBytes < segmentBytes / SMALL_FILE_DIVISOR;
            if (!segment.damaged && (dead || small) && (liveBytes < segmentBytes || (dead && !worthIt))) {
                victims.add(segment);
                liveBytes += segment.liveBytes;
                worthIt |= dead;
            }
        }
        return worthIt ? victims : List.of();
    }

    /** Damage in a victim is thrown with the store as it was, and marks that victim. */
    void copyLiveRecords() throws IOException {
        try (FileChannel channel = FileChannel.open(temporary, CREATE, TRUNCATE_EXISTING, WRITE)) {
            LogWriter writer = new LogWriter(channel, output.number, 0);
            writer.append(RecordType.FILE_LIST, RecordType.NOTHING, survivors.toByteArray());
            for (Segment victim : victims) {
                copyFrom(victim, writer);
            }
            writer.append(RecordType.SEAL, RecordType.NOTHING, RecordType.NOTHING);
            // Before the rename, or the name could reach the disk without the records.
            writer.sync();
        } catch (DamageException damage) {
            Files.delete(temporary);
            throw damage;
        }
    }

    private void copyFrom(Segment victim, LogWriter writer) throws IOException {
        // A tombstone must outlive every older value of its key, and any older file may hold one.
        boolean olderFileSurvives = survivors.previousSetBit(victim.number) >= 0;
        try (SealedReader file = new SealedReader(dir, victim)) {
            for (Entry entry = file.nextEntry(); entry != null; entry = file.nextEntry()) {
                if (!index.isLive(entry)) {
                    continue;
                }
                if (entry.deleted() && !olderFileSurvives) {
                    droppedTombstones.add(entry.key());
                } else {
                    copies.add(Entry.append(writer, output, entry.type(), entry.keyBytes(), file.value()));
                }
            }
        } catch (DamageException damage) {
            victim.damaged = true;
            throw damage;
        }
    }

    void commit() throws IOException {
        Files.move(temporary, dir.resolve(output.name()), ATOMIC_MOVE);
        // Before the deletes, or they could reach the disk without the rename.
        DurableFiles.syncDirectory(dir);
        index.addSealed(output);
        index.addAll(copies);
        for (String key : droppedTombstones) {
            index.forget(key);
        }
    }

    /** The deletes need no fsync: a file that comes back is on no list, and goes at the next open. */
    void deleteVictims(OpenFiles files) throws IOException {
        for (Segment victim : victims) {
            index.removeSealed(victim);
            files.release(victim);
            Files.delete(dir.resolve(victim.name()));
            Files.deleteIfExists(dir.resolve(victim.hintName()));
        }
    }

    void writeHint() throws IOException {
        Hint.write(dir, output, copies);
    }
}
