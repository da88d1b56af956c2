package dev.powercut.engine.adapters;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import jnr.ffi.Pointer;
import org.lmdbjava.BufferProxy;
import org.lmdbjava.Meta;

/**
 * Passes byte arrays to and from LMDB. The proxy for them in lmdbjava 0.9.1 lets the garbage collector free a native
 * copy that LMDB has yet to read, and the one for buffers needs {@code --add-opens}.
 */
final class LmdbBytes extends BufferProxy<byte[]> {
    /** A call takes a key and a value, so a thread's last two copies are kept. */
    private final ThreadLocal<Deque<ByteBuffer>> copies =
            ThreadLocal.withInitial(() -> new ArrayDeque<>(List.of(ByteBuffer.allocate(0), ByteBuffer.allocate(0))));

    LmdbBytes() {
        Meta.version();
    }

    @Override
    protected void in(byte[] bytes, Pointer value, long address) {
        ByteBuffer copy = copies.get().remove();
        if (copy.capacity() <= bytes.length) {
            copy = ByteBuffer.allocateDirect(bytes.length + 1);
        }
        copies.get().add(copy.put(0, bytes));
        value.putLong(STRUCT_FIELD_OFFSET_SIZE, bytes.length);
        value.putLong(
                STRUCT_FIELD_OFFSET_DATA, Pointer.wrap(value.getRuntime(), copy).address());
    }

    @Override
    protected void in(byte[] bytes, int size, Pointer value, long address) {
        throw new UnsupportedOperationException("the adapter reserves no space");
    }

    @Override
    protected byte[] out(byte[] unused, Pointer value, long address) {
        byte[] bytes = new byte[Math.toIntExact(value.getLong(STRUCT_FIELD_OFFSET_SIZE))];
        if (bytes.length > 0) {
            Pointer.wrap(value.getRuntime(), value.getLong(STRUCT_FIELD_OFFSET_DATA))
                    .get(0, bytes, 0, bytes.length);
        }
        return bytes;
    }

    /** This method and the next are what lmdbjava 0.9.3 calls, with the types that its generic ones erase to. */
    @SuppressWarnings("ProtectedMembersInFinalClass")
    protected Pointer in(Object bytes, Pointer value) {
        in((byte[]) bytes, value, value.address());
        return value;
    }

    @SuppressWarnings("ProtectedMembersInFinalClass")
    protected Object out(Object unused, Pointer value) {
        return out((byte[]) unused, value, value.address());
    }

    @Override
    protected byte[] allocate() {
        return new byte[0];
    }

    @Override
    protected void deallocate(byte[] bytes) {}

    @Override
    protected byte[] getBytes(byte[] bytes) {
        return bytes.clone();
    }

    @Override
    protected Comparator<byte[]> getSignedComparator() {
        return Arrays::compare;
    }

    @Override
    protected Comparator<byte[]> getUnsignedComparator() {
        return Arrays::compareUnsigned;
    }
}
