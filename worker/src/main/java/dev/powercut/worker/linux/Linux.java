package dev.powercut.worker.linux;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Makes system calls, by way of the C library that the JVM has loaded, whichever that is. */
public final class Linux {
    /** In place of a directory's descriptor: the working directory. */
    public static final int AT_FDCWD = -100;

    static {
        JnaLibrary.unpack();
        Native.register(Linux.class, NativeLibrary.getProcess());
    }

    private Linux() {}

    /** Returns what the kernel does: the result, or an {@link Errno#result}. Missing arguments are 0. */
    public static long call(SystemCall call, long... arguments) {
        int count = arguments.length;
        long result = syscall(
                call.number,
                count > 0 ? arguments[0] : 0,
                count > 1 ? arguments[1] : 0,
                count > 2 ? arguments[2] : 0,
                count > 3 ? arguments[3] : 0,
                count > 4 ? arguments[4] : 0,
                count > 5 ? arguments[5] : 0);
        return result == -1 ? -Native.getLastError() : result;
    }

    /** For a call that has no reason to fail. */
    public static long require(SystemCall call, long... arguments) throws IOException {
        return checked(call, call(call, arguments));
    }

    /** Returns the result of a call, unless it is an error. */
    public static long checked(SystemCall call, long result) throws IOException {
        if (Errno.isFailure(result)) {
            throw new IOException(call + ": " + strerror((int) -result));
        }
        return result;
    }

    /**
     * Starts {@code /bin/sh -c script} with no environment, as a child of the calling thread, and returns its id.
     * {@link ProcessBuilder} will not do for a child that is to be traced: Java would take its first stop for its exit.
     */
    public static int spawnShell(String script) throws IOException {
        NativeBuffer memory = new NativeBuffer(64 + script.length() + 1);
        long shell = memory.putString(48, "/bin/sh");
        memory.bytes.putLong(0, shell).putLong(8, memory.putString(56, "-c")).putLong(16, memory.putString(64, script));
        int error = posix_spawn(memory.address + 32, shell, 0, 0, memory.address, memory.address + 24);
        checked(SystemCall.EXECVE, -error);
        return memory.bytes.getInt(32);
    }

    /** The ends for reading and for writing. Neither is passed on to a program. */
    public static int[] pipe() throws IOException {
        NativeBuffer ends = new NativeBuffer(8);
        require(SystemCall.PIPE2, ends.address, RawFiles.CLOSE_ON_EXEC);
        return new int[] {ends.bytes.getInt(0), ends.bytes.getInt(4)};
    }

    /** Whether our memory holds the same at two addresses. */
    public static boolean areEqual(long one, long other, int length) {
        return memcmp(one, other, length) == 0;
    }

    static long addressOf(ByteBuffer direct) {
        return Pointer.nativeValue(Native.getDirectBufferPointer(direct));
    }

    private static native long syscall(long number, long a, long b, long c, long d, long e, long f);

    private static native int memcmp(long one, long other, long length);

    private static native String strerror(int error);

    private static native int posix_spawn(
            long id, long path, long actions, long attributes, long words, long variables);
}
