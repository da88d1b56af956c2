package dev.powercut.engine.server;

import dev.powercut.engine.Facade;
import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.SetupException;
import dev.powercut.engine.shell.Patience;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLDataException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Starts a server for each open of its client, and stops it at the close.
 *
 * @param ready a command that exits with 0 once the server serves, or empty
 * @param limit how long the server may take to answer, and to stop
 */
public record Server(String command, String ready, Duration limit) {
    /** PostgreSQL does not start while the process named here exists, which by now may be any process. */
    private static final String PID_FILE = "postmaster.pid";

    /** Globs for what a server writes anew at each start. */
    public static final List<String> SCRATCH = List.of("**" + PID_FILE, "**postmaster.opts");

    /** A client learns of its server's death a moment before we can. */
    private static final long DEATH_NOTICE_MILLIS = 200;

    /** The engine's constructor. */
    public interface Client {
        KeyValueEngine connect(Ports ports) throws Exception;
    }

    /** Returns the client with all its interfaces, once its constructor succeeds. */
    public KeyValueEngine open(Path dir, Client client) throws Exception {
        Files.deleteIfExists(dir.resolve(PID_FILE));
        ServerProcess server = new ServerProcess(this, dir);
        try {
            KeyValueEngine engine = connect(server, client);
            return Facade.of(
                    Facade.apiOf(engine.getClass()),
                    (proxy, method, arguments) -> call(server, engine, method, arguments));
        } catch (Exception | Error e) {
            server.kill();
            throw e;
        }
    }

    private KeyValueEngine connect(ServerProcess server, Client client) throws Exception {
        Patience patience = new Patience(limit);
        String lastTry = " (none of its processes listens on {port})";
        while (!patience.isSpent()) {
            if (!server.pause()) {
                throw server.ending();
            } else if (server.listens()) {
                String notReady = server.whyNotReady(patience);
                if (notReady != null) {
                    lastTry = " (" + notReady + ")";
                    continue;
                }
                try {
                    return attempt(server, client, patience);
                } catch (TimeoutException e) {
                    lastTry = " (the client is still waiting)";
                } catch (ExecutionException e) {
                    lastTry = " (the client got " + retryable(e) + ")";
                    if (e.getCause() instanceof SQLDataException) {
                        throw server.failure("the server cannot read its data" + lastTry);
                    }
                }
            }
        }
        throw server.tooSlowTo("answer", lastTry);
    }

    /** In a thread of its own, since a server may accept a connection and then say nothing. */
    private static KeyValueEngine attempt(ServerProcess server, Client client, Patience patience)
            throws ExecutionException, InterruptedException, TimeoutException {
        FutureTask<KeyValueEngine> attempt = new FutureTask<>(() -> client.connect(server.ports));
        Thread thread = new Thread(attempt, "client-constructor");
        thread.setDaemon(true);
        thread.start();
        while (true) {
            try {
                return attempt.get(100, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                if (patience.isSpent()) {
                    throw e;
                }
            }
        }
    }

    /** Returns the constructor's failure, or throws it if no later try can do better. */
    private static String retryable(ExecutionException failure) throws Exception {
        Throwable cause = failure.getCause();
        if (cause instanceof SetupException || cause instanceof ClassNotFoundException) {
            throw (Exception) cause;
        } else if (cause instanceof Error error) {
            throw error;
        }
        return String.valueOf(cause).lines().findFirst().orElse("");
    }

    private static @Nullable Object call(
            ServerProcess server, KeyValueEngine engine, Method method, Object @Nullable [] arguments)
            throws Throwable {
        boolean closing = method.getName().equals("close");
        Object result;
        try {
            result = Facade.forward(engine, method, arguments);
        } catch (Exception e) {
            Throwable thrown =
                    server.endsWithin(DEATH_NOTICE_MILLIS) ? server.ending().initCause(e) : e;
            if (closing) {
                server.kill();
            }
            throw thrown;
        }
        if (closing) {
            server.stop();
        }
        return result;
    }
}
