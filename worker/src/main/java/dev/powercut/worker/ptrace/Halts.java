package dev.powercut.worker.ptrace;

import dev.powercut.worker.linux.Errno;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.NativeBuffer;
import dev.powercut.worker.linux.RawFiles;
import dev.powercut.worker.linux.SystemCall;
import java.util.ArrayDeque;
import java.util.Deque;

/** The stops and deaths of all that one thread of ours traces. Only that thread may use it, or its tracees. */
public final class Halts {
    /** Threads as well as processes, and none that another thread of ours traces or has started. */
    private static final int ALL_OF_THIS_THREAD = 0x40000000 | 0x20000000;

    /** For the tracees' small requests. */
    final NativeBuffer scratch = new NativeBuffer(512);

    final NativeBuffer transfer = new NativeBuffer(1 << 16);
    final Registers registers = new Registers();
    final RawFiles files = new RawFiles();
    private final Deque<Halt> postponed = new ArrayDeque<>();

    public Halt next() {
        return postponed.isEmpty() ? await() : postponed.remove();
    }

    /**
     * The next of one thread, while the others' wait their turn. It collects those too: a process's first thread is not
     * reported dead before the rest have been.
     */
    Halt nextOf(int thread) {
        for (Halt halt : postponed) {
            if (halt.thread() == thread) {
                postponed.removeIf(each -> each.thread() == thread && each.status() == halt.status());
                return halt;
            }
        }
        for (Halt halt = await(); ; halt = await()) {
            if (halt.thread() == thread) {
                return halt;
            }
            postponed.add(halt);
        }
    }

    void postpone(Halt halt) {
        postponed.add(halt);
    }

    private Halt await() {
        long thread;
        do {
            thread = Linux.call(SystemCall.WAIT4, -1, scratch.address, ALL_OF_THIS_THREAD);
        } while (thread == Errno.EINTR.result);
        if (thread < 0) {
            throw new IllegalStateException("nothing is left to wait for");
        }
        return new Halt((int) thread, scratch.bytes.getInt(0));
    }
}
