package dev.powercut.worker.calls;

import dev.powercut.worker.ptrace.Tracee;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** One entry of an {@code io_uring}'s submission queue: a {@code struct io_uring_sqe}. */
final class RingRequest {
    static final int BYTES = 64;

    /** The operations that can change or read a file, by their codes in linux/io_uring.h. */
    enum Operation {
        NOP(0),
        READV(1),
        WRITEV(2),
        FSYNC(3),
        READ_FIXED(4),
        WRITE_FIXED(5),
        FALLOCATE(17),
        OPENAT(18),
        CLOSE(19),
        FILES_UPDATE(20),
        READ(22),
        WRITE(23),
        OPENAT2(28),
        SPLICE(30),
        RENAMEAT(35),
        UNLINKAT(36),
        MKDIRAT(37),
        SYMLINKAT(38),
        LINKAT(39),
        FSETXATTR(41),
        SETXATTR(42),
        URING_CMD(46),
        FTRUNCATE(55),
        READV_FIXED(60),
        WRITEV_FIXED(61),
        /** Any other that there was when this was written. */
        HARMLESS(-1),
        UNKNOWN(-1);

        private static final int NEWEST = 63;
        private static final List<Operation> ALL = List.of(values());

        private final int code;

        Operation(int code) {
            this.code = code;
        }

        static Operation withCode(int code) {
            for (Operation operation : ALL) {
                if (operation.code == code) {
                    return operation;
                }
            }
            return code <= NEWEST ? HARMLESS : UNKNOWN;
        }

        boolean reads() {
            return this == READ || this == READV || this == READ_FIXED || this == READV_FIXED;
        }

        boolean writes() {
            return this == WRITE || this == WRITEV || this == WRITE_FIXED || this == WRITEV_FIXED;
        }

        boolean hasVectors() {
            return this == READV || this == WRITEV || this == READV_FIXED || this == WRITEV_FIXED;
        }
    }

    private static final int FIXED_FILE = 1;
    private static final int DRAIN = 2;
    private static final int LINK = 4;
    private static final int HARD_LINK = 8;
    private static final int SELECT_BUFFER = 32;
    private static final int INJECT_RESULT = 1;

    final Operation operation;

    private final Tracee tracee;
    private final long place;
    private final ByteBuffer fields;

    RingRequest(Tracee tracee, long place, ByteBuffer fields) {
        this.tracee = tracee;
        this.place = place;
        this.fields = fields;
        operation = Operation.withCode(fields.get(0) & 0xff);
    }

    int descriptor() {
        return fields.getInt(4);
    }

    long offset() {
        return fields.getLong(8);
    }

    long address() {
        return fields.getLong(16);
    }

    int length() {
        return fields.getInt(24);
    }

    int operationFlags() {
        return fields.getInt(28);
    }

    /** One more than the registered file that an open or a close is for, or 0. */
    int slot() {
        return fields.getInt(44);
    }

    long thirdAddress() {
        return fields.getLong(48);
    }

    ProgramBuffers buffers() {
        long length = Integer.toUnsignedLong(length());
        return operation.hasVectors()
                ? ProgramBuffers.vectors(tracee, address(), length)
                : ProgramBuffers.one(address(), length);
    }

    boolean usesRegisteredFile() {
        return has(FIXED_FILE);
    }

    boolean drains() {
        return has(DRAIN);
    }

    /** Whether the next request waits for this one. */
    boolean links() {
        return has(LINK | HARD_LINK);
    }

    boolean linksDespiteFailure() {
        return has(HARD_LINK);
    }

    boolean selectsBuffer() {
        return has(SELECT_BUFFER);
    }

    private boolean has(int flag) {
        return (fields.get(1) & flag) != 0;
    }

    /** Turns it into a request that does nothing, and reports that result. Its links and its tag stay. */
    void replaceByResult(long result) {
        ByteBuffer nothing = ByteBuffer.allocate(BYTES).order(ByteOrder.nativeOrder());
        nothing.put(1, (byte) (fields.get(1) & ~(FIXED_FILE | SELECT_BUFFER)))
                .putInt(4, -1)
                .putInt(24, (int) result)
                .putInt(28, INJECT_RESULT)
                .putLong(32, fields.getLong(32));
        tracee.memory.write(place, nothing.array());
    }
}
