package dev.powercut.oracle.chaos.model;

import static dev.powercut.engine.api.BlockStore.GRANULE;

import dev.powercut.engine.api.ObjectId;
import java.nio.LongBuffer;
import java.util.Arrays;

/**
 * Makes and compares the bytes of versions, as {@link ContentRecord}s of four words each. This is the hottest code of a
 * run, and a short run never meets the optimizing compiler: so bytes move in bulk, and the loops are over plain longs.
 */
public final class Content {
    private static final int WORDS_PER_RECORD = ContentRecord.SIZE / Long.BYTES;
    private static final int WORDS_PER_GRANULE = GRANULE / Long.BYTES;

    /** Enough to spread the cost of a bulk move, and little enough to stay in the processor's first cache. */
    private static final int CHUNK = 4 * GRANULE;

    /** Within so many bytes, the records of two neighbouring granules differ in one byte: the offset's second. */
    private static final int TWO_BYTE_OFFSETS = 1 << 16;

    private static final int SECOND_OFFSET_BYTE = 3 * Long.BYTES + 1;

    private final long[] words = new long[CHUNK / Long.BYTES];

    /** Puts a range of the version at its own offset of {@code into}. */
    public void generate(ObjectId object, ObjectState version, int offset, int length, byte[] into) {
        for (int at = offset; at < offset + length; at += GRANULE) {
            Granule granule = version.granules[at / GRANULE];
            if (granule.bytes != null) {
                System.arraycopy(granule.bytes, 0, into, at, GRANULE);
            } else if (at > offset && at % TWO_BYTE_OFFSETS != 0 && granule == version.granules[at / GRANULE - 1]) {
                continueRecords(into, at);
            } else {
                makeRecords(words, granule.stamp, object, at);
                ContentRecord.view(into).asLongBuffer().put(at / Long.BYTES, words, 0, WORDS_PER_GRANULE);
            }
        }
    }

    /** Compares every byte of the range. Gives the offset of the first record that differs, or -1. */
    int firstDifference(ObjectId object, ObjectState version, int offset, int length, byte[] actual) {
        LongBuffer in = ContentRecord.view(actual).asLongBuffer();
        for (int at = offset; at < offset + length; at += GRANULE) {
            int first = (at - offset) % CHUNK / Long.BYTES;
            if (first == 0) {
                in.get(at / Long.BYTES, words, 0, Math.min(CHUNK, offset + length - at) / Long.BYTES);
            }
            if (!holds(first, actual, at, version.granules[at / GRANULE], object)) {
                int record = at;
                while (ContentRecord.at(actual, record).equals(expected(object, version, record))) {
                    record += ContentRecord.SIZE;
                }
                return record;
            }
        }
        return -1;
    }

    int differingGranules(ObjectId object, ObjectState version, ReadAnswer reading) {
        int count = 0;
        for (int at = 0; at < reading.length(); at += GRANULE) {
            count += firstDifference(object, version, at, GRANULE, reading.bytes()) < 0 ? 0 : 1;
        }
        return count;
    }

    static String describeDifference(ObjectId object, ObjectState version, int at, byte[] actual) {
        return "at offset " + at + " it holds " + ContentRecord.at(actual, at) + ", expected "
                + expected(object, version, at);
    }

    private static ContentRecord expected(ObjectId object, ObjectState version, int at) {
        Granule granule = version.granules[at / GRANULE];
        return granule.bytes != null
                ? ContentRecord.at(granule.bytes, at % GRANULE)
                : new ContentRecord(
                        (int) granule.stamp, (int) (granule.stamp >>> 32), object.inode(), object.stripe(), at);
    }

    private boolean holds(int firstWord, byte[] actual, int at, Granule granule, ObjectId object) {
        if (granule.bytes == null) {
            return areRecords(words, firstWord, granule.stamp, object, at);
        }
        return granule == Granule.ZEROS
                ? areZeros(words, firstWord)
                : Arrays.equals(actual, at, at + GRANULE, granule.bytes, 0, GRANULE);
    }

    private static void makeRecords(long[] w, long stamp, ObjectId object, long granuleOffset) {
        long inode = object.inode();
        long stripe = object.stripe();
        long offset = granuleOffset;
        for (int i = 0; i < WORDS_PER_GRANULE; i += WORDS_PER_RECORD) {
            w[i] = stamp;
            w[i + 1] = inode;
            w[i + 2] = stripe;
            w[i + 3] = offset;
            offset += ContentRecord.SIZE;
        }
    }

    /** From the granule before, which has the same stamp. */
    private static void continueRecords(byte[] bytes, int at) {
        System.arraycopy(bytes, at - GRANULE, bytes, at, GRANULE);
        for (int i = at + SECOND_OFFSET_BYTE; i < at + GRANULE; i += 4 * ContentRecord.SIZE) {
            byte second = (byte) (i >> Byte.SIZE);
            bytes[i] = second;
            bytes[i + ContentRecord.SIZE] = second;
            bytes[i + 2 * ContentRecord.SIZE] = second;
            bytes[i + 3 * ContentRecord.SIZE] = second;
        }
    }

    private static boolean areZeros(long[] w, int first) {
        long bits = 0;
        for (int i = first, end = first + WORDS_PER_GRANULE; i < end; i += 8) {
            bits |= (w[i] | w[i + 1]) | (w[i + 2] | w[i + 3]) | (w[i + 4] | w[i + 5]) | (w[i + 6] | w[i + 7]);
        }
        return bits == 0;
    }

    private static boolean areRecords(long[] w, int first, long stamp, ObjectId object, long granuleOffset) {
        long inode = object.inode();
        long stripe = object.stripe();
        long offset = granuleOffset;
        for (int i = first, end = first + WORDS_PER_GRANULE; i < end; i += WORDS_PER_RECORD) {
            // All four loads before any branch, so that they share one bounds check.
            long a = w[i];
            long b = w[i + 1];
            long c = w[i + 2];
            long d = w[i + 3];
            if (a != stamp || b != inode || c != stripe || d != offset) {
                return false;
            }
            offset += ContentRecord.SIZE;
        }
        return true;
    }
}
