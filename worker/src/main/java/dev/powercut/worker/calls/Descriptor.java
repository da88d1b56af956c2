package dev.powercut.worker.calls;

import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.worker.linux.FileStatus;
import dev.powercut.worker.linux.Processor;
import org.jspecify.annotations.Nullable;

/**
 * What a thread has open, if that is a file, a directory or a disk.
 *
 * @param flags as {@code open} and {@code fcntl} have left them
 */
record Descriptor(KnownFile inode, String handle, FileStatus status, int flags, long position) {
    static final int ACCESS = 3;
    static final int READ_WRITE = 2;
    static final int PATH_ONLY = 010000000;

    private static final int APPEND = 02000;
    private static final int DATA_SYNC = 010000;
    private static final int FULL_SYNC = 04000000;

    // The flags of pwritev2, which asynchronous requests have too.
    private static final int RWF_DSYNC = 2;
    private static final int RWF_SYNC = 4;
    private static final int RWF_APPEND = 0x10;
    private static final int RWF_NOAPPEND = 0x20;

    boolean isUsable() {
        return (flags & PATH_ONLY) == 0;
    }

    boolean isWritable() {
        return (flags & ACCESS) != 0 && isUsable();
    }

    boolean isDirect() {
        return (flags & Processor.CURRENT.openDirect) != 0;
    }

    /** On Linux, {@code O_APPEND} overrides even the offset of a {@code pwrite}. */
    boolean appends(int writeFlags) {
        return ((flags & APPEND) != 0 && (writeFlags & RWF_NOAPPEND) == 0) || (writeFlags & RWF_APPEND) != 0;
    }

    /** Where a write goes. A negative offset stands for the descriptor's own. */
    long startOf(long offset, int writeFlags) {
        return appends(writeFlags) ? status.size() : offset < 0 ? position : offset;
    }

    boolean forbidsWriteAt(long start) {
        return inode.guarded && isWritable() && (start < status.size() || status.isBlockDevice());
    }

    /** The sync that ends a write, if any does. */
    Sync.@Nullable Call syncAfter(int writeFlags) {
        if ((flags & FULL_SYNC) != 0 || (writeFlags & RWF_SYNC) != 0) {
            return Sync.Call.FSYNC;
        }
        return (flags & DATA_SYNC) != 0 || (writeFlags & RWF_DSYNC) != 0 ? Sync.Call.FDATASYNC : null;
    }

    Descriptor with(FileStatus now) {
        return new Descriptor(inode, handle, now, flags, position);
    }

    boolean isReadable() {
        return (flags & ACCESS) != 1;
    }
}
