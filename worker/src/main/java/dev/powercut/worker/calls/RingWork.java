package dev.powercut.worker.calls;

import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.trace.FileEvent;
import dev.powercut.oracle.trace.FileEvent.Wrote.Source;
import dev.powercut.oracle.trace.Intent;
import dev.powercut.worker.calls.RingRequest.Operation;
import dev.powercut.worker.linux.Errno;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.NativeBuffer;
import dev.powercut.worker.linux.SystemCall;
import dev.powercut.worker.ptrace.ProcessMemory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Carries out the {@code io_uring} requests of one submission that are on recorded files, or refuses them by name. */
final class RingWork {
    /** In place of a result: the request is left to the kernel. */
    private static final long LEFT = Long.MIN_VALUE;

    private static final int DATA_ONLY = 1;
    private static final int WRITES_CREATES_OR_TRUNCATES = 03 | 0100 | 01000;

    private final Scene scene;
    private final Gate gate;
    private final Rings rings;
    private final NativeBuffer buffer = new NativeBuffer(1 << 16);

    RingWork(Scene scene, Gate gate, Rings rings) {
        this.scene = scene;
        this.gate = gate;
        this.rings = rings;
    }

    /**
     * Requests are ordered only by their links and by drains. A sync must not cover a write that it does not wait for, so
     * of the chains between two drains, those with a sync go first. False if the thread is to be left in its call.
     */
    boolean carryOut(Caller caller, Ring ring, List<RingRequest> requests) {
        List<List<RingRequest>> inOrder = new ArrayList<>();
        List<List<RingRequest>> later = new ArrayList<>();
        for (int start = 0, end; start < requests.size(); start = end) {
            for (end = start + 1; end < requests.size() && requests.get(end - 1).links(); ) {
                end++;
            }
            List<RingRequest> chain = requests.subList(start, end);
            boolean drains = chain.stream().anyMatch(RingRequest::drains);
            if (drains) {
                inOrder.addAll(later);
                later.clear();
            }
            if (drains || chain.stream().anyMatch(each -> each.operation == Operation.FSYNC)) {
                inOrder.add(chain);
            } else {
                later.add(chain);
            }
        }
        inOrder.addAll(later);
        return inOrder.stream().allMatch(chain -> carryOutChain(caller, ring, chain));
    }

    private boolean carryOutChain(Caller caller, Ring ring, List<RingRequest> chain) {
        boolean afterTheKernel = false;
        boolean broken = false;
        for (RingRequest request : chain) {
            long result = broken ? Errno.ECANCELED.result : resultOf(caller, ring, request, afterTheKernel);
            if (result == Gate.NEVER) {
                return false;
            } else if (result == LEFT) {
                afterTheKernel |= request.operation != Operation.NOP;
            } else {
                boolean transfers = request.operation.reads() || request.operation.writes();
                boolean failed =
                        result < 0 || (transfers && result < request.buffers().length());
                broken |= failed && !request.linksDespiteFailure();
                request.replaceByResult(result);
            }
        }
        return true;
    }

    private long resultOf(Caller caller, Ring ring, RingRequest request, boolean afterTheKernel) {
        switch (request.operation) {
            case NOP, HARMLESS -> {}
            case UNKNOWN ->
                scene.host.post(FileEvent.Refused.because("the program makes an io_uring request that is not known"));
            case CLOSE -> ring.register(request.slot() - 1, null);
            case FILES_UPDATE ->
                rings.register(caller, ring, (int) request.offset(), request.address(), request.length());
            case OPENAT, OPENAT2, RENAMEAT, UNLINKAT, MKDIRAT, SYMLINKAT, LINKAT, SETXATTR -> {
                return byName(caller, ring, request);
            }
            default -> {
                boolean registered = request.usesRegisteredFile();
                Ring.Shared file =
                        registered ? ring.registered(request.descriptor()) : rings.share(caller, request.descriptor());
                long result = file == null ? LEFT : onFile(caller, request, file, afterTheKernel);
                if (file != null && !registered) {
                    file.ours().close();
                }
                return result;
            }
        }
        return LEFT;
    }

    private long byName(Caller caller, Ring ring, RingRequest request) {
        Operation operation = request.operation;
        boolean opens = operation == Operation.OPENAT || operation == Operation.OPENAT2;
        if (opens) {
            ring.register(request.slot() - 1, null);
            ByteBuffer how = operation == Operation.OPENAT ? null : caller.tracee.memory.read(request.offset(), 8);
            int flags = how == null ? request.operationFlags() : how.getInt(0);
            if ((flags & WRITES_CREATES_OR_TRUNCATES) == 0 && request.slot() == 0) {
                return LEFT;
            }
        }
        List<@Nullable ResolvedPath> targets = new ArrayList<>();
        PathFinder paths = scene.paths;
        switch (operation) {
            case SYMLINKAT -> targets.add(paths.find(caller, request.descriptor(), request.offset(), false));
            case SETXATTR -> targets.add(paths.find(caller, Linux.AT_FDCWD, request.thirdAddress(), true));
            default -> targets.add(paths.find(caller, request.descriptor(), request.address(), opens));
        }
        if (operation == Operation.RENAMEAT || operation == Operation.LINKAT) {
            targets.add(paths.find(caller, request.length(), request.offset(), false));
        }
        for (ResolvedPath target : targets) {
            String path = target == null ? null : scene.territory.recorded(target.path());
            if (path != null) {
                scene.refuse(path, refusal(request, ""));
            } else if (target != null && operation != Operation.MKDIRAT && scene.territory.isGuarded(target)) {
                return deny(target.path());
            }
        }
        return LEFT;
    }

