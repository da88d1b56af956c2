package dev.powercut.worker.calls;

import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.trace.FileEvent;
import dev.powercut.oracle.trace.Intent;
import dev.powercut.worker.linux.FileStatus;
import dev.powercut.worker.linux.SystemCall;
import dev.powercut.worker.ptrace.Mapping;
import dev.powercut.worker.ptrace.Tracee;
import java.util.ArrayList;
import java.util.List;

/** The calls that sync. On the directory, the kernel is spared them: what they mean is the model's business. */
final class SyncCalls {
    private static final int MS_INVALIDATE = 2;
    private static final int MS_SYNC = 4;
    private static final int PAGE = 4096;

    private final Scene scene;
    private final Gate gate;
    private final String directory;

    SyncCalls(Scene scene, Gate gate, String directory) {
        this.scene = scene;
        this.gate = gate;
        this.directory = directory;
    }

    /** {@code fsync}, {@code fdatasync} or {@code syncfs}. */
    void sync(Caller caller, SystemCall call) {
        Descriptor file = scene.descriptor(caller, caller.tracee.intArgument(0));
        Sync.Call kind = call == SystemCall.FSYNC
                ? Sync.Call.FSYNC
                : call == SystemCall.FDATASYNC ? Sync.Call.FDATASYNC : Sync.Call.SYNCFS;
        if (file == null || !file.isUsable()) {
            caller.tracee.resume();
        } else if (file.inode().isRecorded() && kind != Sync.Call.SYNCFS) {
            record(caller, call, file.inode(), List.of(FileEvent.Synced.whole(file.inode().number, kind)));
        } else if (file.inode().isRecorded()) {
            recordInfallible(caller, file.inode().number, kind);
        } else if (!sharesTheFileSystem(file.status())) {
            syncOutside(caller, file);
        } else if (kind == Sync.Call.SYNCFS) {
            recordInfallible(caller, FileEvent.NO_FILE, kind);
        } else if (scene.territory.isAbove(file.inode().path)) {
            recordInfallible(caller, FileEvent.ABOVE, kind);
        } else {
            syncOutside(caller, file);
        }
    }

    private boolean sharesTheFileSystem(FileStatus status) {
        FileStatus root =
                scene.territory.isOwnFileSystem() ? null : scene.files.status(scene.paths.handleOf(directory), true);
        return root != null && root.id().device() == status.id().device();
    }

    private void syncOutside(Caller caller, Descriptor file) {
        scene.outside.synced(file.inode().path);
        caller.tracee.resume();
    }

    void syncEverything(Caller caller) {
        recordInfallible(caller, FileEvent.NO_FILE, Sync.Call.EVERYTHING);
    }

    /** Without {@code MS_SYNC} it does nothing on Linux, and that is the only flag that stops it here. */
    void syncMapping(Caller caller) {
        Tracee tracee = caller.tracee;
        List<FileEvent.Synced> syncs = new ArrayList<>();
        KnownFile first = null;
        boolean valid = tracee.argument(0) % PAGE == 0 && (tracee.intArgument(2) & ~MS_INVALIDATE) == MS_SYNC;
        long length = (tracee.argument(1) + PAGE - 1) / PAGE * PAGE;
        for (Mapping part : valid ? Mapping.sharedWithin(tracee, tracee.argument(0), length) : List.<Mapping>of()) {
            KnownFile inode = scene.mapped.inodeOf(part);
            if (inode == null) {
                scene.outside.synced(part.path());
            } else {
                first = first == null ? inode : first;
                long end = part.offset() + part.end() - part.start();
                syncs.add(new FileEvent.Synced(inode.number, Sync.Call.MSYNC, part.offset(), end, 0));
            }
        }
        if (first == null) {
            tracee.resume();
        } else {
            record(caller, SystemCall.MSYNC, first, syncs);
        }
    }

    private void record(Caller caller, SystemCall call, KnownFile inode, List<FileEvent.Synced> covered) {
        List<FileEvent.Synced> syncs = new ArrayList<>(covered.size());
        for (FileEvent.Synced sync : covered) {
            syncs.add(sync.since(caller.syncTicket));
        }
        if (gate.admits(caller, new Intent(Intent.Effect.SYNC, call.toString(), inode.number, inode.path, 0, syncs))) {
            syncs.forEach(scene.host::post);
            caller.tracee.answer(0);
        }
    }

    private void recordInfallible(Caller caller, int file, Sync.Call kind) {
        if (gate.admitsInfallible(caller, Intent.Effect.SYNC, "sync", file, "")) {
            scene.host.post(FileEvent.Synced.whole(file, kind));
            caller.tracee.answer(0);
        }
    }
}
