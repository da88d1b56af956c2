package dev.powercut.worker.calls;

import dev.powercut.oracle.trace.Intent;
import dev.powercut.worker.linux.FileStatus;
import java.util.Collection;

/** What the handling of calls needs from the machine. All but {@link #later} is for the machine's own thread. */
public interface Host {
    /** Sends an {@link FileEvent} or a {@link Remark} to the runner, in order and some time soon. */
    void post(Record notice);

    /** Waits for the runner. */
    Intent.Answer ask(Intent intent);

    /** Has the machine's thread run the task, after that long. */
    void later(long nanos, Runnable task);

    Collection<Caller> callers();

    /** Whether the inode is a pipe from which we read a command's output. */
    boolean isOutput(FileStatus.Id pipe);

    /** Posts all that is in those pipes. */
    void drainOutput();
}
