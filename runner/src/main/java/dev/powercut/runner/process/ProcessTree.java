package dev.powercut.runner.process;

import dev.powercut.engine.RunClock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * Kills a process and its descendants so that no zombie is left, whose id in a lock file would look alive. An orphan
 * waits for process 1, which may reap slowly or never. So children die before a parent that is known to reap them.
 */
final class ProcessTree {
    private static final long PARENT_NANOS = 2_000_000_000L;
    private static final long INIT_NANOS = 15_000_000_000L;
    private static final long POLL_NANOS = 500_000;

    /** In a container, process 1 often reaps nothing. That is worth finding out only once. */
    private static volatile boolean initReaps = true;

    private final Process root;
    private final boolean launcher;
    private final List<ProcessHandle> killed = new ArrayList<>();

    /** {@code launcher} says that the root only watches the real program, as strace does, and reaps it. */
    ProcessTree(Process root, boolean launcher) {
        this.root = root;
        this.launcher = launcher;
    }

    /** SIGKILL for all. Returns whether the real program had children. */
    boolean kill() {
        boolean hadChildren = false;
        if (root.isAlive()) {
            for (ProcessHandle program : launcher ? root.children().toList() : List.of(root.toHandle())) {
                hadChildren |= killBelow(program);
            }
            if (launcher) {
                killBelow(root.toHandle());
            }
            // Through the handle, since Process.destroyForcibly would drop the output that is still in the pipe.
            root.toHandle().destroyForcibly();
            root.onExit().join();
        }
        if (initReaps && !awaitGone(killed, INIT_NANOS)) {
            initReaps = false;
        }
        return hadChildren;
    }

    /** All at once, parents first, so that no supervisor gets to restart or clean up after another process. */
    private boolean killBelow(ProcessHandle parent) {
        List<ProcessHandle> descendants = parent.descendants().toList();
        List<ProcessHandle> children =
                descendants.isEmpty() ? descendants : parent.children().toList();
        descendants.forEach(ProcessHandle::destroyForcibly);
        killed.addAll(descendants);
        awaitGone(children, PARENT_NANOS);
        return !descendants.isEmpty();
    }

    /** A zombie counts as alive. */
    private static boolean awaitGone(List<ProcessHandle> processes, long nanos) {
        long deadline = RunClock.nanoTime() + nanos;
        for (ProcessHandle process : processes) {
            while (process.isAlive()) {
                if (RunClock.nanoTime() > deadline) {
                    return false;
                }
                LockSupport.parkNanos(POLL_NANOS);
            }
        }
        return true;
    }
}
