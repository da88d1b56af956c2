package dev.powercut.engine.forge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.engine.api.Compactable;
import dev.powercut.engine.api.DamageException;
import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Locatable;
import dev.powercut.engine.api.PhaseReporting;
import dev.powercut.engine.api.Scannable;
import dev.powercut.engine.api.Scrubbable;
import dev.powercut.engine.api.Settings;
import dev.powercut.engine.api.SetupException;
import dev.powercut.engine.log.LockedFile;
import dev.powercut.engine.log.RecordFormat;
import java.io.IOException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A log-structured key-value store with its index in memory. Once {@link #put} or {@link #delete}
 * returns, it is durable; damage is reported, never returned.
 */
public final class ForgeStore implements KeyValueEngine, Compactable, Locatable, PhaseReporting, Scannable, Scrubbable {
    /** Setting: the log is sealed once it has this many bytes. */
    public static final String SEGMENT_BYTES = "segment-bytes";

    /** Setting: a sealed file is collected once this share of its records is dead. */
    public static final String GC_PERCENT = "gc-percent";

    /** Setting: recover in memory, change no byte, and refuse writes. */
    public static final String READ_ONLY = "read-only";

    static final long DEFAULT_SEGMENT_BYTES = 64 << 20;
    static final long MIN_SEGMENT_BYTES = 256;
    static final long MAX_SEGMENT_BYTES = 1 << 30;
    static final long DEFAULT_GC_PERCENT = 50;
    static final long MIN_GC_PERCENT = 1;
    static final long MAX_GC_PERCENT = 100;

    private final Path dir;
    private final long segmentBytes;
    private final long gcPercent;
    private final @Nullable LockedFile lock;
    private final boolean exists;
    private final Index index;
    private final List<Remark> remarks;
    private final OpenFiles files;
    private @Nullable ActiveLog log;
    private @Nullable Consumer<Phase> phaseListener;
    private boolean closed;

    /** Set while a write is under way, and so left set by one that fails. */
    private boolean writeUnfinished;

    /** Opens or creates the store in {@code dir} with the default settings. */
    public ForgeStore(Path dir) throws IOException {
        this(dir, Map.of());
    }

    /** Opens or creates the store in {@code dir}, and runs its recovery. */
    public ForgeStore(Path dir, Map<String, String> values) throws IOException {
        Settings settings = new Settings(values, SEGMENT_BYTES, GC_PERCENT, READ_ONLY);
        boolean readOnly = settings.flag(READ_ONLY, false);
        this.dir = dir;
        this.segmentBytes = settings.number(SEGMENT_BYTES, DEFAULT_SEGMENT_BYTES, MIN_SEGMENT_BYTES, MAX_SEGMENT_BYTES);
        this.gcPercent = settings.number(GC_PERCENT, DEFAULT_GC_PERCENT, MIN_GC_PERCENT, MAX_GC_PERCENT);
        this.files = new OpenFiles(dir);
        this.lock = lock(dir, readOnly);
        try {
            Survey survey = new Survey(dir);
            this.exists = survey.hasSuperblock || !readOnly;
            this.index = survey.index;
            this.remarks = Scrub.remarks(survey);
            this.log = readOnly ? null : Recovery.run(dir, survey);
        } catch (IOException | RuntimeException e) {
            if (lock != null) {
                lock.close();
            }
            throw e;
        }
    }

    /** Returns null for a reader where no writer has ever been. */
    static @Nullable LockedFile lock(Path dir, boolean readOnly) throws IOException {
        Path file = dir.resolve(FileName.LOCK);
        if (readOnly && !Files.exists(file)) {
            return null;
        }
        LockedFile lock = readOnly ? LockedFile.forReading(file) : LockedFile.forWriting(file);
        if (lock == null) {
            throw new SetupException(dir + " is locked: the store is open elsewhere");
        }
        return lock;
    }

    @Override
    public synchronized void put(byte[] key, byte[] value) throws IOException {
        write(RecordType.PUT, key, value);
    }

    @Override
    public synchronized void delete(byte[] key) throws IOException {
        write(RecordType.DELETE, key, RecordType.NOTHING);
    }

    @Override
    public byte @Nullable [] get(byte[] key) throws IOException {
        while (true) {
            Entry entry;
            FileChannel channel;
            synchronized (this) {
                requireOpen();
                entry = index.get(Entry.keyOf(key));
                if (entry == null || entry.deleted()) {
                    return null;
                }
                channel = files.channel(entry.segment());
            }
            try {
                return Reads.value(channel, entry);
            } catch (ClosedChannelException e) {
                // Another thread closed the file since the look-up, by a GC for one: look again.
                if (Thread.currentThread().isInterrupted()) {
                    throw e;
                }
            }
        }
    }

    @Override
    public synchronized void scan(BiConsumer<byte[], byte[]> each) throws IOException {
        requireOpen();
        for (Entry entry : index.values()) {
            each.accept(entry.key().getBytes(ISO_8859_1), Reads.value(files.channel(entry.segment()), entry));
        }
    }

    private void write(byte type, byte[] key, byte[] value) throws IOException {
        if (key.length > RecordFormat.MAX_KEY_BYTES || value.length > RecordFormat.MAX_VALUE_BYTES) {
            throw new IllegalArgumentException("a key takes at most 65,535 bytes, and a value 256 MiB");
        }
        ActiveLog active = beginWrite();
        if (active.isFull(segmentBytes)) {
            seal(active);
            collect(GarbageCollection.chooseVictims(index, segmentBytes, gcPercent));
            active = startLog();
        }
        enter(Phase.APPEND);
        Entry entry = active.append(type, key, value);
        enter(Phase.FSYNC);
        active.sync();
        index.add(entry);
        writeUnfinished = false;
    }

    /** Seals the log and rewrites every sealed file as one, without dead records or tombstones. */
    @Override
    public synchronized void compact() throws IOException {
        seal(beginWrite());
        DamageException damage = collect(new ArrayList<>(index.sealed()));
        startLog();
        writeUnfinished = false;
        if (damage != null) {
            throw damage;
        }
    }

    private ActiveLog beginWrite() throws IOException {
        requireOpen();
        if (log == null) {
            throw new IOException("the store is open read-only");
        }
        // After a failed fsync the kernel may have dropped the bytes, and a second fsync would not say so.
        if (writeUnfinished) {
            throw new IOException("an earlier write failed; the store takes no more until it is reopened");
        }
        writeUnfinished = true;
        return log;
    }

    private void seal(ActiveLog active) throws IOException {
        enter(Phase.SEAL);
        active.seal(index);
    }

    /** Returns the damage that stopped it, if any. Writes go on; reads and scrubs report it. */
    private @Nullable DamageException collect(List<Segment> victims) throws IOException {
        if (victims.isEmpty()) {
            return null;
        }
        enter(Phase.GC);
        GarbageCollection gc = new GarbageCollection(dir, index, victims);
        try {
            gc.copyLiveRecords();
        } catch (DamageException damage) {
            return damage;
        }
        gc.commit();
        enter(Phase.GC_DELETE);
        gc.deleteVictims(files);
        gc.writeHint();
        return null;
    }

    private ActiveLog startLog() throws IOException {
        enter(Phase.SEAL);
        ActiveLog started = ActiveLog.start(dir, index);
        log = started;
        return started;
    }

    @Override
    public synchronized Optional<Location> locate(byte[] key) {
        Entry entry = index.get(Entry.keyOf(key));
        return entry == null || entry.deleted()
                ? Optional.empty()
                : Optional.of(new Location(entry.segment().name(), entry.offset(), entry.length()));
    }

    @Override
    public synchronized List<String> sealedFiles() {
        List<String> names = new ArrayList<>();
        for (Segment segment : index.sealed()) {
            names.add(segment.name());
        }
        return names;
    }

    /** On a read-only store, whose files stay as they are, reads can go on meanwhile. */
    @Override
    public List<DamageException> scrub() throws IOException {
        BitSet sealed;
        synchronized (this) {
            requireOpen();
            sealed = index.sealedNumbers();
            if (log != null) {
                return Scrub.of(dir, sealed);
            }
        }
        return exists ? Scrub.of(dir, sealed) : List.of();
    }

    @Override
    public List<Remark> remarks() {
        return remarks;
    }

    @Override
    public synchronized void reportPhasesTo(Consumer<Phase> listener) {
        phaseListener = listener;
    }

    private void enter(Phase phase) {
        if (phaseListener != null) {
            phaseListener.accept(phase);
        }
    }

    private void requireOpen() throws IOException {
        if (closed) {
            throw new IOException("the store is closed");
        }
    }

    @Override
    public synchronized void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        try (lock;
                files;
                ActiveLog active = log) {
            if (active != null && !writeUnfinished) {
                active.end();
            }
        }
    }
}
