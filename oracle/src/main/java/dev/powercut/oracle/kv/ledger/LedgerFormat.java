package dev.powercut.oracle.kv.ledger;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.powercut.engine.log.RecordFormat;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.kv.EventCodec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The layout of a ledger: a magic and a format version, then log records. Numbers are big-endian.
 *
 * <pre>
 * Type      Key         Value
 * 6 START   the engine  1 if the ledger knows every key, else 0; boot identity; a space; the directory's URI or nothing
 * 7 EVENTS  nothing     events, as {@link EventCodec} writes them
 * 8 PART    nothing     the first bytes of events that are too long for one record
 * 9 CLOSED  nothing     nothing: the fill closed its engine
 * 10 LENGTH nothing     how long the ledger is at least (8). It is the first record, and is rewritten after each fsync
 * </pre>
 *
 * <p>Types 1 to 5 are those of {@link FormatOne}. A fill that adds to such a ledger raises the version in place, and
 * leaves the records as they are. Only a ledger that began with a LENGTH has one.
 */
final class LedgerFormat {
    static final String MAGIC = "ACKEDLOG";
    static final int VERSION = 2;
    static final int HEADER_BYTES = 12;
    static final long LOG_ID = -1;

    static final byte START = 6;
    static final byte EVENTS = 7;
    static final byte PART = 8;
    static final byte CLOSED = 9;
    static final byte LENGTH = 10;

    static final int MOST_EVENT_BYTES = 60_000;

    /** No tail that a crash leaves is longer than the longest record. */
    static final int MAX_RECORD_BYTES = RecordFormat.HEADER_BYTES + RecordFormat.MAX_KEY_BYTES + 256;

    private static final Path BOOT_ID = Path.of("/proc/sys/kernel/random/boot_id");

    private LedgerFormat() {}

    static ByteBuffer header() {
        return ByteBuffer.allocate(HEADER_BYTES)
                .put(MAGIC.getBytes(US_ASCII))
                .putInt(VERSION)
                .flip();
    }

    /** Changes when Linux restarts, and is empty on other systems. */
    static String bootIdentity() throws IOException {
        return Files.isReadable(BOOT_ID) ? new String(Files.readAllBytes(BOOT_ID), US_ASCII).strip() : "";
    }

    static CannotRunException unknown(Path file, String what, int number) {
        return new CannotRunException(
                file + " has " + what + " " + number + ", which this release cannot read: use a later one");
    }
}
