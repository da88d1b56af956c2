package dev.powercut.oracle.chaos;

import static dev.powercut.engine.api.BlockStore.GRANULE;
import static dev.powercut.engine.api.BlockStore.OBJECT_SIZE;

import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayDeque;

/** The arrays that reads and writes lend to the store. None holds right bytes that the store was not given. */
final class CallerBuffers {
    private static final byte POISON = (byte) 0xDB;
    private static final byte[] POISONED_GRANULE = poisoned(GRANULE);

    /** No record starts with poison here: it is the high byte of the sequence. */
    private static final int SPOILED_BYTE = 3;

    private static final int MOST_IDLE = 64;

    /** For one read after another on a copy of the disk. */
    final byte[] forCopies = new byte[OBJECT_SIZE];

    private final ArrayDeque<byte[]> idle = new ArrayDeque<>();

    /** As long as the part of the object that is in use. */
    byte[] take(int usedBytes) {
        return usedBytes == OBJECT_SIZE && !idle.isEmpty() ? idle.removeLast() : new byte[usedBytes];
    }

    /** Just long enough for a range that ends here, or longer than an object. All of it is poison. */
    static byte[] oddlySized(int end, SeededRandom dice) {
        return poisoned(
                switch (dice.below(4)) {
                    case 0, 1 -> end;
                    case 2 -> end + 4 * GRANULE + 1;
                    default -> OBJECT_SIZE + GRANULE;
                });
    }

    /** A store that still uses the array finds every granule changed. */
    static void spoil(byte[] buffer) {
        for (int at = SPOILED_BYTE; at < buffer.length; at += GRANULE) {
            buffer[at] = POISON;
        }
    }

    void give(byte[] buffer) {
        spoil(buffer);
        if (buffer.length == OBJECT_SIZE && idle.size() < MOST_IDLE) {
            idle.addLast(buffer);
        }
    }

    static void poison(byte[] buffer, int offset, int length) {
        for (int at = offset; at < offset + length; at += GRANULE) {
            System.arraycopy(POISONED_GRANULE, 0, buffer, at, Math.min(GRANULE, offset + length - at));
        }
    }

    /** For a poisoned or spoiled buffer: the offset of a granule outside the range that the store has overwritten, or -1. */
    static int overwrittenOutside(byte[] buffer, int offset, int length) {
        for (int at = 0; at + SPOILED_BYTE < buffer.length; at += GRANULE) {
            if ((at < offset || at >= offset + length) && buffer[at + SPOILED_BYTE] != POISON) {
                return at;
            }
        }
        return -1;
    }

    private static byte[] poisoned(int size) {
        byte[] buffer = new byte[size];
        buffer[0] = POISON;
        for (int filled = 1; filled < size; filled *= 2) {
            System.arraycopy(buffer, 0, buffer, filled, Math.min(filled, size - filled));
        }
        return buffer;
    }
}
