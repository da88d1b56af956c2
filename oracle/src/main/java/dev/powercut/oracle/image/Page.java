package dev.powercut.oracle.image;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What 4 KiB of a file held at one time: {@code length} bytes, then zeros. It never changes. It is a slice of one
 * write's own bytes, laid over the page as it was before, so that no write's bytes are held twice.
 */
public final class Page {
    public static final int PAGE = 4096;
    public static final int SECTOR = 512;

    private static final Bytes NO_BYTES = Bytes.of(new byte[PAGE]);
    public static final Page ZEROS = new Page(null, 0, NO_BYTES.buffer, 0, 0, 0);

    /** Layers are merged when copying them all costs as much as copying this many bytes. */
    private static final int MOST_COST = 4 * PAGE;

    private static final int COST_OF_A_LAYER = 96;

    private final @Nullable Page under;
    private final ByteBuffer data;
    private final int from;
    private final short at;
    private final short count;
    private final short length;
    private final short cost;
    private volatile long hash;

    private Page(@Nullable Page under, int at, ByteBuffer data, int from, int count, int length) {
        this.under = under;
        this.data = data;
        this.from = from;
        this.at = (short) at;
        this.count = (short) count;
        this.length = (short) length;
        this.cost = (short) ((under == null ? 0 : under.cost) + count + COST_OF_A_LAYER);
    }

    static Page of(Bytes bytes) {
        return new Page(null, 0, bytes.buffer, bytes.from, bytes.length(), bytes.length());
    }

    /** The same in one piece, and off the heap. */
    public Page spooled() {
        return of(Bytes.spooled(ByteBuffer.wrap(bytes())));
    }

    /** A page whose every sector comes from the page at that position. */
    public static Page ofSectors(Page[] sources) {
        byte[] bytes = new byte[PAGE];
        for (int sector = 0; sector < sources.length; sector++) {
            sources[sector].copyTo(sector * SECTOR, bytes, sector * SECTOR, SECTOR);
        }
        return of(Bytes.of(bytes));
    }

    public Page written(int where, Bytes bytes, int first, int size) {
        Page below = this;
        if (length == 0 || (where == 0 && size >= length)) {
            below = null;
        } else if (cost > MOST_COST) {
            below = spooled();
        }
        return new Page(below, where, bytes.buffer, bytes.from + first, size, Math.max(length, where + size));
    }

    /** This page with zeros in a range, which may reach past either end of it. */
    public Page erased(long first, long end) {
        if (first >= length || end <= 0) {
            return this;
        }
        int start = (int) Math.max(first, 0);
        return end >= length
                ? new Page(under, at, data, from, count, start)
                : written(start, NO_BYTES, 0, (int) end - start);
    }

    /** Copies {@code size} bytes from {@code first} on into an array that holds zeros. */
    public void copyTo(int first, byte[] target, int where, int size) {
        int end = Math.min(first + size, length);
        if (under != null && (first < at || end > at + count)) {
            under.copyTo(first, target, where, end - first);
        }
        int start = Math.max(first, at);
        int own = Math.min(end, at + count) - start;
        if (own > 0) {
            data.get(from + start - at, target, where + start - first, own);
        }
    }

    private byte[] bytes() {
        byte[] bytes = new byte[length];
        copyTo(0, bytes, 0, length);
        return bytes;
    }

    public int length() {
        return length;
    }

    private boolean isOneSlice() {
        return at == 0 && count >= length;
    }

    void putInto(ByteBuffer buffer) {
        if (isOneSlice()) {
            buffer.put(buffer.position(), data, from, length).position(buffer.position() + length);
        } else {
            buffer.put(bytes());
        }
    }

    public long hash() {
        long known = hash;
        if (known == 0) {
            known = isOneSlice() ? Hashes.of(data, from, length) : Hashes.of(ByteBuffer.wrap(bytes()), 0, length);
            hash = known;
        }
        return known;
    }

    /** Where the page with that byte starts. */
    public static long startOf(long offset) {
        return offset - offset % PAGE;
    }

    /** How many pages that many bytes take. */
    public static int countFor(long bytes) {
        return Math.toIntExact((bytes + PAGE - 1) / PAGE);
    }
}