    private static String refusal(RingRequest request, String circumstance) {
        return "gets the io_uring request IORING_OP_" + request.operation + circumstance + ", which is not recorded";
    }

    private long deny(String path) {
        scene.remark(Remark.Topic.DENIED, path);
        return Errno.EACCES.result;
    }

    private long onFile(Caller caller, RingRequest request, Ring.Shared file, boolean afterTheKernel) {
        Operation operation = request.operation;
        Descriptor theirs = file.theirs().with(file.ours().status());
        KnownFile inode = theirs.inode();
        int flags = request.operationFlags();
        long start = operation.writes() ? theirs.startOf(request.offset(), flags) : request.offset();
        boolean carried = operation.writes() || operation == Operation.FSYNC || operation == Operation.FALLOCATE;
        boolean usesPosition = request.offset() == -1 && (operation.reads() || !theirs.appends(flags));
        if (!operation.reads() && operation != Operation.FSYNC && theirs.forbidsWriteAt(start)) {
            return deny(inode.path);
        } else if (!inode.isRecorded()) {
            if (operation.writes()) {
                scene.outside.changed(inode.path);
            } else if (operation == Operation.FSYNC) {
                scene.outside.synced(inode.path);
            }
            return LEFT;
        } else if (operation.reads()) {
            boolean ours = !afterTheKernel && !usesPosition && !request.selectsBuffer() && theirs.isReadable();
            return ours ? transfer(caller, request, file.ours(), start, Long.MAX_VALUE) : LEFT;
        } else if (!carried || afterTheKernel || usesPosition) {
            String how =
                    !carried ? "" : afterTheKernel ? " linked behind one on something else" : " with the offset -1";
            scene.refuse(inode, refusal(request, how));
            return LEFT;
        }
        gate.pass(caller, operation == Operation.FSYNC);
        if (operation == Operation.FSYNC) {
            return sync(request, inode);
        } else if (!theirs.isWritable()) {
            return Errno.EBADF.result;
        }
        return operation.writes()
                ? write(caller, request, theirs, file.ours(), start)
                : allocate(request, inode, file.ours());
    }

    private long sync(RingRequest request, KnownFile inode) {
        Sync.Call kind = (request.operationFlags() & DATA_ONLY) != 0 ? Sync.Call.FDATASYNC : Sync.Call.FSYNC;
        long end = request.offset() + Integer.toUnsignedLong(request.length());
        FileEvent.Synced sync = request.length() == 0
                ? FileEvent.Synced.whole(inode.number, kind)
                : new FileEvent.Synced(inode.number, Sync.Call.MSYNC, request.offset(), end, 0);
        String call = sync.kind().name().toLowerCase(Locale.ROOT);
        long error = gate.answerTo(new Intent(Intent.Effect.SYNC, call, inode.number, inode.path, 0, List.of(sync)));
        if (error == 0) {
            scene.host.post(sync);
        }
        return error;
    }

    private long write(Caller caller, RingRequest request, Descriptor theirs, RealFile ours, long start) {
        KnownFile inode = theirs.inode();
        long length = request.buffers().length();
        long error =
                gate.answerTo(new Intent(Intent.Effect.WRITE, "write", inode.number, inode.path, length, List.of()));
        long count = error != 0 ? error : scene.checked(transfer(caller, request, ours, start, gate.limitFor(theirs)));
        if (count > 0) {
            scene.contents.written(inode, ours, start, count, Source.CALL, theirs.syncAfter(request.operationFlags()));
        }
        return count;
    }

    private long allocate(RingRequest request, KnownFile inode, RealFile ours) {
        if (gate.answerTo(Intent.infallible(Intent.Effect.ALLOCATE, "fallocate", inode.number, inode.path)) != 0) {
            return Gate.NEVER;
        }
        long result = scene.checked(Linux.call(
                SystemCall.FALLOCATE, ours.descriptor, request.length(), request.offset(), request.address()));
        if (result == 0) {
            scene.contents.allocated(inode, request.length(), request.offset(), request.address(), ours.status());
        }
        return result;
    }

    /** Between the file and the request's buffers, in its direction. Returns what the kernel would have. */
    private long transfer(Caller caller, RingRequest request, RealFile file, long start, long limit) {
        ProcessMemory memory = caller.tracee.memory;
        ProgramBuffers buffers = request.buffers();
        long done = 0;
        for (int i = 0; i < buffers.lengths().length; i++) {
            for (long within = 0; within < buffers.lengths()[i] && done < limit; ) {
                int part = (int) Math.min(Math.min(buffer.size(), limit - done), buffers.lengths()[i] - within);
                long theirs = buffers.addresses()[i] + within;
                long count;
                if (request.operation.writes()) {
                    count = memory.read(theirs, buffer.address, part)
                            ? Linux.call(SystemCall.PWRITE64, file.descriptor, buffer.address, part, start + done)
                            : Errno.EFAULT.result;
                } else if ((count = file.read(buffer.address, part, start + done)) > 0
                        && !memory.write(theirs, buffer.address, (int) count)) {
                    count = Errno.EFAULT.result;
                }
                if (count <= 0) {
                    return done > 0 ? done : count;
                }
                within += count;
                done += count;
            }
        }
        return done;
    }
}
