package dev.powercut.runner.gallery.promises;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.powercut.engine.api.Change;
import dev.powercut.engine.api.Compactable;
import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Scannable;
import dev.powercut.engine.api.Syncable;
import dev.powercut.engine.api.ThreadSafe;
import dev.powercut.engine.api.Transactional;
import dev.powercut.runner.gallery.support.FileIo;
import dev.powercut.runner.gallery.support.FlawSetting;
import dev.powercut.runner.gallery.support.Records;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Correct unless a flaw is set: batches, unsynced writes, scans and many writers, on several logs and a snapshot. */
public final class GroupCommitStore
        implements KeyValueEngine, Transactional, Syncable, Scannable, ThreadSafe, Compactable {
    static final String SNAPSHOT = "snapshot-";

    private final Path dir;
    private final GroupCommitFlaw flaw;
    private final ScannedTable content;
    private final GroupCommitLogs logs;
    private final Lock compacting = new ReentrantLock();
    private volatile long lastCommit;
    private volatile long compactAt;

    public GroupCommitStore(Path dir, Map<String, String> settings) throws IOException {
        this.dir = dir;
        flaw = FlawSetting.read(settings, GroupCommitFlaw.class);
        content = new ScannedTable(flaw);
        // A snapshot replaces the logs with a lower number.
        int first = FileIo.highest(dir, SNAPSHOT);
        if (first > 0) {
            Records.replayWhole(dir.resolve(SNAPSHOT + first), content::apply);
        }
        logs = new GroupCommitLogs(dir, flaw, first, content::apply);
        planCompaction(first);
    }

    @Override
    public void put(byte[] key, byte[] value) throws IOException {
        commit(List.of(new Change(key, value)));
    }

    @Override
    public void delete(byte[] key) throws IOException {
        commit(List.of(new Change(key, null)));
    }

    @Override
    public void commit(List<Change> changes) throws IOException {
        long position = write(changes, true);
        lastCommit = position;
        if (flaw != GroupCommitFlaw.DELETES_UNSYNCED || changes.stream().anyMatch(change -> change.value() != null)) {
            logs.awaitDurable(position);
        }
    }

    @Override
    public void writeUnsynced(List<Change> changes) throws IOException {
        write(changes, false);
    }

    @Override
    public void sync() throws IOException {
        logs.awaitDurable(flaw == GroupCommitFlaw.SYNC_COVERS_ONLY_COMMITS ? lastCommit : logs.flush());
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        return content.table.get(key);
    }

    @Override
    public void scan(BiConsumer<byte[], byte[]> each) {
        content.scan()
                .forEach(entry -> each.accept(entry.key().clone(), entry.value().clone()));
    }

    private long write(List<Change> changes, boolean durable) throws IOException {
        if (logs.written() > compactAt && compacting.tryLock()) {
            try {
                compact();
            } finally {
                compacting.unlock();
            }
        }
        int piece = switch (flaw) {
            case HALF_BATCH -> 1;
            case LARGE_BATCH_SPLIT -> 64;
            case LARGEST_BATCH_SPLIT -> 512;
            case UNSYNCED_BATCH_SPLIT -> durable ? changes.size() : 1;
            default -> changes.size();
        };
        return logs.append(BatchRecords.encode(changes, piece), durable, () -> content.apply(changes));
    }

    @Override
    public void compact() throws IOException {
        compacting.lock();
        try {
            boolean rollsLate = flaw == GroupCommitFlaw.COMPACTION_DROPS_WRITES;
            int first = rollsLate ? 0 : logs.roll();
            Iterable<byte[]> records = content.table.records();
            // The copy may hold writes of the new log. Replaying only some of them over it would undo the others.
            logs.awaitDurable(logs.flush());
            Path draft = dir.resolve("draft");
            try (FileChannel out = FileIo.create(draft, records)) {
                if (flaw != GroupCommitFlaw.SNAPSHOT_UNSYNCED) {
                    out.force(true);
                }
            }
            publish(draft, rollsLate ? logs.roll() : first);
        } finally {
            compacting.unlock();
        }
    }

    private void publish(Path draft, int first) throws IOException {
        Files.move(draft, dir.resolve(SNAPSHOT + first), ATOMIC_MOVE);
        if (flaw != GroupCommitFlaw.LOGS_DELETED_EARLY) {
            FileIo.sync(dir);
        }
        FileIo.deleteBelow(dir, SNAPSHOT, first);
        FileIo.deleteBelow(dir, GroupCommitLogs.PREFIX, first);
        FileIo.sync(dir);
        planCompaction(first);
    }

    private void planCompaction(int snapshot) throws IOException {
        compactAt = logs.written() + (128 << 10) + (snapshot == 0 ? 0 : Files.size(dir.resolve(SNAPSHOT + snapshot)));
    }

    @Override
    public void close() throws IOException {
        logs.close();
    }
}
