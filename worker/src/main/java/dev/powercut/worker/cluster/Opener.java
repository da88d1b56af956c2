package dev.powercut.worker.cluster;

import dev.powercut.engine.api.KeyValueEngine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * Opens clients. An open that begins while there is no leader may hang long after the election, so further ones begin
 * beside it, and the first to succeed is taken. The oldest keeps all its time, since it may only be slow.
 */
final class Opener {
    private static final long SHORTEST_WAIT_NANOS = 100_000_000;

    private static final long LONGEST_WAIT_NANOS = 1_000_000_000;
    private static final int MOST_AT_ONCE = 3;

    private final Callable<KeyValueEngine> open;
    private final Duration longest;
    private final List<Attempt> attempts = new ArrayList<>();
    /** The first open may create the store, so none begins beside it. */
    private long wait;

    Opener(Callable<KeyValueEngine> open, Duration longest) {
        this.open = open;
        this.longest = longest;
        wait = longest.toNanos();
    }

    /** Throws what an open has thrown, or {@link TimeoutException} if none has ended soon. */
    KeyValueEngine next() throws Exception {
        if (!attempts.isEmpty() && attempts.get(0).age() > longest.toNanos()) {
            attempts.remove(0).abandon();
        }
        if (attempts.stream().noneMatch(attempt -> attempt.client.isDone())) {
            if (attempts.size() == MOST_AT_ONCE) {
                attempts.remove(1).abandon();
            }
            attempts.add(new Attempt());
        }
        try {
            Attempt ended = (Attempt) CompletableFuture.anyOf(attempts.stream()
                            .map(attempt -> attempt.client.handle((client, failure) -> attempt))
                            .toArray(CompletableFuture<?>[]::new))
                    .get(wait, TimeUnit.NANOSECONDS);
            attempts.remove(ended);
            KeyValueEngine client = ended.client.get();
            wait = Math.max(SHORTEST_WAIT_NANOS, Math.min(Math.min(wait, LONGEST_WAIT_NANOS), 3 * ended.age()));
            abandonAll();
            return client;
        } catch (TimeoutException e) {
            throw new TimeoutException("no answer for " + attempts.get(0).age() / 1_000_000 + " ms");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception thrown ? thrown : e;
        }
    }

    void abandonAll() {
        attempts.forEach(Attempt::abandon);
        attempts.clear();
    }

    private final class Attempt {
        final CompletableFuture<KeyValueEngine> client = new CompletableFuture<>();
        private final long began = System.nanoTime();
        private final Future<?> thread = Connection.CALLERS.submit(this::run);

        private void run() {
            try {
                client.complete(open.call());
            } catch (Exception | Error e) {
                client.completeExceptionally(e);
            }
        }

        long age() {
            return System.nanoTime() - began;
        }

        @SuppressWarnings("FutureReturnValueIgnored") // An open that fails leaves nothing to close.
        void abandon() {
            thread.cancel(true);
            client.thenAccept(Connection::closeLater);
        }
    }
}
