package dev.powercut.worker.calls;

import static java.util.Objects.requireNonNull;

import dev.powercut.worker.linux.FileStatus;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.RawFiles;
import dev.powercut.worker.linux.SystemCall;
import org.jspecify.annotations.Nullable;

/** A traced program's file, which we have opened too. It stays the same file whatever becomes of its name. */
final class RealFile {
    static final int READ_ONLY = 0;

    private static final int SEEK_DATA = 3;
    private static final int SEEK_HOLE = 4;

    final int descriptor;

    private final RawFiles files;

    private RealFile(RawFiles files, int descriptor) {
        this.files = files;
        this.descriptor = descriptor;
    }

    /** Null if it is not there, or is closed to us. */
    static @Nullable RealFile open(RawFiles files, String handle, int access) {
        int descriptor = (int) files.despiteItsMode(handle, () -> files.open(handle, access));
        return descriptor < 0 ? null : new RealFile(files, descriptor);
    }

    FileStatus status() {
        return requireNonNull(files.status(descriptor));
    }

    /** Returns how many bytes there were, or an {@link Errno#result}. */
    long read(long address, int length, long offset) {
        return Linux.call(SystemCall.PREAD64, descriptor, address, length, offset);
    }

    /** The first byte from there on that lies in no hole; negative if there is none. */
    long dataFrom(long offset) {
        return Linux.call(SystemCall.LSEEK, descriptor, offset, SEEK_DATA);
    }

    long holeFrom(long offset) {
        return Linux.call(SystemCall.LSEEK, descriptor, offset, SEEK_HOLE);
    }

    void close() {
        Linux.call(SystemCall.CLOSE, descriptor);
    }
}
