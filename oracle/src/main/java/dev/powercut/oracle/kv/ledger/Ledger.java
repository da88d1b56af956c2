package dev.powercut.oracle.kv.ledger;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.powercut.engine.log.DurableFiles;
import dev.powercut.engine.log.LockedFile;
import dev.powercut.engine.log.LogWriter;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.kv.Event;
import dev.powercut.oracle.kv.EventCodec;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fsynced history of an engine's fills. Whoever has it open holds its lock, so a fill excludes every other fill
 * and verify.
 *
 * <p>An operation is on the disk before it begins, or a crash could leave an effect that nobody asked for. Its
 * acknowledgement may come later, since that only leaves it in doubt. So the two share a record and an fsync: the end
 * of one operation, and the beginning of the next.
 */
public final class Ledger implements Closeable {
    public static final String DEFAULT_NAME = "acked.log";

    private static final byte[] NOTHING = {};

    private final Path file;
    private final LockedFile locked;
    private final LedgerReplay replay;
    private final LogWriter writer;
    private final List<Event> pending = new ArrayList<>();
    private boolean keepsLength;
    private @Nullable IOException failure;

    private Ledger(Path file, @Nullable LockedFile locked, long cutAt) throws IOException {
        if (locked == null) {
            throw new CannotRunException(file + " is locked: another fill or verify is using it");
        }
        this.file = file;
        this.locked = locked;
        try {
            replay = new LedgerReplay(locked.channel(), file, cutAt, LedgerFormat.bootIdentity());
        } catch (IOException | RuntimeException e) {
            locked.close();
            throw e;
        }
        keepsLength = replay.leastLength() >= 0;
        writer =
                new LogWriter(locked.channel(), LedgerFormat.LOG_ID, Math.max(replay.end(), LedgerFormat.HEADER_BYTES));
    }

    /** Opens or creates a ledger. It writes nothing before {@link #start}. */
    public static Ledger forFill(Path file) throws IOException {
        return new Ledger(file, LockedFile.forWriting(file), LedgerReplay.NO_CUT);
    }

    /** Opens a ledger that exists, and changes nothing. */
    public static Ledger forReading(Path file, long cutAt) throws IOException {
        return new Ledger(file, LockedFile.forReading(file), cutAt);
    }

    /** Opens a ledger only to read it. */
    public static LedgerReplay read(Path file, long cutAt) throws IOException {
        try (Ledger ledger = forReading(file, cutAt)) {
            return ledger.replay();
        }
    }

    /** Adds that the last fill was killed, whatever that fill has said of its own end. */
    public static void noteKill(Path file) throws IOException {
        try (Ledger ledger = forFill(file)) {
            ledger.add(new Event.Killed());
            ledger.flush();
        }
    }

    /** What the ledger held when it was opened, and the start of this fill. */
    public LedgerReplay replay() {
        return replay;
    }

    /**
     * Cuts off a partial record, and marks the start of a fill. Call it before opening the engine.
     *
     * @param directory its real path, if the engine might store that
     * @param knowsEveryKey whether nobody else writes to the engine, nor has. The first fill decides
     */
    public void start(String engine, @Nullable Path directory, boolean knowsEveryKey) throws IOException {
        FileChannel channel = locked.channel();
        channel.truncate(replay.end());
        DurableFiles.writeFully(channel, LedgerFormat.header(), 0);
        // The last record may be unsynced, or its fsync may have failed. Only one record may ever be.
        DurableFiles.rewrite(channel, Math.max(0, replay.end() - LedgerFormat.MAX_RECORD_BYTES), replay.end());
        writer.sync();
        DurableFiles.syncDirectory(requireNonNull(file.toAbsolutePath().getParent()));
        if (writer.end() == LedgerFormat.HEADER_BYTES) {
            keepsLength = true;
            append(LedgerFormat.LENGTH, NOTHING, new byte[Long.BYTES]);
        }
        String place = directory == null ? "" : directory.toUri().toASCIIString();
        byte[] mark = ((knowsEveryKey ? "\1" : "\0") + LedgerFormat.bootIdentity() + " " + place).getBytes(US_ASCII);
        append(LedgerFormat.START, engine.getBytes(UTF_8), mark);
        replay.start(engine, mark);
    }

    /** The event goes to the disk with the next {@link #flush}. Any thread may call either. */
    public void add(Event event) {
        synchronized (pending) {
            pending.add(event);
        }
    }

    /** Makes durable all that was added. Writers that wait here together share the next fsync. */
    public synchronized void flush() throws IOException {
        if (failure != null) {
            throw failure; // It may have taken the caller's event along.
        }
        byte[] bytes;
        synchronized (pending) {
            bytes = EventCodec.encode(pending);
            pending.clear();
        }
        try {
            for (int from = 0; from < bytes.length; from += LedgerFormat.MOST_EVENT_BYTES) {
                int to = Math.min(bytes.length, from + LedgerFormat.MOST_EVENT_BYTES);
                byte type = to < bytes.length ? LedgerFormat.PART : LedgerFormat.EVENTS;
                append(type, NOTHING, Arrays.copyOfRange(bytes, from, to));
            }
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }

    /** Marks that the engine was closed. Damage to the last events can then not be taken for a tear. */
    public void finish() throws IOException {
        append(LedgerFormat.CLOSED, NOTHING, NOTHING);
    }

    private void append(byte type, byte[] key, byte[] value) throws IOException {
        writer.append(type, key, value);
        writer.sync();
        if (keepsLength) {
            // It needs no fsync of its own: it lies within one sector, and its old value is true as well.
            byte[] length =
                    ByteBuffer.allocate(Long.BYTES).putLong(writer.end()).array();
            new LogWriter(locked.channel(), LedgerFormat.LOG_ID, LedgerFormat.HEADER_BYTES)
                    .append(LedgerFormat.LENGTH, NOTHING, length);
        }
    }

    @Override
    public void close() throws IOException {
        locked.close();
    }
}
