package dev.powercut.worker.calls;

import dev.powercut.worker.linux.Errno;
import dev.powercut.worker.linux.FileStatus;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.NativeBuffer;
import dev.powercut.worker.linux.SystemCall;
import dev.powercut.worker.ptrace.Tracee;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * {@code io_uring}. Its requests end at some later time with no call, so we carry out those on recorded files
 * ourselves as they are submitted, and leave the kernel only their results to report.
 */
final class Rings {
    // From linux/io_uring.h.
    private static final int PARAMETER_BYTES = 120;
    private static final int POLLING_THREAD = 2;

    /** Rings in the program's own memory, rings with no descriptor, and the flags after {@code CQE_MIXED}. */
    private static final int UNFOLLOWED_SETUP = 1 << 14 | 1 << 15 | -1 << 19;

    /** It came with {@code IORING_NOP_INJECT_RESULT}, in Linux 6.10. */
    private static final int FEATURE_BUNDLES = 1 << 14;

    private static final int REGISTER_FILES = 2;
    private static final int UNREGISTER_FILES = 3;
    private static final int UPDATE_FILES = 6;
    private static final int REGISTER_FILES2 = 13;
    private static final int UPDATE_FILES2 = 14;
    private static final int REGISTER_RINGS = 20;
    private static final int RESIZE_RINGS = 33;
    private static final int SKIP_SLOT = -2;
    private static final int MOST_FILES = 1 << 20;

    private final Scene scene;
    private final RingWork work;
    private final Map<FileStatus.Id, Ring> rings = new HashMap<>();

    Rings(Scene scene, Gate gate) {
        this.scene = scene;
        work = new RingWork(scene, gate, this);
    }

    void setUp(Caller caller) {
        Tracee tracee = caller.tracee;
        ByteBuffer asked = tracee.memory.read(tracee.argument(1), PARAMETER_BYTES);
        int flags = asked == null ? 0 : asked.getInt(8);
        if (!canInjectResults()) {
            withhold(caller, Errno.ENOSYS, "io_uring");
        } else if ((flags & POLLING_THREAD) != 0) {
            // That thread takes requests with no call. Before Linux 5.11, only root could have one.
            withhold(caller, Errno.EPERM, "io_uring with SQPOLL");
        } else if ((flags & UNFOLLOWED_SETUP) != 0) {
            withhold(
                    caller, Errno.EINVAL, "io_uring with the flags 0x" + Integer.toHexString(flags & UNFOLLOWED_SETUP));
        } else {
            long descriptor = tracee.finishCall();
            FileStatus status = descriptor < 0 ? null : scene.files.status(caller.handle((int) descriptor), true);
            ByteBuffer given = tracee.memory.read(tracee.argument(1), PARAMETER_BYTES);
            if (status != null && given != null) {
                rings.put(status.id(), new Ring(given));
            }
            tracee.resume();
        }
    }

    private void withhold(Caller caller, Errno error, String what) {
        scene.remark(Remark.Topic.WITHHELD, what);
        caller.tracee.answer(error.result);
    }

    private static boolean canInjectResults() {
        NativeBuffer parameters = new NativeBuffer(PARAMETER_BYTES);
        long descriptor = Linux.call(SystemCall.IO_URING_SETUP, 1, parameters.address);
        return descriptor >= 0
                && Linux.call(SystemCall.CLOSE, descriptor) == 0
                && (parameters.bytes.getInt(20) & FEATURE_BUNDLES) != 0;
    }

    /** Deals with an {@code mmap} if it is of a ring, and says whether it is. */
    boolean map(Caller caller) {
        Ring ring = ringOf(caller, 4);
        if (ring != null) {
            ring.mappedAt(caller.tracee.finishCall(), caller.tracee.argument(5));
            caller.tracee.resume();
        }
        return ring != null;
    }

    void register(Caller caller) {
        Tracee tracee = caller.tracee;
        Ring ring = ringOf(caller, 0);
        int operation = tracee.intArgument(1);
        if (operation == REGISTER_RINGS || operation == RESIZE_RINGS) {
            // As an older kernel does. Both are only for speed.
            tracee.answer(Errno.EINVAL.result);
            return;
        }
        boolean ofFiles = Set.of(REGISTER_FILES, UNREGISTER_FILES, UPDATE_FILES, REGISTER_FILES2, UPDATE_FILES2)
                .contains(operation);
        long result = ring != null && ofFiles ? tracee.finishCall() : -1;
        ByteBuffer argument =
                result < 0 ? null : tracee.memory.read(tracee.argument(2), operation == REGISTER_FILES2 ? 24 : 16);
        if (ring == null || result < 0) {
            // Nothing has changed.
        } else if (operation == UNREGISTER_FILES) {
            ring.unregisterAll();
        } else if (operation == REGISTER_FILES) {
            register(caller, ring, 0, tracee.argument(2), tracee.intArgument(3));
        } else if (operation == REGISTER_FILES2 && argument != null) {
            register(caller, ring, 0, argument.getLong(16), argument.getInt(0));
        } else if (argument != null) {
            register(caller, ring, argument.getInt(0), argument.getLong(8), (int) result);
        }
        tracee.resume();
    }

    /** The descriptors at that address take the slots from {@code first} on. */
    void register(Caller caller, Ring ring, int first, long address, int count) {
        ByteBuffer descriptors = count < 0 || count > MOST_FILES ? null : caller.tracee.memory.read(address, 4 * count);
        for (int i = 0; descriptors != null && i < count; i++) {
            if (descriptors.getInt(4 * i) != SKIP_SLOT) {
                Ring.Shared file = share(caller, descriptors.getInt(4 * i));
                ring.register(first + i, file);
                if (first < 0 && file != null && file.theirs().inode().isRecorded()) {
                    scene.refuse(
                            file.theirs().inode(), "is registered with io_uring in a slot that the kernel chooses");
                }
            }
        }
    }

    Ring.@Nullable Shared share(Caller caller, int descriptor) {
        Descriptor file = descriptor < 0 ? null : scene.descriptor(caller, descriptor);
        if (file == null || !file.isUsable()) {
            return null;
        }
        int access = file.isWritable() ? Descriptor.READ_WRITE : RealFile.READ_ONLY;
        RealFile ours =
                RealFile.open(scene.files, file.handle(), file.inode().isRecorded() ? access : Descriptor.PATH_ONLY);
        return ours == null ? null : new Ring.Shared(file, ours);
    }

    void enter(Caller caller) {
        Ring ring = caller.tracee.intArgument(1) == 0 ? null : ringOf(caller, 0);
        long count = Integer.toUnsignedLong(caller.tracee.intArgument(1));
        if (ring == null || work.carryOut(caller, ring, ring.waiting(caller.tracee, count))) {
            caller.tracee.resume();
        }
    }

    private @Nullable Ring ringOf(Caller caller, int argument) {
        FileStatus status =
                rings.isEmpty() ? null : scene.files.status(caller.handle(caller.tracee.intArgument(argument)), true);
        return status == null ? null : rings.get(status.id());
    }

    void close() {
        rings.values().forEach(Ring::unregisterAll);
    }
}
