package dev.powercut.worker.cluster;

import dev.powercut.engine.Facade;
import dev.powercut.engine.api.KeyValueEngine;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * One client of a cluster. A node that is paused or has no leader never answers, so a call that takes long is given up,
 * and with it the client, as after any failure. The time allowed grows with each such call, so a slow cluster still
 * gets its turn. For one thread at a time.
 */
final class Connection {
    private static final long SHORTEST_LIMIT_NANOS = 400_000_000;

    private static final ExecutorService CALLERS = Executors.newCachedThreadPool();

    /** How long one kind of call may take. */
    private final class Limit {
        private long nanos = SHORTEST_LIMIT_NANOS;
        private long slowest;

        void shrink() {
            nanos = Math.max(SHORTEST_LIMIT_NANOS, Math.min(nanos, 4 * slowest));
            slowest = 0;
        }

        <T extends @Nullable Object> T await(Future<T> call) throws Exception {
            long began = System.nanoTime();
            try {
                T result = call.get(nanos, TimeUnit.NANOSECONDS);
                slowest = Math.max(slowest, System.nanoTime() - began);
                return result;
            } catch (TimeoutException e) {
                long millis = nanos / 1_000_000;
                nanos = Math.min(2 * nanos, longest.toNanos());
                throw new TimeoutException("no answer for " + millis + " ms");
            } catch (ExecutionException e) {
                throw e.getCause() instanceof Exception thrown ? thrown : e;
            }
        }
    }

    private final Callable<KeyValueEngine> opener;
    private final Duration longest;
    private final Limit opening = new Limit();
    private final Limit calling = new Limit();
    private @Nullable KeyValueEngine client;

    Connection(Callable<KeyValueEngine> opener, Duration longest) {
        this.opener = opener;
        this.longest = longest;
    }

    /** Opens a client if there is none. Once a call on the result has failed, all later ones fail at once. */
    KeyValueEngine engine() throws Exception {
        if (client == null) {
            Future<KeyValueEngine> open = CALLERS.submit(opener);
            try {
                client = opening.await(open);
                opening.shrink();
            } catch (TimeoutException e) {
                closeLater(open);
                throw e;
            }
        }
        KeyValueEngine current = client;
        return Facade.of(
                Facade.apiOf(current.getClass()), (proxy, method, arguments) -> call(current, method, arguments));
    }

    @SuppressWarnings("ReferenceEquality") // A client may be a proxy, which would pass equals on.
    private @Nullable Object call(KeyValueEngine engine, Method method, Object @Nullable [] arguments)
            throws Exception {
        if (engine != client) {
            throw new IOException("an earlier call of this client failed");
        }
        Future<@Nullable Object> call = CALLERS.submit(() -> {
            // Libraries look for their plug-ins here.
            Thread.currentThread().setContextClassLoader(engine.getClass().getClassLoader());
            try {
                return method.invoke(engine, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause() instanceof Exception thrown ? thrown : e;
            }
        });
        try {
            return calling.await(call);
        } catch (Exception e) {
            call.cancel(true);
            drop();
            throw e;
        }
    }

    /** Only then does the time allowed shrink. If each quick call did that, the slow one after it would never succeed. */
    void noteWriteTaken() {
        calling.shrink();
    }

    void drop() {
        if (client != null) {
            closeLater(CompletableFuture.completedFuture(client));
            client = null;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for it, and it may well fail.
    private static void closeLater(Future<KeyValueEngine> engine) {
        CALLERS.submit(() -> {
            engine.get().close();
            return null;
        });
    }
}
