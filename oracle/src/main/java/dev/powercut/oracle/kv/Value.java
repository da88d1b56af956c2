package dev.powercut.oracle.kv;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.powercut.oracle.random.SeededRandom;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * What a put writes, made and recognised at the speed of a memory copy. Equal bytes make equal records.
 *
 * <p>A value is a stretch of fixed filler, with a stamp over the first 8 bytes of every 512. The stamp follows from
 * the writing operation and the position, so no sector of one value can pass for a sector of another, or for another
 * sector of the same. Ledgers store this record, so its bytes must never change.
 */
public record Value(long identity, int length, Texture texture) {
    public static final int STAMP = Long.BYTES;

    private static final int SECTOR = 512;
    private static final int PERIOD = 1 << 16;
    private static final byte[] NOISE = noise();
    private static final byte[] REPEATING =
            "all work and no ".repeat(SECTOR / 16).getBytes(US_ASCII);
    private static final byte[] ZEROS = new byte[SECTOR];

    /** What fills a value between its stamps. */
    public enum Texture {
        NOISE,
        COMPRESSIBLE,
        /** It has no stamps either. */
        ZEROS
    }

    public Value {
        if (length <= STAMP && texture != Texture.ZEROS) {
            identity &= length == STAMP ? -1L : (1L << (8 * length)) - 1;
            texture = identity == 0 ? Texture.ZEROS : Texture.NOISE;
        }
        identity = texture == Texture.ZEROS ? 0 : identity;
    }

    /** Returns 64 well-mixed bits that stand for one operation on one key, so that an overwrite differs. */
    static long identity(String key, int operation) {
        long hash = SeededRandom.mix(operation + 1L);
        for (int i = 0; i < key.length(); i++) {
            hash = SeededRandom.mix(hash + key.charAt(i));
        }
        return hash;
    }

    // Written out because linking a record's generated methods slows a fresh JVM by tens of milliseconds.
    @Override
    public boolean equals(Object other) {
        return other instanceof Value value
                && identity == value.identity
                && length == value.length
                && texture == value.texture;
    }

    @Override
    public int hashCode() {
        return 31 * Long.hashCode(identity) + length;
    }

    /** Whether its first bytes are those of no other value. */
    public boolean isStamped() {
        return texture != Texture.ZEROS && length >= STAMP;
    }

    public byte[] bytes() {
        byte[] bytes = new byte[length];
        for (int at = 0; at < length; at += SECTOR) {
            int size = Math.min(SECTOR, length - at);
            System.arraycopy(filler(), fillerAt(at), bytes, at, size);
            for (int i = Math.min(STAMP, size) - 1; i >= 0; i--) {
                bytes[at + i] = stampByte(at, i);
            }
        }
        return bytes;
    }

    public boolean matches(byte[] bytes) {
        return bytes.length == length && commonPrefix(bytes) == length;
    }

    int commonPrefix(byte[] bytes) {
        int end = Math.min(length, bytes.length);
        ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; at < end; at += SECTOR) {
            int size = Math.min(SECTOR, end - at);
            int stamp = Math.min(STAMP, size);
            boolean stamped = stamp == STAMP && texture != Texture.ZEROS && words.getLong(at) == identity + at;
            for (int i = 0; i < stamp && !stamped; i++) {
                if (bytes[at + i] != stampByte(at, i)) {
                    return at + i;
                }
            }
            int from = fillerAt(at);
            int differs = Arrays.mismatch(bytes, at + stamp, at + size, filler(), from + stamp, from + size);
            if (differs >= 0) {
                return at + stamp + differs;
            }
        }
        return end;
    }

    private byte[] filler() {
        return texture == Texture.NOISE ? NOISE : texture == Texture.ZEROS ? ZEROS : REPEATING;
    }

    private int fillerAt(int position) {
        return texture == Texture.NOISE ? ((int) identity + position) & (PERIOD - 1) : 0;
    }

    private byte stampByte(int position, int i) {
        return texture == Texture.ZEROS ? 0 : (byte) ((identity + position) >>> (8 * i));
    }

    private static byte[] noise() {
        long[] words = new long[(PERIOD + SECTOR) / Long.BYTES];
        SeededRandom random = new SeededRandom(0);
        for (int i = 0; i < words.length; i++) {
            words[i] = random.nextLong();
        }
        ByteBuffer bytes = ByteBuffer.allocate(words.length * Long.BYTES);
        bytes.asLongBuffer().put(words);
        return bytes.array();
    }
}
