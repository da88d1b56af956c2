package dev.powercut.worker.calls;

import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.trace.FileEvent;
import dev.powercut.worker.linux.FileStatus;
import dev.powercut.worker.linux.NativeBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Reports changes to the bytes of recorded files. The bytes come from the file itself, after the call: that is right
 * wherever the kernel took them from, and whatever other threads did to the buffer.
 */
final class Contents {
    /** A longer write is recorded as several, which is what a crash makes of it anyway. */
    private static final int LONGEST_WRITE = 8 << 20;

    private static final int KEEP_SIZE = 1;
    private static final int PUNCH_HOLE = 2;
    private static final int ZERO_RANGE = 0x10;

    private final Host host;
    private final KnownFiles inodes;
    private final MappedFiles mapped;
    private NativeBuffer buffer = new NativeBuffer(1 << 16);

    Contents(Host host, KnownFiles inodes, MappedFiles mapped) {
        this.host = host;
        this.inodes = inodes;
        this.mapped = mapped;
    }

    /** The file has got {@code count} bytes at {@code start}, or may have, if the source says so. */
    void written(
            KnownFile inode,
            RealFile file,
            long start,
            long count,
            FileEvent.Wrote.Source source,
            Sync.@Nullable Call sync) {
        FileStatus status = file.status();
        inodes.stamp(status);
        long end = start + Math.min(count, status.size() - start);
        for (long at = start; at < end; at += LONGEST_WRITE) {
            int length = (int) Math.min(LONGEST_WRITE, end - at);
            if (length > buffer.size()) {
                buffer = new NativeBuffer(Integer.highestOneBit(length - 1) * 2);
            }
            if (file.read(buffer.address, length, at) != length) {
                host.post(new FileEvent.Refused(inode.number, inode.path, "cannot be read back after a write"));
                return;
            }
            byte[] data = buffer.first(length);
            mapped.noteWrite(inode, at, data);
            host.post(new FileEvent.Wrote(inode.number, at, data, source));
        }
        // The kernel syncs what it has written before it lets a killed thread die. But the call may not have begun.
        if (sync != null && end > start && source == FileEvent.Wrote.Source.CALL) {
            host.post(new FileEvent.Synced(inode.number, sync, start, end, 0));
        }
    }

    /** All of a file that has come from outside, but for its holes. */
    void arrived(KnownFile inode, RealFile file) {
        for (long start = file.dataFrom(0), end; start >= 0; start = file.dataFrom(end)) {
            end = file.holeFrom(start);
            written(inode, file, start, end - start, FileEvent.Wrote.Source.CALL, null);
        }
        resized(inode, "truncate", file.status());
    }

    void resized(KnownFile inode, String how, FileStatus now) {
        inodes.stamp(now);
        mapped.noteZeros(inode, now.size(), Long.MAX_VALUE);
        host.post(new FileEvent.Resized(inode.number, how, now.size()));
    }

    /** Whether {@code fallocate} in this mode does more than to allocate. */
    static boolean overwrites(int mode) {
        return (mode & ~KEEP_SIZE) != 0;
    }

    /** After a {@code fallocate} that succeeded. */
    void allocated(KnownFile inode, int mode, long from, long length, FileStatus now) {
        if ((mode & ~(KEEP_SIZE | PUNCH_HOLE | ZERO_RANGE)) != 0) {
            String reason = "gets a fallocate with the mode 0x" + Integer.toHexString(mode) + ", which is not modelled";
            host.post(new FileEvent.Refused(inode.number, inode.path, reason));
        } else if (overwrites(mode)) {
            inodes.stamp(now);
            mapped.noteZeros(inode, from, from + length);
            host.post(new FileEvent.Erased(inode.number, from, from + length));
        }
        resized(inode, "fallocate", now);
    }
}
