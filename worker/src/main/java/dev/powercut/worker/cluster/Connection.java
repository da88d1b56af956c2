package dev.powercut.worker.cluster;

import dev.powercut.engine.Facade;
import dev.powercut.engine.api.KeyValueEngine;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.concurrent.Callable;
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

    static final ExecutorService CALLERS = Executors.newCachedThreadPool();

    private final Opener opener;
    private final Duration longest;
    private long limit = SHORTEST_LIMIT_NANOS;
    private long slowest;
    private @Nullable KeyValueEngine client;

    Connection(Callable<KeyValueEngine> open, Duration longest) {
        opener = new Opener(open, longest);
        this.longest = longest;
    }

    /** Opens a client if there is none. Once a call on the result has failed, all later ones fail at once. */
    KeyValueEngine engine() throws Exception {
        if (client == null) {
            client = opener.next();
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
            return await(call);
        } catch (Exception e) {
            call.cancel(true);
            drop();
            throw e;
        }
    }

    private @Nullable Object await(Future<@Nullable Object> call) throws Exception {
        long began = System.nanoTime();
        try {
            Object result = call.get(limit, TimeUnit.NANOSECONDS);
            slowest = Math.max(slowest, System.nanoTime() - began);
            return result;
        } catch (TimeoutException e) {
            long millis = limit / 1_000_000;
            limit = Math.min(2 * limit, longest.toNanos());
            throw new TimeoutException("no answer for " + millis + " ms");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof Exception thrown ? thrown : e;
        }
    }

    /** Only then does the time allowed shrink. If each quick call did that, the slow one after it would never succeed. */
    void noteWriteTaken() {
        limit = Math.max(SHORTEST_LIMIT_NANOS, Math.min(limit, 4 * slowest));
        slowest = 0;
    }

    void drop() {
        opener.abandonAll();
        if (client != null) {
            closeLater(client);
            client = null;
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for it, and it may well fail.
    static void closeLater(KeyValueEngine engine) {
        CALLERS.submit(() -> {
            engine.close();
            return null;
        });
    }
}
