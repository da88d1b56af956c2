package dev.powercut.runner.process;

import java.time.Duration;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * What happens on Ctrl-C, SIGTERM or SIGHUP, for every command. The workers are killed, the registered actions run,
 * the latest first, and the JVM ends with 128 plus the signal's number. The same happens, with a status of the
 * caller's choice, when one of our threads dies.
 *
 * <p>Meanwhile workers die and files vanish by our own hand. None of that may become a verdict, so {@link Worker}
 * stops its caller, and a run stops at its next result.
 */
public final class Shutdown {
    /** How a process ends on SIGHUP, SIGINT and SIGTERM. */
    private static final List<Integer> SIGNALLED = List.of(129, 130, 143);

    private static final Duration SIGNAL_DELAY = Duration.ofSeconds(3);
    /** A JVM that is signalled as it starts may end with any status. */
    private static final Duration UNLIKELY_SIGNAL_DELAY = Duration.ofMillis(50);
    /** An action may be stuck, on a pipe that nobody reads. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    /** After a thread's death, an action may wait for that thread. The next run removes what is left. */
    private static final Duration PATIENCE_AFTER_A_DEATH = Duration.ofSeconds(5);

    private static final Deque<Runnable> ACTIONS = new LinkedBlockingDeque<>();
    private static final CountDownLatch UNDER_WAY = new CountDownLatch(1);
    private static final Thread ACTOR = new Actor();

    private static volatile @Nullable String failure;

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Hook());
        } catch (IllegalStateException alreadyUnderWay) {
            UNDER_WAY.countDown();
        }
    }

    /** Closing it withdraws the action. Once a shutdown is under way, that never returns: the action takes over. */
    public static final class Registration implements AutoCloseable {
        private final Runnable action;

        private Registration(Runnable action) {
            this.action = action;
        }

        @Override
        public void close() {
            awaitIfUnderWay();
            ACTIONS.remove(action);
        }
    }

    // Classes, since every command pays for these at start-up, and a lambda takes longer to link.
    private static final class Hook extends Thread {
        @Override
        public void run() {
            begin(PATIENCE);
        }
    }

    private static final class Actor extends Thread {
        @Override
        public void run() {
            act();
        }
    }

    private Shutdown() {}

    /** Runs {@code action} if the process is told to end before the registration is closed. */
    public static Registration before(Runnable action) {
        ACTIONS.addFirst(action);
        return new Registration(action);
    }

    static boolean isInAnAction() {
        return ACTOR.equals(Thread.currentThread());
    }

    /** Never returns once a shutdown has begun, except in an action. */
    public static void awaitIfUnderWay() {
        while (UNDER_WAY.getCount() == 0 && !isInAnAction()) {
            LockSupport.park();
            Thread.interrupted(); // Or parking would spin.
        }
    }

    /**
     * For a worker that died with this status. A terminal signals the workers too, and their death can reach us before
     * our own signal does, so this waits for it a moment.
     */
    public static void awaitIfItEnded(int workerStatus) {
        Duration delay = SIGNALLED.contains(workerStatus) ? SIGNAL_DELAY : UNLIKELY_SIGNAL_DELAY;
        try {
            if (UNDER_WAY.await(delay.toMillis(), TimeUnit.MILLISECONDS)) {
                awaitIfUnderWay();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** In an action: whether the cause is no signal, but an engine in this process that called {@code System.exit}. */
    public static boolean isByExitCall() {
        return Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getClassName().equals(Runtime.class.getName())
                        && frame.getMethodName().equals("exit"));
    }

    /** Ends the process from any thread, whatever the others are doing. */
    public static void abort(String reason, int status) {
        try {
            failure = reason;
            begin(PATIENCE_AFTER_A_DEATH);
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }

    /** In an action: the reason that {@link #abort} was given; null after a signal. */
    public static @Nullable String failure() {
        return failure;
    }

    private static synchronized void begin(Duration patience) {
        UNDER_WAY.countDown();
        if (ACTIONS.isEmpty() || ACTOR.getState() != Thread.State.NEW) {
            return;
        }
        ACTOR.start();
        try {
            ACTOR.join(patience.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void act() {
        // Workers would go on creating files while we delete.
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
        for (Runnable action = ACTIONS.pollFirst(); action != null; action = ACTIONS.pollFirst()) {
            try {
                action.run();
            } catch (RuntimeException | OutOfMemoryError e) {
                if (failure == null) {
                    System.err.println("error: " + e.getMessage());
                }
            }
        }
    }
}
