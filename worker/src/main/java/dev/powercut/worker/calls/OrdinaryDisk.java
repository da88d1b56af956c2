package dev.powercut.worker.calls;

import dev.powercut.oracle.trace.FileEvent;
import dev.powercut.worker.linux.Errno;
import dev.powercut.worker.linux.SystemCall;
import dev.powercut.worker.ptrace.CallFilter;
import dev.powercut.worker.ptrace.Tracee;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;

/**
 * Keeps a program from noticing that its directory is in memory. MariaDB asks for a mapping of persistent memory, and
 * when that is refused, takes any file on the device of {@code /dev/shm} for such memory, and never syncs its log. So a
 * process that has asked for such a mapping finds no {@code /dev/shm} to compare with.
 */
final class OrdinaryDisk {
    private static final String MEMORY = "/dev/shm";
    private static final int MAP_SYNC = 0x80000;
    private static final Set<SystemCall> ASKS_FOR_STATUS =
            EnumSet.of(SystemCall.STAT, SystemCall.NEWFSTATAT, SystemCall.STATX);

    private final Scene scene;
    private final boolean isInMemory;
    private final Set<Integer> processes = new HashSet<>();

    OrdinaryDisk(Scene scene, Rules rules) {
        this.scene = scene;
        isInMemory = Territory.isWithin(rules.directory(), MEMORY);
    }

    /** Returns whether it has dealt with the call. */
    boolean intercepts(Tracee tracee, SystemCall call) {
        if (call == SystemCall.MMAP
                && isInMemory
                && (tracee.intArgument(3) & MAP_SYNC) != 0
                && processes.add(tracee.process())) {
            CallFilter filter = new CallFilter();
            ASKS_FOR_STATUS.forEach(filter::stopAt);
            // The thread then makes its call again.
            if (!tracee.addFilter(filter)) {
                scene.host.post(FileEvent.Refused.because("the program may take " + MEMORY
                        + " for persistent memory: give --work-dir a place on a disk"));
            }
            return true;
        } else if (!processes.isEmpty()
                && ASKS_FOR_STATUS.contains(call)
                && processes.contains(tracee.process())
                && MEMORY.equals(tracee.memory.path(tracee.argument(call == SystemCall.STAT ? 0 : 1)))) {
            tracee.answer(Errno.ENOENT.result);
            return true;
        }
        return false;
    }
}
