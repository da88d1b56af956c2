package dev.powercut.runner.process;

import dev.powercut.oracle.CannotRunException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** Runs jobs on several workers at once, and hands their results back in order. Closing it kills every worker. */
public final class WorkerPool implements AutoCloseable {
    public static final int MOST_WORKERS = 1024;

    /** How far the workers may run ahead of the oldest unfinished job, so that one slow job stalls no other. */
    private static final int LOOKAHEAD_PER_WORKER = 256;

    private final List<Worker> workers = new ArrayList<>();
    private final BlockingDeque<Worker> idle = new LinkedBlockingDeque<>();
    private final ExecutorService threads;

    public WorkerPool(WorkerJvm jvm, int size) {
        for (int i = 0; i < size; i++) {
            workers.add(new Worker(jvm));
        }
        idle.addAll(workers);
        threads = Executors.newFixedThreadPool(size);
    }

    /**
     * Jobs are drawn lazily, and results are handed over, on the calling thread. Workers stay alive between runs.
     *
     * @param work does one job with one worker, on a pool thread
     * @param results returns false to stop: the jobs not yet handed over are then abandoned
     */
    public <J, R> void run(Iterator<J> jobs, BiFunction<Worker, J, R> work, Predicate<R> results) {
        Queue<Future<R>> pending = new ArrayDeque<>();
        try {
            do {
                while (pending.size() < workers.size() * LOOKAHEAD_PER_WORKER && !isDone(pending) && jobs.hasNext()) {
                    J job = jobs.next();
                    pending.add(threads.submit(() -> withWorker(work, job)));
                }
            } while (!pending.isEmpty() && results.test(pending.element().get()) && pending.remove() != null);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e.getCause());
        } catch (InterruptedException e) {
            throw CannotRunException.interrupted(e);
        } finally {
            // Those not yet started first, or they would start as the running ones end.
            List<Future<R>> abandoned = new ArrayList<>(pending);
            for (int i = abandoned.size() - 1; i >= 0; i--) {
                abandoned.get(i).cancel(true);
            }
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        boolean interrupted = Thread.interrupted();
        try {
            threads.awaitTermination(1, TimeUnit.MINUTES);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        workers.forEach(Worker::close);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static boolean isDone(Queue<? extends Future<?>> pending) {
        return !pending.isEmpty() && pending.element().isDone();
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
