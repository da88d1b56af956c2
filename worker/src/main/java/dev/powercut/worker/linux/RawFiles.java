package dev.powercut.worker.linux;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Asks the kernel about files whose paths are bytes, held one to a char. For one thread. Null means "no such thing". */
public final class RawFiles {
    public static final int CLOSE_ON_EXEC = 02000000;

    private static final int AT_SYMLINK_NOFOLLOW = 0x100;
    private static final int STATX_BASIC_AND_BIRTH = 0xfff;
    private static final int STATX_BIRTH = 0x800;
    private static final int AT_EMPTY_PATH = 0x1000;
    private static final int OWNER_READS_AND_WRITES = 0600;

    /** Room for a path below a prefix in {@code /proc}. */
    private final NativeBuffer name = new NativeBuffer(4 * 4096);

    private final NativeBuffer answer = new NativeBuffer(1 << 16);

    public @Nullable FileStatus status(String path, boolean follow) {
        return status(Linux.AT_FDCWD, path, follow ? 0 : AT_SYMLINK_NOFOLLOW);
    }

    public @Nullable FileStatus status(int descriptor) {
        return status(descriptor, "", AT_EMPTY_PATH);
    }

    private @Nullable FileStatus status(int from, String path, int flags) {
        if (Linux.call(SystemCall.STATX, from, put(path), flags, STATX_BASIC_AND_BIRTH, answer.address) < 0) {
            return null;
        }
        ByteBuffer statx = answer.bytes;
        long born = (statx.getInt(0) & STATX_BIRTH) == 0 ? 0 : timeAt(80);
        FileStatus.Id id = new FileStatus.Id(statx.getLong(136), statx.getLong(32), born);
        return new FileStatus(id, statx.getChar(28), statx.getInt(16), statx.getLong(40), timeAt(112));
    }

    private long timeAt(int offset) {
        return answer.bytes.getLong(offset) * 1_000_000_000 + answer.bytes.getInt(offset + 8);
    }

    public @Nullable String linkTarget(String path) {
        long length = Linux.call(SystemCall.READLINKAT, Linux.AT_FDCWD, put(path), answer.address, answer.size());
        return length < 0 ? null : answer.string((int) length);
    }

    /** Returns a descriptor, or an {@link Errno#result}. */
    public int open(String path, int flags) {
        return (int) Linux.call(SystemCall.OPENAT, Linux.AT_FDCWD, put(path), flags | CLOSE_ON_EXEC);
    }

    /** A program can hold a file open that its mode no longer lets anybody open. Its owner can change that for a moment. */
    public long despiteItsMode(String path, LongSupplier call) {
        long result = call.getAsLong();
        FileStatus status = result == Errno.EACCES.result ? status(path, true) : null;
        if (status != null && chmod(path, status.permissions() | OWNER_READS_AND_WRITES)) {
            result = call.getAsLong();
            chmod(path, status.permissions());
        }
        return result;
    }

    private boolean chmod(String path, int mode) {
        return Linux.call(SystemCall.FCHMODAT, Linux.AT_FDCWD, put(path), mode) == 0;
    }

    /** The extended attributes, by name. */
    public Map<String, String> xattrs(String path) {
        long length = Linux.call(SystemCall.LISTXATTR, put(path), answer.address, answer.size());
        Map<String, String> xattrs = new TreeMap<>();
        for (String key :
                length <= 0 ? new String[0] : answer.string((int) length - 1).split("\0", -1)) {
            long size = despiteItsMode(
                    path,
                    () -> Linux.call(
                            SystemCall.GETXATTR,
                            put(path),
                            name.putString(name.size() - 256, key),
                            answer.address,
                            answer.size()));
            if (size >= 0) {
                xattrs.put(key, answer.string((int) size));
            }
        }
        return xattrs;
    }

    /** The start of a file in {@code /proc} that one read gives; empty if it is gone. */
    public String head(String path) {
        int descriptor = open(path, 0);
        if (descriptor < 0) {
            return "";
        }
        String text = head(descriptor);
        Linux.call(SystemCall.CLOSE, descriptor);
        return text;
    }

    /** The same for one that is open. The kernel writes it anew for each read from its start. */
    public String head(int descriptor) {
        return answer.string((int) Math.max(0, Linux.call(SystemCall.PREAD64, descriptor, answer.address, 4096, 0)));
    }

    /** The value in the line {@code "name:\tvalue"} of such a file, or 0. */
    public static long field(String text, String name, int radix) {
        int start = text.indexOf(name.concat(":\t")) + name.length() + 2;
        return start < name.length() + 2 ? 0 : Long.parseLong(text, start, text.indexOf('\n', start), radix);
    }

    private long put(String path) {
        return name.putString(0, path.length() < name.size() ? path : "");
    }
}
