package dev.powercut.worker.calls;

import dev.powercut.worker.ptrace.Mapping;
import dev.powercut.worker.ptrace.Tracee;
import java.util.HashMap;
import java.util.Map;

/** The calls that let a program store into a file. */
final class MappingCalls {
    static final int SHARED = 1;
    static final int WRITABLE = 2;

    private static final int ANONYMOUS = 0x20;

    private final Scene scene;
    private final Gate gate;
    private final Rings rings;

    /** By inode number, the user's files that are mapped, and that only the protection keeps from being stored into. */
    private final Map<Long, String> guarded = new HashMap<>();

    MappingCalls(Scene scene, Gate gate, Rings rings) {
        this.scene = scene;
        this.gate = gate;
        this.rings = rings;
    }

    void map(Caller caller) {
        Tracee tracee = caller.tracee;
        boolean ofAFile = (tracee.intArgument(3) & ANONYMOUS) == 0;
        if (ofAFile && rings.map(caller)) {
            return;
        }
        Descriptor file = ofAFile ? scene.descriptor(caller, tracee.intArgument(4)) : null;
        boolean writable = (tracee.intArgument(2) & WRITABLE) != 0;
        // Linux takes a mapping of a read-only descriptor for private, and an msync of it does nothing.
        if (file == null || (file.flags() & Descriptor.ACCESS) != Descriptor.READ_WRITE) {
            tracee.resume();
        } else if (file.inode().guarded && writable) {
            scene.deny(caller, file.inode().path);
        } else {
            if (file.inode().guarded) {
                guarded.put(file.inode().id.number(), file.inode().path);
            } else if (file.inode().isRecorded()) {
                gate.pass(caller, false);
                scene.mapped.add(file, scene.files, writable);
                // Or a census could miss it, and let go of its file.
                tracee.finishCall();
            } else if (writable) {
                scene.outside.changed(file.inode().path);
            }
            tracee.resume();
        }
    }

    /** An {@code mprotect} that allows writing. */
    void protect(Caller caller) {
        Tracee tracee = caller.tracee;
        if (scene.mapped.hasUnwatched() || !guarded.isEmpty()) {
            for (Mapping part : Mapping.sharedWithin(tracee, tracee.argument(0), tracee.argument(1))) {
                KnownFile inode = scene.mapped.inodeOf(part);
                if (inode != null) {
                    gate.pass(caller, false);
                    scene.mapped.watch(inode);
                } else if (part.path().equals(guarded.get(part.inode()))) {
                    scene.deny(caller, part.path());
                    return;
                }
            }
        }
        tracee.resume();
    }
}
