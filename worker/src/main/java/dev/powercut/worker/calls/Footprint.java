package dev.powercut.worker.calls;

import static dev.powercut.worker.linux.SystemCall.ACCESS;
import static dev.powercut.worker.linux.SystemCall.BIND;
import static dev.powercut.worker.linux.SystemCall.CHDIR;
import static dev.powercut.worker.linux.SystemCall.CHMOD;
import static dev.powercut.worker.linux.SystemCall.CHOWN;
import static dev.powercut.worker.linux.SystemCall.CHROOT;
import static dev.powercut.worker.linux.SystemCall.CONNECT;
import static dev.powercut.worker.linux.SystemCall.CREAT;
import static dev.powercut.worker.linux.SystemCall.EXECVE;
import static dev.powercut.worker.linux.SystemCall.EXECVEAT;
import static dev.powercut.worker.linux.SystemCall.FACCESSAT;
import static dev.powercut.worker.linux.SystemCall.FACCESSAT2;
import static dev.powercut.worker.linux.SystemCall.FANOTIFY_MARK;
import static dev.powercut.worker.linux.SystemCall.FCHMODAT;
import static dev.powercut.worker.linux.SystemCall.FCHMODAT2;
import static dev.powercut.worker.linux.SystemCall.FCHOWNAT;
import static dev.powercut.worker.linux.SystemCall.FILE_GETATTR;
import static dev.powercut.worker.linux.SystemCall.FILE_SETATTR;
import static dev.powercut.worker.linux.SystemCall.FUTIMESAT;
import static dev.powercut.worker.linux.SystemCall.GETXATTR;
import static dev.powercut.worker.linux.SystemCall.GETXATTRAT;
import static dev.powercut.worker.linux.SystemCall.INOTIFY_ADD_WATCH;
import static dev.powercut.worker.linux.SystemCall.IO_URING_SETUP;
import static dev.powercut.worker.linux.SystemCall.LCHOWN;
import static dev.powercut.worker.linux.SystemCall.LGETXATTR;
import static dev.powercut.worker.linux.SystemCall.LINK;
import static dev.powercut.worker.linux.SystemCall.LINKAT;
import static dev.powercut.worker.linux.SystemCall.LISTEN;
import static dev.powercut.worker.linux.SystemCall.LISTXATTR;
import static dev.powercut.worker.linux.SystemCall.LISTXATTRAT;
import static dev.powercut.worker.linux.SystemCall.LLISTXATTR;
import static dev.powercut.worker.linux.SystemCall.LREMOVEXATTR;
import static dev.powercut.worker.linux.SystemCall.LSETXATTR;
import static dev.powercut.worker.linux.SystemCall.LSTAT;
import static dev.powercut.worker.linux.SystemCall.MKDIR;
import static dev.powercut.worker.linux.SystemCall.MKDIRAT;
import static dev.powercut.worker.linux.SystemCall.MKNOD;
import static dev.powercut.worker.linux.SystemCall.MKNODAT;
import static dev.powercut.worker.linux.SystemCall.MOUNT;
import static dev.powercut.worker.linux.SystemCall.MQ_OPEN;
import static dev.powercut.worker.linux.SystemCall.MSGGET;
import static dev.powercut.worker.linux.SystemCall.NAME_TO_HANDLE_AT;
import static dev.powercut.worker.linux.SystemCall.NEWFSTATAT;
import static dev.powercut.worker.linux.SystemCall.OPEN;
import static dev.powercut.worker.linux.SystemCall.OPENAT;
import static dev.powercut.worker.linux.SystemCall.OPENAT2;
import static dev.powercut.worker.linux.SystemCall.OPEN_TREE;
import static dev.powercut.worker.linux.SystemCall.PIVOT_ROOT;
import static dev.powercut.worker.linux.SystemCall.READLINK;
import static dev.powercut.worker.linux.SystemCall.READLINKAT;
import static dev.powercut.worker.linux.SystemCall.REMOVEXATTR;
import static dev.powercut.worker.linux.SystemCall.REMOVEXATTRAT;
import static dev.powercut.worker.linux.SystemCall.RENAME;
import static dev.powercut.worker.linux.SystemCall.RENAMEAT;
import static dev.powercut.worker.linux.SystemCall.RENAMEAT2;
import static dev.powercut.worker.linux.SystemCall.RMDIR;
import static dev.powercut.worker.linux.SystemCall.SENDMMSG;
import static dev.powercut.worker.linux.SystemCall.SENDMSG;
import static dev.powercut.worker.linux.SystemCall.SENDTO;
import static dev.powercut.worker.linux.SystemCall.SETNS;
import static dev.powercut.worker.linux.SystemCall.SETXATTR;
import static dev.powercut.worker.linux.SystemCall.SETXATTRAT;
import static dev.powercut.worker.linux.SystemCall.SHMGET;
import static dev.powercut.worker.linux.SystemCall.STAT;
import static dev.powercut.worker.linux.SystemCall.STATFS;
import static dev.powercut.worker.linux.SystemCall.STATX;
import static dev.powercut.worker.linux.SystemCall.TRUNCATE;
import static dev.powercut.worker.linux.SystemCall.UNLINK;
import static dev.powercut.worker.linux.SystemCall.UNLINKAT;
import static dev.powercut.worker.linux.SystemCall.UNSHARE;
import static dev.powercut.worker.linux.SystemCall.UTIME;
import static dev.powercut.worker.linux.SystemCall.UTIMENSAT;
import static dev.powercut.worker.linux.SystemCall.UTIMES;

