package dev.powercut.oracle.chaos;

import dev.powercut.engine.api.BlockStore;
import dev.powercut.engine.api.StoreStoppedException;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.chaos.evidence.Check;
import dev.powercut.oracle.chaos.evidence.CheckFailure;
import dev.powercut.oracle.chaos.evidence.Counter;
import dev.powercut.oracle.chaos.evidence.EventLog;
import dev.powercut.oracle.chaos.evidence.TimelineEvent.EventType;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The running instance of the store, and its operations in flight. All of the store's code is entered from here. */
final class StoreDriver {
    static final int MOST_EVENTS = 1_000_000;

    final Simulation simulation;
    private final StoreFactory factory;
    private final ArrayList<StoreOperation<?>> inFlight = new ArrayList<>();
    private final ArrayDeque<StoreOperation<?>> answered = new ArrayDeque<>();
    private final ArrayDeque<Consumer<StoreOperation<?>>> inReplies = new ArrayDeque<>();
    private final ArrayList<ReadOperation> failedReads = new ArrayList<>();
    private final Counter anyAnswer;
    private final Counter changeAnswered;
    private @Nullable BlockStore store;
    private @Nullable StoreOperation<?> lastSubmitted;
    private long finished;
    private boolean insideCall;

    /** What went wrong inside a reply, kept until the store is off the stack and cannot catch it. */
    private @Nullable RuntimeException heldBack;

    StoreDriver(Simulation simulation, StoreFactory factory) {
        this.simulation = simulation;
        this.factory = factory;
        anyAnswer = simulation.coverage.newMoment();
        changeAnswered = simulation.coverage.newMoment();
    }

    /** For a second instance of the store, on a copy of the disk. The running one notices nothing of it. */
    StoreDriver onCopy(EventLog timeline) {
        return new StoreDriver(new Simulation(simulation, timeline), factory);
    }

    /** Discards the store with all that it has in flight, and makes a new one. */
    void replaceStore() {
        for (StoreOperation<?> operation : inFlight) {
            release(operation);
        }
        inFlight.clear();
        answered.clear();
        inReplies.clear();
        failedReads.clear();
        heldBack = null;
        try {
            store = factory.create(simulation.disk.connect(), simulation.world.storeConfig(), simulation.coverage);
        } catch (RuntimeException | Error e) {
            throw verdictOn(e, Check.START_FAILED);
        }
    }

    void submit(StoreOperation<?> operation) {
        operation.setObjectsBusy(true);
        inFlight.add(operation);
        lastSubmitted = operation;
        operation.onSubmit();
        simulation.timeline.add(
                operation.probe ? EventType.PROBE : EventType.OPERATION, operation, operation.fingerprint());
        Throwable thrown = null;
        simulation.disk.beginCall(operation.getClass().getName());
        insideCall = true;
        try {
            operation.send(Objects.requireNonNull(store));
        } catch (RuntimeException | Error e) {
            thrown = e;
        }
        insideCall = false;
        if (operation.isAnswered()) {
            throw new CheckFailure(Check.UNEXPECTED_ERROR, operation + " was answered inside the call, not after it");
        }
        afterStoreRan(thrown);
    }

    /** Submits the operation, and waits for it and all others. */
    void run(StoreOperation<?> operation) {
        submit(operation);
        finishAll();
    }

    /** Puts off an action that cannot wait for events until the next reply to the workload, whose operation it gets. */
    void inNextReply(Consumer<StoreOperation<?>> action) {
        inReplies.add(action);
    }

    /** The other disk requests of a read that failed may still be running. */
    void watchBufferOf(ReadOperation read) {
        failedReads.add(read);
    }

    boolean expectsReply() {
        return inFlight.size() > inReplies.size();
    }

    /** Runs the earliest event; false if there is none. */
    boolean runEvent() {
        if (simulation.disk.isIdle()) {
            if (!inFlight.isEmpty()) {
                throw stuck(Check.DEADLOCK, "no event is left to wait for");
            }
            return false;
        }
        Throwable thrown = null;
        try {
            simulation.disk.runEvent();
        } catch (RuntimeException | Error e) {
            thrown = e;
        }
        for (int i = 0; i < failedReads.size(); i++) {
            failedReads.get(i).requireBufferLeftAlone();
        }
        if (simulation.disk.isIdle()) {
            failedReads.clear();
        }
        afterStoreRan(thrown);
        return true;
    }

    /** Runs events until an operation has finished. One must be in flight. */
    void finishOne() {
        long before = finished;
        for (int events = 0; finished == before; events++) {
            if (events == MOST_EVENTS) {
                throw stuck(Check.DEADLOCK, "nothing finished within " + MOST_EVENTS + " events");
            }
            runEvent();
        }
    }

