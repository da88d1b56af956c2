package dev.powercut.worker.calls;

import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.RawFiles;
import dev.powercut.worker.linux.SystemCall;
import dev.powercut.worker.ptrace.Tracee;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A traced thread, and what we remember of it from one call to the next. */
public final class Caller {
    public final Tracee tracee;

    /** The thread that started it; null for a command's first. */
    public final @Nullable Caller parent;

    /** Whether the filter stops it at calls on descriptors too. */
    boolean fullyFiltered;

    /** Whether the kernel takes no further filter from it, as after root has changed to another user. */
    boolean unfilterable;

    /** Whether it has made a mark. */
    boolean marks;

    /** Whether it has made a recorded call, made a mark or printed. */
    boolean takesPart;

    /** Whether it is stopped in a call that we will come back to. */
    boolean waiting;

    // Of the call that it is in.
    boolean hasWaited;
    long syncTicket;

    @Nullable
    List<String> frames;

    private int described = -1;
    private int description = -1;

    public Caller(Tracee tracee, @Nullable Caller parent) {
        this.tracee = tracee;
        this.parent = parent;
        fullyFiltered = parent != null && parent.fullyFiltered;
    }

    /** The path in {@code /proc} that leads to whatever it has open under that number. */
    String handle(int descriptor) {
        return tracee.proc.concat("fd/").concat(Integer.toString(descriptor));
    }

    /** The descriptor's {@code fdinfo}. That stays open, since the next call is mostly on the same one. */
    String describe(int descriptor, RawFiles files) {
        if (descriptor != described || description < 0) {
            release();
            described = descriptor;
            description = files.open(tracee.proc + "fdinfo/" + descriptor, 0);
        }
        return files.head(description);
    }

    boolean descendsFrom(int process) {
        return tracee.id == process || (parent != null && parent.descendsFrom(process));
    }

    /** Once it has ended, too. */
    void release() {
        if (description >= 0) {
            Linux.call(SystemCall.CLOSE, description);
            description = -1;
        }
    }

    public void ended() {
        waiting = false;
        release();
    }
}
