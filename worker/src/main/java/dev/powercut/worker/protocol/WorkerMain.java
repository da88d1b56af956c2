package dev.powercut.worker.protocol;

import dev.powercut.reports.Texts;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * Every worker process: jobs come in on standard input, each after its length, and replies go to standard output.
 *
 * <p>The end of standard input means that the runner is done or dead, however it died. The worker then halts at once,
 * even in the middle of a job: that is why no worker outlives its runner.
 */
public final class WorkerMain implements Consumer<Object> {
    private final OutputStream replies = new FileOutputStream(FileDescriptor.out);
    /** Under its own monitor: a blocking queue would load the fork-join pool at each start. */
    private final Queue<byte[]> jobs = new ArrayDeque<>();

    private volatile boolean mayHaveChildren;

    private WorkerMain() {}

    @SuppressWarnings("CatchAndPrintStackTrace") // The runner shows it as the last output.
    public static void main(String[] arguments) {
        System.setIn(InputStream.nullInputStream());
        WorkerMain worker = new WorkerMain();
        // Classes, since a lambda takes longer to link, and a worker starts 200 times a run.
        new Thread("runner-listener") {
            @Override
            public void run() {
                worker.listen();
            }
        }.start();
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                worker.killChildren();
            }
        });
        try {
            worker.serve();
        } catch (InterruptedException | RuntimeException | Error e) {
            e.printStackTrace();
        } finally {
            worker.halt(1);
        }
    }

    @Override
    public void accept(Object progress) {
        send(new WorkerReply(WorkerReply.Meaning.PROGRESS, progress));
    }

    private void serve() throws InterruptedException {
        send(new WorkerReply(WorkerReply.Meaning.UP, null));
        while (true) {
            Thread.interrupted(); // An engine may have left the flag set.
            byte[] job = nextJob();
            try {
                send(new WorkerReply(WorkerReply.Meaning.DONE, run(job)));
            } catch (Exception e) {
                send(new WorkerReply(WorkerReply.Meaning.CANNOT_RUN, Texts.explain(e)));
            }
        }
    }

    private byte[] nextJob() throws InterruptedException {
        synchronized (jobs) {
            while (jobs.isEmpty()) {
                jobs.wait();
            }
            return jobs.remove();
        }
    }

    @SuppressWarnings("unchecked") // Any progress can be sent.
    private Object run(byte[] encoded) throws Exception {
        Job<Object, ?> job = MessageCodec.decode(encoded, Job.class);
        mayHaveChildren = mayHaveChildren || job.mayStartProcesses();
        return job.run(this);
    }

    private synchronized void send(WorkerReply reply) {
        try {
            reply.writeTo(replies);
        } catch (IOException runnerIsGone) {
            halt(0);
        }
    }

    private void listen() {
        try {
            DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
            while (true) {
                byte[] job = in.readNBytes(in.readInt());
                synchronized (jobs) {
                    jobs.add(job);
                    jobs.notifyAll();
                }
            }
        } catch (IOException endOfInput) {
            halt(0);
        } finally {
            halt(1);
        }
    }

    /** A normal exit would wait for an engine's threads and hooks. */
    private void halt(int status) {
        try {
            killChildren();
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }

    private void killChildren() {
        if (mayHaveChildren) {
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        }
    }
}