    void finishAll() {
        while (!inFlight.isEmpty()) {
            finishOne();
        }
    }

    void awaitIdleDisk() {
        finishAll();
        for (int events = 0; runEvent(); events++) {
            if (events == MOST_EVENTS) {
                throw stuck(
                        Check.DISK_NOT_IDLE,
                        "the disk is busy after " + MOST_EVENTS + " events: " + simulation.disk.describePending());
            }
        }
    }

    int operationsInFlight() {
        return inFlight.size();
    }

    boolean hasSyncInFlight() {
        for (int i = 0; i < inFlight.size(); i++) {
            if (inFlight.get(i) instanceof SyncOperation) {
                return true;
            }
        }
        return false;
    }

    boolean hasExclusiveRollbackInFlight() {
        for (int i = 0; i < inFlight.size(); i++) {
            if (inFlight.get(i) instanceof RollbackOperation rollback && rollback.exclusive) {
                return true;
            }
        }
        return false;
    }

    /** No call is in flight and everything is stable, so that background work can free all that can be freed. */
    boolean isSettled() {
        return inFlight.isEmpty() && simulation.allStable();
    }

    boolean isIdle() {
        return inFlight.isEmpty() && simulation.disk.isIdle();
    }

    /** For an operation that found the store idle: whether nothing has been submitted since. */
    boolean wasAlone(StoreOperation<?> operation) {
        return lastSubmitted == operation;
    }

    void answered(StoreOperation<?> operation) {
        answered.add(operation);
        if (!inReplies.isEmpty() && !operation.probe && !insideCall && heldBack == null) {
            try {
                afterStoreRan(null);
                inReplies.remove().accept(operation);
            } catch (RuntimeException e) {
                heldBack = e;
            }
        }
    }

    /** A failure that comes with the store's own view of things. */
    CheckFailure stuck(Check check, String what) {
        String diagnostics;
        try {
            diagnostics = Objects.requireNonNull(store).diagnostics();
        } catch (RuntimeException e) {
            diagnostics = "its diagnostics threw " + e;
        }
        return new CheckFailure(
                check, what + (inFlight.isEmpty() ? "" : "\nstuck: " + inFlight) + "\nthe store says: " + diagnostics);
    }

    /** Answers come first: what a store acknowledged just before it stopped is still promised. */
    private void afterStoreRan(@Nullable Throwable thrown) {
        simulation.disk.checkUse();
        if (heldBack != null && !(heldBack instanceof StoreGone)) {
            throw heldBack;
        }
        if (answered.isEmpty() && thrown == null && heldBack == null) {
            return;
        }
        Check check = inFlight.size() == 1 ? inFlight.get(0).failureCheck() : Check.UNEXPECTED_ERROR;
        RuntimeException gone = heldBack;
        for (StoreOperation<?> operation = answered.poll(); operation != null; operation = answered.poll()) {
            if (!inFlight.remove(operation)) {
                throw new CheckFailure(
                        Check.UNEXPECTED_ERROR, operation + " was answered twice, or by a discarded store");
            }
            try {
                operation.judge();
            } catch (StoreGone e) {
                gone = e;
            } finally {
                release(operation);
            }
            finished++;
            anyAnswer.hit();
            if (!(operation instanceof ReadOperation || operation instanceof WriteOperation)) {
                changeAnswered.hit();
            }
        }
        if (thrown != null) {
            throw verdictOn(thrown, check);
        }
        if (gone != null) {
            throw gone;
        }
    }

    private RuntimeException verdictOn(Throwable thrown, Check check) {
        if (thrown instanceof OutOfMemoryError error) {
            throw error; // Whose fault it is cannot be told, and this JVM is not fit to go on.
        }
        if (thrown instanceof CheckFailure || thrown instanceof CannotRunException) {
            return (RuntimeException) thrown;
        }
        if (thrown instanceof StoreStoppedException && simulation.faulted()) {
            return new StoreGone();
        }
        return new CheckFailure(check, "the store threw " + stackTrace(thrown));
    }

    /** Down to where the tester called the store: what lies below depends on how the seed was started. */
    private static String stackTrace(Throwable thrown) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return trace.toString()
                .replaceFirst("\tat dev\\.powercut\\.oracle\\.chaos\\.StoreDriver\\..*\n(\tat .*\n)*+", "")
                .strip();
    }

    private static void release(StoreOperation<?> operation) {
        operation.setObjectsBusy(false);
        operation.release();
    }
}
