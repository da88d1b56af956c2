package dev.powercut.oracle.image;

import java.nio.ByteBuffer;

/** Bytes that never change: in an array, or kept off the heap by the {@link Spool}. Any thread may read them. */
public final class Bytes {
    /** Shared with others, so only absolute reads are made of it. */
    final ByteBuffer buffer;

    final int from;
    private final int length;

    Bytes(ByteBuffer buffer, int from, int length) {
        this.buffer = buffer;
        this.from = from;
        this.length = length;
    }

    /** Makes no copy. */
    public static Bytes of(byte[] array) {
        return new Bytes(ByteBuffer.wrap(array), 0, array.length);
    }

    /** A copy of what remains in the buffer, which takes no room on the heap. */
    public static Bytes spooled(ByteBuffer source) {
        return Spool.add(source);
    }

    public int length() {
        return length;
    }

    /** A view. */
    public ByteBuffer slice(int first, int count) {
        return buffer.slice(from + first, count);
    }

    public byte[] toArray() {
        byte[] array = new byte[length];
        buffer.get(from, array);
        return array;
    }
}