import dev.powercut.oracle.image.Look;
import dev.powercut.worker.linux.FileStatus;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.RawFiles;
import dev.powercut.worker.linux.SystemCall;
import dev.powercut.worker.ptrace.CallFilter;
import dev.powercut.worker.ptrace.Tracee;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that some commands learn of the directory. A descriptor tells no more than the open that gave it is charged with,
 * so only calls with a path stop. Where we cannot tell what a call learns, it counts as a look at everything.
 */
public final class Footprint {
    /** The first argument is a path. */
    private static final Set<SystemCall> BY_PATH = EnumSet.of(
            OPEN,
            CREAT,
            STAT,
            LSTAT,
            ACCESS,
            READLINK,
            EXECVE,
            CHDIR,
            STATFS,
            TRUNCATE,
            MKDIR,
            MKNOD,
            UNLINK,
            RMDIR,
            RENAME,
            LINK,
            CHMOD,
            CHOWN,
            LCHOWN,
            UTIME,
            UTIMES,
            GETXATTR,
            LGETXATTR,
            LISTXATTR,
            LLISTXATTR,
            SETXATTR,
            LSETXATTR,
            REMOVEXATTR,
            LREMOVEXATTR);

    /** The first two are a directory and a path. */
    private static final Set<SystemCall> BY_PATH_AT = EnumSet.of(
            OPENAT,
            OPENAT2,
            NEWFSTATAT,
            STATX,
            FACCESSAT,
            FACCESSAT2,
            READLINKAT,
            MKDIRAT,
            MKNODAT,
            UNLINKAT,
            RENAMEAT,
            RENAMEAT2,
            LINKAT,
            FCHMODAT,
            FCHMODAT2,
            FCHOWNAT,
            FUTIMESAT,
            UTIMENSAT,
            GETXATTRAT,
            LISTXATTRAT,
            SETXATTRAT,
            REMOVEXATTRAT,
            FILE_GETATTR,
            FILE_SETATTR);

    /** They learn no more of a directory than that it is there. */
    private static final Set<SystemCall> PASSING =
            EnumSet.of(ACCESS, FACCESSAT, FACCESSAT2, READLINK, READLINKAT, CHDIR, MKDIR, MKDIRAT);

    /** With these a process can change what paths mean, use them unseen, or ask a process that we do not follow. */
    private static final Set<SystemCall> OPAQUE = EnumSet.of(
            CHROOT,
            PIVOT_ROOT,
            MOUNT,
            OPEN_TREE,
            SETNS,
            UNSHARE,
            EXECVEAT,
            NAME_TO_HANDLE_AT,
            INOTIFY_ADD_WATCH,
            FANOTIFY_MARK,
            IO_URING_SETUP,
            BIND,
            LISTEN,
            SENDTO,
            SENDMSG,
            SENDMMSG,
            MSGGET,
            SHMGET,
            MQ_OPEN);

    /** The kernel gives up after as many. */
    private static final int MOST_INTERPRETERS = 5;

