package dev.powercut.worker.calls;

import dev.powercut.worker.ptrace.Tracee;
import java.nio.ByteBuffer;

/** Stretches of a program's memory that a call reads or fills, one after the other. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ProgramBuffers(long[] addresses, long[] lengths) {
    private static final int MOST_VECTORS = 1024;

    static ProgramBuffers one(long address, long length) {
        return new ProgramBuffers(new long[] {address}, new long[] {length});
    }

    /** From an array of {@code struct iovec}. None if the kernel will not take it either. */
    static ProgramBuffers vectors(Tracee tracee, long address, long count) {
        ByteBuffer vectors = count < 0 || count > MOST_VECTORS ? null : tracee.memory.read(address, 16 * (int) count);
        ProgramBuffers buffers = new ProgramBuffers(
                new long[vectors == null ? 0 : (int) count], new long[vectors == null ? 0 : (int) count]);
        for (int i = 0; vectors != null && i < count; i++) {
            buffers.addresses[i] = vectors.getLong(16 * i);
            buffers.lengths[i] = vectors.getLong(16 * i + 8);
        }
        return buffers;
    }

    long length() {
        long sum = 0;
        for (long each : lengths) {
            sum += each;
        }
        return sum;
    }
}
