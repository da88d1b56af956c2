package dev.powercut.engine.forge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.engine.log.LogReader;
import dev.powercut.engine.log.LogWriter;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Where one put or delete lies.
 *
 * @param key one character for each byte
 * @param length of the whole record
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Entry(String key, boolean deleted, Segment segment, long offset, int length) {
    /** Returns the entry for the record under {@code reader}; null if it is no put or delete. */
    static @Nullable Entry at(LogReader reader, Segment segment) {
        byte type = reader.type();
        return type == RecordType.PUT || type == RecordType.DELETE
                ? new Entry(reader.key(), type == RecordType.DELETE, segment, reader.offset(), reader.length())
                : null;
    }

    /** Appends a put or a delete to {@code segment}, and returns its entry. */
    static Entry append(LogWriter writer, Segment segment, byte type, byte[] key, byte[] value) throws IOException {
        long offset = writer.append(type, key, value);
        int length = (int) (writer.end() - offset);
        return new Entry(keyOf(key), type == RecordType.DELETE, segment, offset, length);
    }

    static String keyOf(byte[] key) {
        return new String(key, ISO_8859_1);
    }

    byte type() {
        return deleted ? RecordType.DELETE : RecordType.PUT;
    }

    byte[] keyBytes() {
        return key.getBytes(ISO_8859_1);
    }
}