    private final Set<Look> looks = new LinkedHashSet<>(List.of(new Look("", Look.Depth.PASSAGE)));
    private final RawFiles files;
    private final Territory territory;
    private final PathFinder paths;

    Footprint(RawFiles files, Territory territory, String view) {
        this.files = files;
        this.territory = territory;
        paths = new PathFinder(files, territory, view, path -> add(path, Look.Depth.PASSAGE));
    }

    /** In addition to the machine's own. */
    public static CallFilter filter() {
        CallFilter filter = new CallFilter();
        Stream.of(BY_PATH, BY_PATH_AT, OPAQUE, Set.of(CONNECT))
                .flatMap(Set::stream)
                .sorted()
                .forEach(filter::stopAt);
        return filter;
    }

    /** In the order in which they were first made. */
    List<Look> looks() {
        return looks.contains(Look.EVERYTHING) ? List.of(Look.EVERYTHING) : List.copyOf(looks);
    }

    /** Before the call is made. Returns whether it is one that {@link #filter} stops. */
    boolean note(Caller caller, SystemCall call) {
        Tracee t = caller.tracee;
        Look.Depth depth = PASSING.contains(call) ? Look.Depth.PASSAGE : Look.Depth.LISTING;
        switch (call) {
            // What moves is later looked at under another name.
            case RENAME, LINK -> {
                look(caller, Linux.AT_FDCWD, 0, Look.Depth.TREE);
                look(caller, Linux.AT_FDCWD, 1, depth);
            }
            case RENAMEAT, RENAMEAT2, LINKAT -> {
                look(caller, t.intArgument(0), 1, Look.Depth.TREE);
                look(caller, t.intArgument(2), 3, Look.Depth.TREE);
            }
            case SYMLINK -> look(caller, Linux.AT_FDCWD, 1, depth);
            case SYMLINKAT -> look(caller, t.intArgument(1), 2, depth);
            case EXECVE -> lookAtInterpreters(caller, look(caller, Linux.AT_FDCWD, 0, depth));
            case CONNECT -> connect(caller);
            default -> {
                if (BY_PATH.contains(call)) {
                    look(caller, Linux.AT_FDCWD, 0, depth);
                } else if (BY_PATH_AT.contains(call)) {
                    look(caller, t.intArgument(0), 1, depth);
                } else if (OPAQUE.contains(call)) {
                    looks.add(Look.EVERYTHING);
                } else {
                    return false;
                }
            }
        }
        return true;
    }

    private @Nullable ResolvedPath look(Caller caller, int from, int argument, Look.Depth depth) {
        long address = caller.tracee.argument(argument);
        String name = address == 0 ? "" : caller.tracee.memory.path(address);
        if (name != null && name.isEmpty() && from != Linux.AT_FDCWD) {
            return null;
        }
        ResolvedPath target = name == null ? null : paths.find(caller, from, name, true);
        FileStatus status = target == null ? null : target.status();
        if (target == null
                || (status != null
                        && status.isPipe()
                        && target.path().startsWith("/")
                        && !territory.holds(target.path()))) {
            looks.add(Look.EVERYTHING);
        } else {
            add(target.path(), depth);
        }
        return target;
    }

    /** The kernel opens the program that a script names by itself. */
    private void lookAtInterpreters(Caller caller, @Nullable ResolvedPath program) {
        for (int i = 0;
                i < MOST_INTERPRETERS
                        && program != null
                        && program.status() != null
                        && program.status().isFile();
                i++) {
            String head = files.head(program.handle());
            program = head.startsWith("#!")
                    ? paths.find(
                            caller, Linux.AT_FDCWD, head.substring(2).strip().split("\\s", 2)[0], true)
                    : null;
        }
    }

    /** The C library tries the socket of a name service, which mostly is not there. */
    private void connect(Caller caller) {
        String address = caller.tracee.memory.path(caller.tracee.argument(1));
        String name = "\1".equals(address) ? caller.tracee.memory.path(caller.tracee.argument(1) + 2) : null;
        ResolvedPath socket = name == null || name.isEmpty() ? null : paths.find(caller, Linux.AT_FDCWD, name, true);
        if (socket == null || socket.status() != null) {
            looks.add(Look.EVERYTHING);
        }
    }

    private void add(String path, Look.Depth depth) {
        if (territory.holds(path)) {
            looks.add(new Look(territory.relative(path), depth));
        }
    }
}
