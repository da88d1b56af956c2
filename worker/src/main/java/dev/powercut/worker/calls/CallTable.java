package dev.powercut.worker.calls;

import static dev.powercut.worker.linux.SystemCall.*;

import dev.powercut.worker.linux.SystemCall;
import dev.powercut.worker.ptrace.CallFilter;
import java.util.EnumSet;
import java.util.Set;

/**
 * Which calls stop a thread. One that is not here cannot change what a crash state holds. Those that are newer than
 * {@link SystemCall#NEWEST} stop too, and are refused, so that none can slip by.
 */
final class CallTable {
    private static final int WRITES_CREATES_OR_TRUNCATES = 03 | 0100 | 01000;
    private static final int MS_SYNC = 4;

    static final int SET_DUMPABLE = 4;

    /** They can harm a file that is not open, or open it so that others can. */
    private static final Set<SystemCall> BY_NAME = EnumSet.of(
            CREAT,
            OPENAT2,
            TRUNCATE,
            MKDIR,
            MKDIRAT,
            MKNOD,
            MKNODAT,
            SYMLINK,
            SYMLINKAT,
            LINK,
            LINKAT,
            UNLINK,
            UNLINKAT,
            RMDIR,
            RENAME,
            RENAMEAT,
            RENAMEAT2,
            IO_URING_SETUP,
            IO_URING_REGISTER,
            IO_URING_ENTER);

    private static final Set<SystemCall> BY_DESCRIPTOR = EnumSet.of(
            WRITE,
            WRITEV,
            PWRITE64,
            PWRITEV,
            PWRITEV2,
            SENDFILE,
            SPLICE,
            COPY_FILE_RANGE,
            FTRUNCATE,
            FALLOCATE,
            IOCTL,
            IO_SUBMIT);

    private static final Set<SystemCall> ONLY_RECORDED = EnumSet.of(
            FSYNC,
            FDATASYNC,
            SYNC,
            SYNCFS,
            VMSPLICE,
            IO_DESTROY,
            CHMOD,
            FCHMOD,
            FCHMODAT,
            FCHMODAT2,
            CHOWN,
            LCHOWN,
            FCHOWN,
            FCHOWNAT,
            UTIME,
            UTIMES,
            FUTIMESAT,
            UTIMENSAT,
            SETXATTR,
            LSETXATTR,
            FSETXATTR,
            SETXATTRAT,
            REMOVEXATTR,
            LREMOVEXATTR,
            FREMOVEXATTR,
            REMOVEXATTRAT);

    /** What they do to a directory is not modelled. */
    private static final Set<SystemCall> REFUSED = EnumSet.of(
            MOUNT,
            MOVE_MOUNT,
            UMOUNT2,
            PIVOT_ROOT,
            SETNS,
            SWAPON,
            ACCT,
            OPEN_BY_HANDLE_AT,
            REMAP_FILE_PAGES,
            FILE_SETATTR);

    private CallTable() {}

    /** Where nothing is recorded, calls on descriptors run free until a process opens a file of the user's. */
    static CallFilter filterFor(Rules rules) {
        boolean recorded = rules.recording() != null;
        CallFilter filter = recorded ? forDescriptors() : new CallFilter();
        BY_NAME.forEach(filter::stopAt);
        filter.stopIfEqual(PRCTL, 0, SET_DUMPABLE);
        filter.stopIfAnyBit(MMAP, 3, MappingCalls.SHARED);
        // The size of the buffer is what tells a question to us from the many others.
        filter.stopIfEqual(READLINK, 2, Calls.JAVAS_LINK_BYTES);
        filter.stopIfEqual(READLINKAT, 3, Calls.JAVAS_LINK_BYTES);
        if (recorded || !rules.hidden().isEmpty()) {
            filter.stopAt(OPEN);
            filter.stopAt(OPENAT);
        } else {
            filter.stopIfAnyBit(OPEN, 1, WRITES_CREATES_OR_TRUNCATES);
            filter.stopIfAnyBit(OPENAT, 2, WRITES_CREATES_OR_TRUNCATES);
        }
        if (recorded) {
            ONLY_RECORDED.forEach(filter::stopAt);
            REFUSED.forEach(filter::stopAt);
            filter.stopIfAnyBit(MSYNC, 2, MS_SYNC);
        }
        return filter;
    }

    static CallFilter forDescriptors() {
        CallFilter filter = new CallFilter();
        BY_DESCRIPTOR.forEach(filter::stopAt);
        filter.stopIfAnyBit(MPROTECT, 2, MappingCalls.WRITABLE);
        filter.stopIfAnyBit(PKEY_MPROTECT, 2, MappingCalls.WRITABLE);
        return filter;
    }

    /** Whether a machine that records nothing must handle it all the same. */
    static boolean guardsNames(SystemCall call) {
        return BY_NAME.contains(call) || call == OPEN || call == OPENAT || call == READLINK || call == READLINKAT;
    }
}
