package dev.powercut.oracle.kv.ledger;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.engine.api.DamageException;
import dev.powercut.engine.log.DurableFiles;
import dev.powercut.engine.log.LogReader;
import dev.powercut.engine.log.TornTail;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.kv.Catalog;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Edit;
import dev.powercut.oracle.kv.Event;
import dev.powercut.oracle.kv.EventCodec;
import dev.powercut.oracle.kv.History;
import dev.powercut.oracle.kv.Operation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a ledger holds. In its history, the points are the numbers of the fills. */
public final class LedgerReplay {
    /** For a ledger in which every record was written while the engine's disk had power. */
    public static final long NO_CUT = Long.MAX_VALUE;

    private final Path file;
    private final FormatOne formatOne = new FormatOne();
    private final ByteArrayOutputStream parts = new ByteArrayOutputStream();
    private final Set<Path> directories = new LinkedHashSet<>();
    private final Operation[] inFlight = new Operation[Contract.MOST_WRITERS];
    private Usage usage = Usage.NOTHING;
    private History history = new History(new Catalog(false));
    private String engine = "";
    private String boot = "";
    private @Nullable TornTail tornTail;
    private long end;
    private long leastLength = -1;
    private int fills;
    private boolean running;
    private boolean afterCut;
    private boolean recoveredAValue;

    /**
     * Reads a ledger, for a reader on a machine whose boot identity is {@code currentBoot}.
     *
     * @param cutAt the ledger's length when the power was cut; later operations are in doubt
     */
    LedgerReplay(FileChannel channel, Path file, long cutAt, String currentBoot) throws IOException {
        this.file = file;
        if (!hasHeader(channel)) {
            return;
        }
        LogReader reader = new LogReader(channel, file.toString(), LedgerFormat.LOG_ID, LedgerFormat.HEADER_BYTES);
        try {
            while (reader.next()) {
                afterCut = reader.offset() + reader.length() > cutAt;
                apply(reader);
            }
            tornTail = reader.tornTail();
            if (tornTail != null && tornTail.length() > LedgerFormat.MAX_RECORD_BYTES) {
                throw reader.damage();
            }
        } catch (DamageException | IllegalArgumentException | IndexOutOfBoundsException damage) {
            throw new CannotRunException("the ledger is damaged: " + damage.getMessage());
        }
        end = reader.offset();
        if (end < leastLength) {
            // The engine may hold what the missing records asked of it, and would be blamed for that.
            throw new CannotRunException(
                    "the ledger is damaged: " + file + " had " + leastLength + " bytes of records, and now has " + end);
        }
        endFill(currentBoot);
        if (cutAt != NO_CUT) {
            history.add(new Event.PowerLost());
        }
    }

    /** False for a ledger whose creation was cut short. */
    private boolean hasHeader(FileChannel channel) throws IOException {
        ByteBuffer found = ByteBuffer.allocate(LedgerFormat.HEADER_BYTES);
        DurableFiles.readFully(channel, found, 0);
        int length = found.flip().limit();
        // A power loss may keep the length and not the bytes.
        if ((length < LedgerFormat.HEADER_BYTES
                        && found.equals(LedgerFormat.header().limit(length)))
                || (channel.size() == length && found.equals(ByteBuffer.allocate(length)))) {
            return false;
        }
        if (length < LedgerFormat.HEADER_BYTES || !new String(found.array(), US_ASCII).startsWith(LedgerFormat.MAGIC)) {
            throw new CannotRunException(file + " is not a ledger, or is damaged at its start");
        }
        int version = found.getInt(LedgerFormat.MAGIC.length());
        if (version < 1 || version > LedgerFormat.VERSION) {
            throw LedgerFormat.unknown(file, "format version", version);
        }
        return true;
    }

    private void apply(LogReader reader) {
        byte[] value = reader.value();
        switch (reader.type()) {
            case LedgerFormat.START -> start(engineOf(reader), value);
            case LedgerFormat.LENGTH -> leastLength = ByteBuffer.wrap(value).getLong();
            case LedgerFormat.PART -> parts.writeBytes(value);
            case LedgerFormat.EVENTS -> {
                parts.writeBytes(value);
                add(EventCodec.decode(parts.toByteArray()));
                parts.reset();
            }
            case LedgerFormat.CLOSED, FormatOne.FINISHED -> running = false;
            case FormatOne.START -> {
                endFill(FormatOne.bootIdentity(value));
                formatOne.start(ByteBuffer.wrap(value), file);
                beginFill(engineOf(reader), false);
            }
            case FormatOne.PUT, FormatOne.DELETE, FormatOne.SETTLED ->
                add(formatOne.translate(reader.type(), reader.key(), ByteBuffer.wrap(value)));
            default -> throw LedgerFormat.unknown(file, "record type", reader.type());
        }
    }

    private static String engineOf(LogReader reader) {
        return new String(reader.key().getBytes(ISO_8859_1), UTF_8);
    }

    void start(String identity, byte[] mark) {
        String[] words = new String(mark, 1, mark.length - 1, US_ASCII).split(" ", -1);
        endFill(words[0]);
        beginFill(identity, mark[0] == 1);
        if (!words[1].isEmpty()) {
            directories.add(Path.of(URI.create(words[1])));
        }
    }

    private void beginFill(String identity, boolean knowsEveryKey) {
        if (fills++ == 0) {
            history = new History(new Catalog(knowsEveryKey));
        }
        engine = identity;
        running = true;
        parts.reset();
    }

    private void endFill(String nextBoot) {
        add(formatOne.end());
        if (running || !nextBoot.equals(boot)) {
            history.add(nextBoot.equals(boot) ? new Event.Killed() : new Event.PowerLost());
        }
        running = false;
        boot = nextBoot;
    }

    /** What an engine said after its disk had lost power binds it to nothing. */
    private void add(List<Event> events) {
        for (Event event : events) {
            if (afterCut && event instanceof Event.Returned returned) {
                history.add(new Event.Failed(returned.writer()), fills);
            } else if (!(afterCut && event instanceof Event.Recovered)) {
                history.add(event, fills);
                tally(event);
            }
        }
    }

    private void tally(Event event) {
        if (event instanceof Event.Began began) {
            inFlight[began.operation().writer()] = began.operation();
        } else if (event instanceof Event.Returned returned) {
            usage = usage.plus(inFlight[returned.writer()]);
        } else if (event instanceof Event.Promised promised) {
            usage = usage.plus(promised.contract());
        } else if (event instanceof Event.Recovered recovery) {
            for (Edit edit : recovery.shown()) {
                recoveredAValue |= edit.value() != null;
            }
        }
    }

    public Usage usage() {
        return usage;
    }

    /** Up to now: if the last fill did not close its engine, it ends with that crash. */
    public History history() {
        return history;
    }

    public boolean promisesAnything() {
        return history.acknowledged() > 0 || recoveredAValue;
    }

    /** Refuses any engine but the one that made the promises. */
    public void requireEngine(String identity) {
        if (!identity.equals(engine) && promisesAnything()) {
            throw new CannotRunException(file + " was written for the engine " + engine + ", not for " + identity);
        }
    }

    /** Where the directory was during its fills, as far as they have said. */
    public List<Path> directories() {
        return List.copyOf(directories);
    }

    public int fills() {
        return fills;
    }

    public @Nullable TornTail tornTail() {
        return tornTail;
    }

    /** What the ledger says of its own length, or -1. */
    long leastLength() {
        return leastLength;
    }

    /** Where the whole records end: 0 if the header is not whole. */
    long end() {
        return end;
    }
}
