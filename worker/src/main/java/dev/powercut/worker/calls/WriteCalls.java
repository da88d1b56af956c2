package dev.powercut.worker.calls;

import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.trace.FileEvent;
import dev.powercut.oracle.trace.Intent;
import dev.powercut.worker.linux.FileStatus;
import dev.powercut.worker.linux.SystemCall;
import dev.powercut.worker.ptrace.Tracee;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The calls that change a file's bytes or size. */
final class WriteCalls {
    /** In place of an offset: the descriptor's own. */
    private static final long CURRENT = -1;

    /**
     * The arguments of a call that puts bytes into a descriptor.
     *
     * @param count which argument has the number of bytes or, if {@code vectors}, of buffers
     * @param mayWait whether it may wait for bytes that another thread has yet to send
     */
    private record Transfer(int to, long offset, int count, boolean vectors, int flags, boolean mayWait) {}

    private final Scene scene;
    private final Gate gate;

    WriteCalls(Scene scene, Gate gate) {
        this.scene = scene;
        this.gate = gate;
    }

    void write(Caller caller, SystemCall call) {
        Tracee tracee = caller.tracee;
        Transfer transfer = transferOf(tracee, call);
        String handle = caller.handle(transfer.to());
        FileStatus status = scene.files.status(handle, true);
        Descriptor file = scene.descriptor(caller, transfer.to(), handle, status);
        if (status != null && file == null && scene.host.isOutput(status.id())) {
            gate.pass(caller, false);
            tracee.resumeThen(result -> scene.host.drainOutput());
        } else if (file == null || !file.isWritable()) {
            tracee.resume();
        } else if (file.forbidsWriteAt(file.startOf(transfer.offset(), transfer.flags()))) {
            scene.deny(caller, file.inode().path);
        } else if (file.inode().isRecorded()) {
            record(caller, transfer, file);
        } else {
            scene.outside.changed(file.inode().path);
            if (file.syncAfter(transfer.flags()) != null) {
                scene.outside.synced(file.inode().path);
            }
            tracee.resume();
        }
    }

    private static Transfer transferOf(Tracee tracee, SystemCall call) {
        int first = tracee.intArgument(0);
        return switch (call) {
            case WRITE, WRITEV, VMSPLICE -> new Transfer(first, CURRENT, 2, call != SystemCall.WRITE, 0, false);
            case PWRITE64, PWRITEV -> new Transfer(first, tracee.argument(3), 2, call == SystemCall.PWRITEV, 0, false);
            case PWRITEV2 -> new Transfer(first, tracee.argument(3), 2, true, tracee.intArgument(5), false);
            case SENDFILE -> new Transfer(first, CURRENT, 3, false, 0, false);
            default -> {
                ByteBuffer offset = tracee.argument(3) == 0 ? null : tracee.memory.read(tracee.argument(3), 8);
                yield new Transfer(
                        tracee.intArgument(2),
                        offset == null ? CURRENT : offset.getLong(0),
                        4,
                        false,
                        0,
                        call == SystemCall.SPLICE);
            }
        };
    }

    private void record(Caller caller, Transfer transfer, Descriptor file) {
        Tracee tracee = caller.tracee;
        KnownFile inode = file.inode();
        long asked = tracee.argument(transfer.count());
        ProgramBuffers buffers = transfer.vectors()
                ? ProgramBuffers.vectors(tracee, tracee.argument(1), asked)
                : ProgramBuffers.one(0, asked);
        long length = buffers.length();
        // Whoever copies may ask for all that there is, so no part of that is known to be short.
        long divisible = transfer.count() == 2 ? length : 0;
        if (!gate.admits(
                caller, new Intent(Intent.Effect.WRITE, "write", inode.number, inode.path, divisible, List.of()))) {
            return;
        }
        long start = file.startOf(transfer.offset(), transfer.flags());
        Sync.Call sync = file.syncAfter(transfer.flags());
        if (transfer.mayWait()) {
            tracee.resumeThen(count -> written(file, scene.inodes.open(inode, file.handle()), start, count, 0, sync));
            return;
        }
        RealFile real = scene.inodes.open(inode, file.handle());
        long limit = gate.limitFor(file);
        long count = limit >= length ? scene.finish(caller) : finishShort(caller, transfer, buffers.lengths(), limit);
        written(file, real, start, count, length, sync);
        tracee.resume();
    }

