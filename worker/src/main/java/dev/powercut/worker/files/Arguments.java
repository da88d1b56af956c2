package dev.powercut.worker.files;

import dev.powercut.oracle.image.RawNames;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.NativeBuffer;
import dev.powercut.worker.linux.SystemCall;
import java.io.IOException;

/** The memory that the calls of a {@link FileJob} point to. A worker does one job at a time. */
final class Arguments {
    private static final int PATH_MAX = 4096;
    private static final NativeBuffer FIRST = new NativeBuffer(PATH_MAX);
    private static final NativeBuffer SECOND = new NativeBuffer(PATH_MAX);

    /** Room for the largest extended attribute. */
    static final NativeBuffer BYTES = new NativeBuffer((64 << 10) + 1);

    private Arguments() {}

    static long first(String raw) {
        return FIRST.putString(0, raw);
    }

    static long second(String raw) {
        return SECOND.putString(0, raw);
    }

    /** A failure names the file. */
    static long require(SystemCall call, String path, long... arguments) throws IOException {
        try {
            return Linux.require(call, arguments);
        } catch (IOException e) {
            throw new IOException(RawNames.quote(path) + ": " + e.getMessage(), e);
        }
    }
}
