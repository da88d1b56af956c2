package dev.powercut.worker.supervisor;

import dev.powercut.reports.Texts;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.SystemCall;
import dev.powercut.worker.protocol.Job;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * Makes a worker the supervisor, for as long as it lives. Its standard streams are left to the JVM's own messages, so
 * it answers with the descriptors of two pipes, which the runner opens through {@code /proc}: one takes {@link Request}s,
 * and the other gives {@link Notice.Batch}es. Each message comes after its length.
 */
public record Supervise() implements Job<Void, int[]> {
    private static final int SET_PIPE_SIZE = 1031;

    @Override
    public int[] run(Consumer<Void> progress) throws IOException {
        int[] requests = Linux.pipe();
        int[] notices = Linux.pipe();
        // So that a program which writes much need not wait for each piece to be taken.
        Linux.call(SystemCall.FCNTL, notices[1], SET_PIPE_SIZE, 1 << 20);
        Thread.setDefaultUncaughtExceptionHandler(Supervise::die);
        Switchboard switchboard = new Switchboard(
                new FileInputStream("/proc/self/fd/" + requests[0]),
                new FileOutputStream("/proc/self/fd/" + notices[1]));
        new Thread(switchboard, "requests").start();
        return new int[] {requests[1], notices[0]};
    }

    /** The kernel kills all that we trace when we end. */
    @Override
    public boolean mayStartProcesses() {
        return false;
    }

    private static void die(Thread thread, Throwable cause) {
        try {
            System.err.println(Texts.explain(cause));
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