    private void written(
            Descriptor file, @Nullable RealFile real, long start, long count, long asked, Sync.@Nullable Call sync) {
        if (real != null && count == Tracee.KILLED) {
            scene.contents.written(file.inode(), real, start, asked, FileEvent.Wrote.Source.KILLED_CALL, sync);
        } else if (real != null && count > 0) {
            scene.contents.written(file.inode(), real, start, count, FileEvent.Wrote.Source.CALL, sync);
        } else if (count > 0) {
            scene.refuse(file.inode(), "is written, and cannot be read");
        }
    }

    /** Asks the kernel for less than the program did, and then puts the arguments back. */
    private long finishShort(Caller caller, Transfer transfer, long[] lengths, long limit) {
        Tracee tracee = caller.tracee;
        int last = 0;
        long rest = limit;
        while (last < lengths.length - 1 && rest > lengths[last]) {
            rest -= lengths[last++];
        }

        long lengthAt = tracee.argument(1) + 16L * last + 8;
        tracee.setArgument(transfer.count(), transfer.vectors() ? last + 1 : rest);
        if (transfer.vectors()) {
            tracee.memory.writeLongs(lengthAt, rest);
        }
        long count = scene.finish(caller);
        if (transfer.vectors()) {
            tracee.memory.writeLongs(lengthAt, lengths[last]);
        }
        tracee.setArgument(transfer.count(), tracee.argument(transfer.count()));
        return count;
    }

    /** {@code truncate}, {@code ftruncate}, or an open with {@code O_TRUNC}. */
    void truncate(Caller caller, @Nullable ResolvedPath target, String how, long size) {
        FileStatus before = target == null ? null : target.status();
        if (target == null || before == null || !before.isFile() || before.size() == size) {
            caller.tracee.resume();
            return;
        }
        KnownFile inode = scene.inodes.at(target);
        if (inode.guarded && size < before.size()) {
            scene.deny(caller, target.path());
        } else if (!inode.isRecorded()) {

            scene.outside.changed(target.path());
            caller.tracee.resume();
        } else if (gate.admits(caller, new Intent(Intent.Effect.RESIZE, how, inode.number, inode.path, 0, List.of()))) {
            RealFile real = scene.inodes.open(inode, target.handle());
            scene.finish(caller);
            if (real != null) {
                scene.contents.resized(inode, how, real.status());
            }
            caller.tracee.resume();
        }
    }

    void allocate(Caller caller) {
        Tracee tracee = caller.tracee;
        Descriptor file = scene.descriptor(caller, tracee.intArgument(0));
        int mode = tracee.intArgument(1);
        if (file != null && Contents.overwrites(mode) && file.forbidsWriteAt(tracee.argument(2))) {
            scene.deny(caller, file.inode().path);
            return;
        } else if (file == null || !file.inode().isRecorded()) {
            tracee.resume();
            return;
        }
        KnownFile inode = file.inode();
        Intent.Effect kind = Contents.overwrites(mode) ? Intent.Effect.RESIZE : Intent.Effect.ALLOCATE;
        if (gate.admits(caller, new Intent(kind, "fallocate", inode.number, inode.path, 0, List.of()))) {
            RealFile real = scene.inodes.open(inode, file.handle());
            long result = scene.finish(caller);
            if (real != null && result == 0) {
                scene.contents.allocated(inode, mode, tracee.argument(2), tracee.argument(3), real.status());
            } else if (real != null) {
                scene.contents.resized(inode, "fallocate", real.status());
            }
            tracee.resume();
        }
    }
}
