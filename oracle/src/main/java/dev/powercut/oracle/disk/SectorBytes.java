package dev.powercut.oracle.disk;

import static dev.powercut.engine.api.Disk.SECTOR;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One sector's content, within an array of the {@link SectorPool}. */
final class SectorBytes {
    static final SectorBytes ZEROS = new SectorBytes(new byte[SECTOR], 0);

    private final byte[] chunk;
    private final int start;

    @Nullable
    SectorBytes nextFree;

    SectorBytes(byte[] chunk, int start) {
        this.chunk = chunk;
        this.start = start;
    }

    void copyFrom(byte[] source, int from) {
        System.arraycopy(source, from, chunk, start, SECTOR);
    }

    void copyFrom(SectorBytes other) {
        copyFrom(other.chunk, other.start);
    }

    void copyTo(byte[] into, int from) {
        System.arraycopy(chunk, start, into, from, SECTOR);
    }

    byte[] head(int length) {
        return Arrays.copyOfRange(chunk, start, start + length);
    }

    boolean startsWith(byte[] head) {
        return Arrays.equals(chunk, start, start + head.length, head, 0, head.length);
    }

    void flip(int index) {
        chunk[start + index] ^= (byte) 0xFF;
    }
}
