package dev.powercut.worker.linux;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Memory whose address a system call can take. Keep it in a field: it is freed once it is unreachable. */
public final class NativeBuffer {
    public final ByteBuffer bytes;
    public final long address;

    public NativeBuffer(int size) {
        bytes = ByteBuffer.allocateDirect(size).order(ByteOrder.nativeOrder());
        address = Linux.addressOf(bytes);
    }

    public int size() {
        return bytes.capacity();
    }

    /** Puts a C string at that offset, and returns its address. {@code raw} holds one byte in each char. */
    public long putString(int offset, String raw) {
        bytes.put(offset, raw.getBytes(ISO_8859_1)).put(offset + raw.length(), (byte) 0);
        return address + offset;
    }

    /** The first bytes, one to a char. */
    public String string(int length) {
        return new String(first(length), ISO_8859_1);
    }

    public byte[] first(int length) {
        byte[] copy = new byte[length];
        bytes.get(0, copy);
        return copy;
    }
}
