package dev.powercut.worker.calls;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.trace.FileEvent;
import dev.powercut.oracle.trace.Intent;
import dev.powercut.worker.linux.Errno;
import dev.powercut.worker.linux.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * The calls that make a name, move one or remove one. Whether such a call had its effect is read off the directory
 * afterwards, since a thread that is killed in it leaves no result.
 */
final class NameCalls {
    private static final int NO_REPLACE = 1;
    private static final int EXCHANGE = 2;

    private final Scene scene;
    private final Gate gate;
    private final Territory territory;

    NameCalls(Scene scene, Gate gate) {
        this.scene = scene;
        this.gate = gate;
        territory = scene.territory;
    }

    /** Any call that makes a new inode under that name. */
    void create(Caller caller, @Nullable ResolvedPath target, String call) {
        String path = target == null ? null : territory.recorded(target.path());
        if (target == null || target.status() != null || (path == null && territory.isFree(target.path()))) {
            caller.tracee.resume();
        } else if (path == null || gate.admits(caller, Intent.onName(Intent.Effect.CREATE, call, path))) {
            FileStatus made = finish(caller, target, path != null);
            if (made != null && path == null) {
                scene.inodes.forget(made.id());
                territory.made(made);
                scene.outside.named(target);
                scene.outside.opened(target, false, true);
            } else if (made != null && path != null && made.isStored()) {
                scene.inodes.created(path, true, target.handle(), made, false);
            } else if (made != null && path != null && made.isDevice()) {
                scene.refuse(path, "is a device, which no crash state can hold");
            }
            caller.tracee.resume();
        }
    }

    /** An open with {@code O_TMPFILE}. */
    void createUnnamed(Caller caller, ResolvedPath directory) {
        String path = territory.recorded(directory.path());
        long descriptor = caller.tracee.finishCall();
        String handle = caller.handle((int) descriptor);
        FileStatus made = descriptor < 0 ? null : scene.files.status(handle, true);
        if (made != null && path != null) {
            scene.inodes.created(path, false, handle, made, false);
        } else if (made != null) {
            territory.made(made);
        }
        caller.tracee.resume();
    }

    void remove(Caller caller, @Nullable ResolvedPath target) {
        FileStatus before = target == null ? null : target.status();
        if (target == null || before == null || !before.isStored()) {
            caller.tracee.resume();
            return;
        }
        String path = territory.recorded(target.path());
        if (!mayGo(caller, target)) {
            return;
        } else if (path == null) {
            if (!territory.isFree(target.path()) && finish(caller, target, false) == null) {
                leftOutside(target);
                territory.removed(before);
            }
            scene.outside.removed(target.path());
            caller.tracee.resume();
            return;
        }
        KnownFile inode = scene.inodes.at(target);
        if (gate.admits(caller, Intent.onName(Intent.Effect.REMOVE, before.isDirectory() ? "rmdir" : "unlink", path))) {
            if (finish(caller, target, true) == null) {
                scene.inodes.close(inode);
                post(target, new FileEvent.Unlinked(path));
            }
            caller.tracee.resume();
        }
    }

    /** Whether the name may be removed or moved. If not, the call has been answered. */
    private boolean mayGo(Caller caller, ResolvedPath target) {
        if (territory.isNameGuarded(target)) {
            scene.deny(caller, target.path());
            return false;
        } else if (territory.isBusy(target.path())) {
            caller.tracee.answer(Errno.EBUSY.result);
            return false;
        } else if ("".equals(territory.recorded(target.path()))) {
            scene.host.post(FileEvent.Refused.because(
                    "the directory itself is removed or renamed; have the program work in a subdirectory"));
        }
        return true;
    }

    private void leftOutside(ResolvedPath target) {
        scene.outside.named(target);
        if (target.status() != null) {
            scene.inodes.forget(target.status().id());
        }
    }

    void rename(Caller caller, @Nullable ResolvedPath source, @Nullable ResolvedPath target, int flags) {
        FileStatus moved = source == null ? null : source.status();
        FileStatus replaced = target == null ? null : target.status();
        if (source == null
                || target == null
                || moved == null
                || (replaced != null
                        && ((flags & NO_REPLACE) != 0 || replaced.id().equals(moved.id())))) {
            caller.tracee.resume();
        } else if (territory.volumeOf(parentOf(source)) != territory.volumeOf(parentOf(target))) {
            caller.tracee.answer(Errno.EXDEV.result);
        } else if (mayGo(caller, source) && mayGo(caller, target)) {
            move(caller, source, target, (flags & EXCHANGE) != 0);
        }
    }

