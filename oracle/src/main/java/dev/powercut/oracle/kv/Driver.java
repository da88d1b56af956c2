package dev.powercut.oracle.kv;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.powercut.engine.api.Change;
import dev.powercut.engine.api.Compactable;
import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Scannable;
import dev.powercut.engine.api.Syncable;
import dev.powercut.engine.api.Transactional;
import dev.powercut.oracle.SideBySide;
import dev.powercut.oracle.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Makes operations on an open engine, each writer on a thread of its own, and judges reads and scans as they come. */
public final class Driver {
    /** Hears of each operation before it is made and after it has ended, on its writer's thread. */
    public interface Listener {
        default void began(Operation operation) throws IOException {}

        /** Unless it {@code returned}, it threw. */
        default void ended(Operation operation, boolean returned) throws IOException {}

        /** The engine threw on an unusual input, and still answers rightly. Returns whether the operations go on. */
        default boolean refused(Stop thrown) {
            return true;
        }
    }

    /**
     * Why the operations stopped short.
     *
     * @param finding a wrong answer or, if {@code threw}, the exception
     */
    public record Stop(Operation operation, Finding finding, boolean threw) {
        /** The finding, in words that name the operation if it threw. */
        public Finding told() {
            return threw ? finding.withActual(operation.describe() + " failed: " + finding.actual()) : finding;
        }
    }

    /**
     * How a run of operations went.
     *
     * @param stop null if all were made
     * @param refusals the unusual inputs that threw. Only a {@link NoCrashControl} can excuse them
     */
    public record Outcome(@Nullable Stop stop, List<Stop> refusals) {}

    private final KeyValueEngine engine;
    private final History history;
    private final Listener listener;

    /** Also the lock for the history. */
    private final Catalog catalog;

    private final AtomicReference<@Nullable Stop> stop = new AtomicReference<>();
    private final AtomicInteger allowedAfterFailure = new AtomicInteger();
    private final Queue<Stop> refusals = new ConcurrentLinkedQueue<>();

    /** The history gets each event too. It must say what the engine holds now. */
    public Driver(KeyValueEngine engine, History history, Listener listener) {
        this.engine = engine;
        this.history = history;
        this.listener = listener;
        this.catalog = history.catalog();
    }

    /**
     * Call it once. An {@link IOException} is the listener's.
     *
     * @param afterFailure how many more operations are tried once one has thrown
     */
    public Outcome run(List<Operation> operations, int afterFailure) throws IOException {
        allowedAfterFailure.set(afterFailure);
        Map<Integer, List<Operation>> byWriter = new TreeMap<>();
        for (Operation operation : operations) {
            byWriter.computeIfAbsent(operation.writer(), writer -> new ArrayList<>())
                    .add(operation);
        }
        List<List<Operation>> writers = List.copyOf(byWriter.values());
        SideBySide.run("writer", writers.size(), writer -> runInTurn(writers.get(writer)));
        return new Outcome(stop.get(), List.copyOf(refusals));
    }

    private void runInTurn(List<Operation> operations) throws IOException {
        for (Operation operation : operations) {
            Stop earlier = stop.get();
            if (earlier != null && (!earlier.threw() || allowedAfterFailure.getAndDecrement() <= 0)) {
                return;
            }
            record(new Event.Began(operation));
            listener.began(operation);
            Stop now = attempt(operation);
            boolean returned = now == null || !now.threw();
            record(returned ? new Event.Returned(operation.writer()) : new Event.Failed(operation.writer()));
            listener.ended(operation, returned);
            Stop reason = now != null && Refusal.operationOf(now.finding()) != null ? afterRefusal(now) : now;
            if (reason != null) {
                stop.updateAndGet(first -> first == null || (first.threw() && !reason.threw()) ? reason : first);
            }
        }
    }

    /** A refusal must leave the engine in working order, and the operation whole or absent. Null if it has. */
    private @Nullable Stop afterRefusal(Stop thrown) {
        List<Finding> wrong;
        synchronized (catalog) {
            ReadBack readBack = new ReadBack(engine, catalog);
            thrown.operation().edits().forEach(edit -> readBack.read(catalog.numberOf(edit.key())));
            wrong = Judge.now(history, readBack.snapshot());
        }
        if (!wrong.isEmpty()) {
            Finding first = wrong.get(0);
            return first.verdict() == Verdict.DAMAGED
                    ? new Stop(
                            thrown.operation(),
                            Finding.failed(
                                    "a refusal leaves the engine working",
                                    thrown.finding().actual() + ", and then a read failed: " + first.actual()),
                            true)
                    : new Stop(thrown.operation(), first, false);
        }
        refusals.add(thrown);
        return listener.refused(thrown) ? null : thrown;
    }

    private void record(Event event) {
        synchronized (catalog) {
            history.add(event);
        }
    }

    private @Nullable Stop attempt(Operation operation) {
        try {
            Finding wrong = call(operation);
            return wrong == null ? null : new Stop(operation, wrong, wrong.verdict() == Verdict.DAMAGED);
        } catch (Exception | Error failure) {
            Finding thrown = Finding.failed(null, "", failure).expecting(operation.describe() + " returns", operation);
            return new Stop(operation, thrown, true);
        }
    }

    private @Nullable Finding call(Operation operation) throws Exception {
        List<Change> changes = new ArrayList<>(operation.edits().size());
        for (Edit edit : operation.edits()) {
            changes.add(edit.toChange());
        }
        switch (operation.kind()) {
            case WRITE -> write(changes.get(0));
            case COMMIT -> ((Transactional) engine).commit(changes);
            case UNSYNCED -> ((Syncable) engine).writeUnsynced(changes);
            case SYNC -> ((Syncable) engine).sync();
            case COMPACT -> ((Compactable) engine).compact();
            case READ -> {
                return read(operation.edits().get(0).key());
            }
            case SCAN -> {
                return scan(operation.writer());
            }
        }
        return null;
    }

    private void write(Change change) throws Exception {
        byte[] value = change.value();
        if (value == null) {
            engine.delete(change.key());
        } else {
            engine.put(change.key(), value);
        }
    }

    private @Nullable Finding read(String name) throws Exception {
        byte[] bytes = engine.get(name.getBytes(US_ASCII));
        synchronized (catalog) {
            int key = catalog.numberOf(name);
            int answer = catalog.identify(key, bytes);
            return bytes != null && answer == Snapshot.ODD
                    ? Judge.completed(history, ReadBack.foreign(catalog, key, bytes))
                    : Judge.ofKey(history, key, answer);
        }
    }

    /** Nobody promised that a scan is a snapshot, so other writers' keys need only hold bytes that were written. */
    private @Nullable Finding scan(int writer) throws Exception {
        Scan scan = Scan.of((Scannable) engine, catalog, key -> catalog.writerOf(key) == writer);
        if (scan.anomaly() != null) {
            return scan.anomaly();
        }
        synchronized (catalog) {
            for (int key = 0; key < catalog.size(); key++) {
                Finding wrong = catalog.writerOf(key) == writer ? Judge.ofKey(history, key, scan.answer(key)) : null;
                if (wrong != null) {
                    int read = catalog.identify(key, engine.get(catalog.key(key).getBytes(US_ASCII)));
                    return read == scan.answer(key) || read == Snapshot.ODD ? wrong : scan.against(key, read);
                }
            }
        }
        return null;
    }
}
