package dev.powercut.runner.process;

import dev.powercut.oracle.CannotRunException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Runs jobs on several threads at once, and hands their results back in order. Closing it interrupts those that run. */
public final class OrderedPool implements AutoCloseable {
    /** How far the threads may run ahead of the oldest unfinished job, so that one slow job stalls no other. */
    private static final int LOOKAHEAD_PER_THREAD = 256;

    /** Does one job, on a thread of the pool. */
    public interface Work<J, R> {
        R apply(J job) throws IOException, InterruptedException;
    }

    private final int size;
    private final ExecutorService threads;

    public OrderedPool(int size) {
        this.size = size;
        threads = Executors.newFixedThreadPool(size);
    }

    /**
     * Jobs are drawn lazily, and results are handed over, on the calling thread.
     *
     * @param results returns false to stop: the jobs not yet handed over are then abandoned
     */
    public <J, R> void run(Iterator<J> jobs, Work<J, R> work, Predicate<R> results) {
        Queue<Future<R>> pending = new ArrayDeque<>();
        try {
            do {
                while (pending.size() < size * LOOKAHEAD_PER_THREAD && !isDone(pending) && jobs.hasNext()) {
                    J job = jobs.next();
                    pending.add(threads.submit(() -> work.apply(job)));
                }
            } while (!pending.isEmpty() && results.test(pending.element().get()) && pending.remove() != null);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException cause) {
                throw new UncheckedIOException(cause);
            }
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
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private static boolean isDone(Queue<? extends Future<?>> pending) {
        return !pending.isEmpty() && pending.element().isDone();
    }
}