    private static String parentOf(ResolvedPath target) {
        return target.path().substring(0, Math.max(0, target.path().lastIndexOf('/')));
    }

    private void move(Caller caller, ResolvedPath source, ResolvedPath target, boolean exchange) {
        FileStatus moved = requireNonNull(source.status());
        String from = territory.recorded(source.path());
        String to = territory.recorded(target.path());
        String inside = to != null ? to : from;
        if (inside != null
                && !gate.admits(
                        caller, Intent.onName(Intent.Effect.RENAME, exchange ? "exchange" : "rename", inside))) {
            return;
        } else if (to != null && target.status() != null) {
            scene.inodes.close(scene.inodes.at(target));
        }
        FileStatus now = finish(caller, target, inside != null);
        if (now == null || !now.id().equals(moved.id())) {
            // It failed.
        } else if (inside == null) {
            leftOutside(source);
            leftOutside(target);
            territory.made(moved);
            scene.outside.renamed(source.path(), target.path());
        } else if (exchange && (from == null || to == null)) {
            scene.refuse(inside, "is exchanged with a file outside the directory");
        } else if (moved.isStored() && from != null && to != null) {
            if (target.status() != null && !target.status().isStored() && exchange) {
                scene.refuse(inside, "is exchanged with a socket or FIFO");
            }
            post(target, new FileEvent.Renamed(from, to, exchange));
        } else if (moved.isStored() && from != null) {
            post(source, new FileEvent.Unlinked(from));
            leftOutside(source);
            territory.made(moved);
            scene.outside.opened(target, false, true);
            scene.outside.changed(target.path());
        } else if (moved.isStored()) {
            arrive(source, target, inside, true);
            scene.outside.removed(source.path());
        } else if (to != null && target.status() != null && target.status().isStored()) {
            post(target, new FileEvent.Unlinked(to));
        }
        caller.tracee.resume();
    }

    void link(Caller caller, @Nullable ResolvedPath source, @Nullable ResolvedPath target) {
        FileStatus linked = source == null ? null : source.status();
        if (source == null || target == null || linked == null || !linked.isStored() || target.status() != null) {
            caller.tracee.resume();
            return;
        } else if (territory.volumeOf(source.path()) != territory.volumeOf(parentOf(target))) {
            caller.tracee.answer(Errno.EXDEV.result);
            return;
        }
        String to = territory.recorded(target.path());
        KnownFile inode = scene.inodes.at(source);
        if (to != null && !gate.admits(caller, Intent.onName(Intent.Effect.CREATE, "link", to))) {
            return;
        }
        if (finish(caller, target, to != null) != null) {
            if (inode.guarded) {
                territory.linkedIn(linked);
            }
            if (to != null && inode.isRecorded()) {
                post(target, new FileEvent.Linked(inode.number, to, false));
            } else if (to != null) {
                arrive(source, target, to, false);
            } else if (inode.isRecorded()) {
                territory.made(linked);
            } else {
                scene.outside.named(target);
            }
        }
        caller.tracee.resume();
    }

    /** A file from outside has its bytes all at once, and they are as durable as the program has made them. */
    private void arrive(ResolvedPath source, ResolvedPath target, String path, boolean moved) {
        FileStatus status = requireNonNull(source.status());
        RealFile real = status.isFile() ? RealFile.open(scene.files, target.handle(), RealFile.READ_ONLY) : null;
        if (real == null) {
            scene.refuse(path, "comes from outside the directory, and is not a plain file");
            return;
        }
        String directory = path.substring(0, Math.max(0, path.lastIndexOf('/')));
        KnownFile inode = scene.inodes.created(directory, false, target.handle(), status, territory.isGuarded(source));
        scene.contents.arrived(inode, real);
        real.close();
        if (!scene.outside.isUnsynced(source.path())) {
            scene.host.post(FileEvent.Synced.whole(inode.number, Sync.Call.FSYNC));
        }
        post(target, new FileEvent.Linked(inode.number, path, moved));
    }

    /** Has the kernel make the call, and returns what the name leads to afterwards. */
    private @Nullable FileStatus finish(Caller caller, ResolvedPath target, boolean inside) {
        long result = caller.tracee.finishCall();
        if (inside) {
            scene.checked(result);
        }
        return Errno.isFailure(result) ? target.status() : scene.files.status(target.handle(), false);
    }

    private void post(ResolvedPath changed, Record event) {
        scene.inodes.stamp(scene.files.status(changed.parentHandle(), false));
        scene.host.post(event);
    }
}
