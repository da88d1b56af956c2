package dev.powercut.worker.calls;

import dev.powercut.oracle.trace.FileEvent;
import dev.powercut.worker.linux.Errno;
import dev.powercut.worker.linux.FileStatus;
import dev.powercut.worker.linux.RawFiles;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the handlers of all kinds of call share, on one machine. */
final class Scene {
    /** What a real disk says when it is in trouble. */
    private static final List<Errno> DISK_TROUBLE = List.of(Errno.ENOSPC, Errno.EDQUOT, Errno.EIO);

    final Host host;
    final RawFiles files = new RawFiles();
    final Territory territory;
    final PathFinder paths;
    final KnownFiles inodes;
    final OutsideFiles outside;
    final MappedFiles mapped;
    final Contents contents;

    private final Set<Remark> remarks = new HashSet<>();

    Scene(Host host, Rules rules, String view) {
        this.host = host;
        territory = new Territory(rules);
        paths = new PathFinder(files, territory, view, passed -> {});
        inodes = new KnownFiles(host, files, territory, paths);
        outside = new OutsideFiles(rules, territory, path -> files.status(paths.handleOf(path), false));
        mapped = new MappedFiles(host, inodes, rules.directory());
        contents = new Contents(host, inodes, mapped);
    }

    @Nullable
    Descriptor descriptor(Caller caller, int number) {
        String handle = caller.handle(number);
        return descriptor(caller, number, handle, files.status(handle, true));
    }

    @Nullable
    Descriptor descriptor(Caller caller, int number, String handle, @Nullable FileStatus status) {
        KnownFile inode =
                status != null && (status.isStored() || status.isBlockDevice()) ? inodes.behind(handle, status) : null;
        if (inode == null || status == null) {
            return null;
        }
        String info = caller.describe(number, files);
        return new Descriptor(
                inode, handle, status, (int) RawFiles.field(info, "flags", 8), RawFiles.field(info, "pos", 10));
    }

    /** Fails the call, which would have harmed that file of the user's. */
    void deny(Caller caller, String path) {
        remark(Remark.Topic.DENIED, path);
        caller.tracee.answer(Errno.EACCES.result);
    }

    void remark(Remark.Topic kind, String text) {
        Remark remark = new Remark(kind, text);
        // A denial explains the failure of the command that meets it, so each must be told.
        if (remarks.add(remark) || kind == Remark.Topic.DENIED) {
            host.post(remark);
        }
    }

    /** Has the kernel make a call on the directory. Its disk's trouble must not pass for the program's. */
    long finish(Caller caller) {
        return checked(caller.tracee.finishCall());
    }

    long checked(long result) {
        for (int i = 0; result < 0 && i < DISK_TROUBLE.size(); i++) {
            if (result == DISK_TROUBLE.get(i).result) {
                host.post(FileEvent.Refused.because("a call failed with " + DISK_TROUBLE.get(i)
                        + " on the disk that holds the recording; choose another with --work-dir"));
            }
        }
        return result;
    }

    void refuse(KnownFile inode, String reason) {
        host.post(new FileEvent.Refused(inode.number, inode.path, reason));
    }

    void refuse(String path, String reason) {
        host.post(new FileEvent.Refused(FileEvent.NO_FILE, path, reason));
    }
}
