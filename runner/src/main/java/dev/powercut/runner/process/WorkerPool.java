package dev.powercut.runner.process;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** An {@link OrderedPool} with a worker for each thread. Closing it kills every worker. */
public final class WorkerPool implements AutoCloseable {
    public static final int MOST_WORKERS = 1024;

    private final List<Worker> workers = new ArrayList<>();
    private final BlockingDeque<Worker> idle = new LinkedBlockingDeque<>();
    private final OrderedPool threads;

    public WorkerPool(WorkerJvm jvm, int size) {
        for (int i = 0; i < size; i++) {
            workers.add(new Worker(jvm));
        }
        idle.addAll(workers);
        threads = new OrderedPool(size);
    }

    /** As {@link OrderedPool#run}, where {@code work} does one job with one worker. Workers stay alive between runs. */
    public <J, R> void run(Iterator<J> jobs, BiFunction<Worker, J, R> work, Predicate<R> results) {
        threads.run(jobs, job -> withWorker(work, job), results);
    }

    @Override
    public void close() {
        threads.close();
        boolean interrupted = Thread.interrupted();
        workers.forEach(Worker::close);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private <J, R> R withWorker(BiFunction<Worker, J, R> work, J job) throws InterruptedException {
        Worker worker = idle.takeFirst();
        try {
            return work.apply(worker, job);
        } catch (RuntimeException e) {
            worker.close(); // Its process may be in the middle of a request.
            throw e;
        } finally {
            idle.addFirst(worker);
        }
    }
}
