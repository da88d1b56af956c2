package dev.powercut.worker.calls;

import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.trace.FileEvent;
import dev.powercut.oracle.trace.Intent;
import dev.powercut.worker.linux.Errno;
import dev.powercut.worker.linux.FileStatus;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.Processor;
import dev.powercut.worker.linux.SystemCall;
import dev.powercut.worker.ptrace.Tracee;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls that change an inode's mode, extended attributes, times or flags. */
final class AttributeCalls {
    private static final int CLONE = 0x40049409;
    private static final int CLONE_RANGE = 0x4020940d;

    /** {@code FIBMAP}, {@code FIGETBSZ} and {@code FS_IOC_FIEMAP}. */
    private static final Set<Integer> QUERIES = Set.of(1, 2, 0xc020660b);

    /** In an ioctl's two highest bits: it only fills a buffer. */
    private static final int READS = 2;

    private final Scene scene;
    private final Gate gate;

    AttributeCalls(Scene scene, Gate gate) {
        this.scene = scene;
        this.gate = gate;
    }

    /** Whatever the call, the inode is compared before and after: a new ACL changes the mode, and so may a new owner. */
    void change(Caller caller, @Nullable ResolvedPath target) {
        FileStatus before = target == null ? null : target.status();
        KnownFile inode = target == null || before == null ? null : scene.inodes.at(target);
        if (target == null || before == null || inode == null || !inode.isRecorded()) {
            caller.tracee.resume();
            return;
        }
        if (!gate.admitsInfallible(caller, Intent.Effect.WRITE, "setattr", inode.number, inode.path)) {
            return;
        }
        // Our own hold on it lasts even if the thread is killed in the call.
        int held = scene.files.open(
                target.handle(), Descriptor.PATH_ONLY | (before.isLink() ? Processor.CURRENT.openNoFollow : 0));
        String handle = "/proc/self/fd/" + held;
        FileEvent.Metadata old = scene.inodes.metadataOf(handle, before);
        scene.finish(caller);
        FileStatus now = scene.files.status(held);
        if (now != null) {
            post(inode, old, scene.inodes.metadataOf(handle, now));
            if (now.modified() != before.modified()) {
                scene.host.post(new FileEvent.Touched(inode.number, now.modified()));
            }
        }
        Linux.call(SystemCall.CLOSE, held);
        caller.tracee.resume();
    }

    private void post(KnownFile inode, FileEvent.Metadata old, FileEvent.Metadata now) {
        now.xattrs().forEach((name, value) -> {
            if (!Attributes.isKept(name)
                    && !name.equals("security.selinux")
                    && !value.equals(old.xattrs().get(name))) {
                scene.refuse(inode, "gets the attribute " + name + ", which no crash state can hold");
            }
        });
        if (now.mode() != old.mode() || !now.xattrs().equals(old.xattrs())) {
            scene.host.post(new FileEvent.MetadataSet(inode.number, now));
        }
    }

    void control(Caller caller) {
        Tracee tracee = caller.tracee;
        int request = tracee.intArgument(1);
        boolean harmless = request >>> 30 == READS || (request >> 8 & 0xff) == 'T' || QUERIES.contains(request);
        Descriptor file = harmless ? null : scene.descriptor(caller, tracee.intArgument(0));
        if (file != null && (request == CLONE || request == CLONE_RANGE)) {
            // As on ext4, so that the verdict does not depend on the disk under the recording. The program then copies.
            tracee.answer(Errno.EOPNOTSUPP.result);
            return;
        } else if (file != null && file.inode().isRecorded() && tracee.finishCall() >= 0) {
            scene.refuse(
                    file.inode(), "gets the ioctl 0x" + Integer.toHexString(request) + ", whose effect is not known");
        }
        tracee.resume();
    }
}
