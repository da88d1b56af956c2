package dev.powercut.worker.ptrace;

import dev.powercut.worker.linux.Errno;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.NativeBuffer;
import dev.powercut.worker.linux.SystemCall;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** The memory of a traced process. */
public final class ProcessMemory {
    private static final int LONGEST_PATH = 4096;

    /** No page is smaller, so a read that ends at a multiple of this does not run into one that is not there. */
    private static final int PAGE = 4096;

    private final Halts halts;
    private final int thread;

    ProcessMemory(Halts halts, int thread) {
        this.halts = halts;
        this.thread = thread;
    }

    /** Null unless all of it can be read. */
    public @Nullable ByteBuffer read(long address, int length) {
        ByteBuffer copy = ByteBuffer.allocate(length).order(ByteOrder.nativeOrder());
        for (int done = 0; done < length; done += halts.transfer.size()) {
            int part = Math.min(length - done, halts.transfer.size());
            if (!read(address + done, halts.transfer.address, part)) {
                return null;
            }
            copy.put(done, halts.transfer.bytes, 0, part);
        }
        return copy;
    }

    /** Into our own memory. Returns whether all of it could be read. */
    public boolean read(long address, long ours, int length) {
        return copy(SystemCall.PROCESS_VM_READV, address, ours, length) == length;
    }

    /** A C string, one byte to a char. Null if the kernel would not take it for a path either. */
    public @Nullable String path(long address) {
        String text = "";
        while (text.length() < LONGEST_PATH) {
            long at = address + text.length();
            int part = (int) Math.min(256, PAGE - (at & PAGE - 1));
            if (!read(at, halts.transfer.address, part)) {
                return null;
            }
            text = text.concat(halts.transfer.string(part));
            int end = text.indexOf('\0');
            if (end >= 0) {
                return text.substring(0, end);
            }
        }
        return null;
    }

    public void write(long address, byte[] bytes) {
        for (int done = 0; done < bytes.length; done += halts.transfer.size()) {
            int part = Math.min(bytes.length - done, halts.transfer.size());
            halts.transfer.bytes.put(0, bytes, done, part);
            write(address + done, halts.transfer.address, part);
        }
    }

    /** From our own memory. Returns whether all of it could be written. */
    public boolean write(long address, long ours, int length) {
        return copy(SystemCall.PROCESS_VM_WRITEV, address, ours, length) == length;
    }

    public void writeLongs(long address, long... numbers) {
        ByteBuffer bytes = ByteBuffer.allocate(8 * numbers.length).order(ByteOrder.nativeOrder());
        bytes.asLongBuffer().put(numbers);
        write(address, bytes.array());
    }

    /** Whether the kernel keeps us out, as it does for a program that may be run but not read. */
    public boolean isClosed() {
        return copy(SystemCall.PROCESS_VM_READV, 0, halts.transfer.address, 1) == Errno.EPERM.result;
    }

    private long copy(SystemCall direction, long theirs, long ours, int length) {
        NativeBuffer vectors = halts.scratch;
        vectors.bytes.putLong(0, ours).putLong(8, length).putLong(16, theirs).putLong(24, length);
        return Linux.call(direction, thread, vectors.address, 1, vectors.address + 16, 1, 0);
    }
}
