package dev.powercut.oracle.kv;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Promise;
import dev.powercut.oracle.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one writer asked of a cluster. Writers share no keys, so each has a {@link History} of its own.
 *
 * <p>A write that failed may still be on its way, and take effect after later ones. So it is begun again, and fails
 * again, after each later write to its key: the {@link Judge} then allows both outcomes with no rule of its own.
 */
public final class WriterHistory {
    /**
     * An operation that has ended. Times are {@link System#nanoTime}, which all processes of a machine share.
     *
     * @param shaken whether a node may have lost power just before it
     */
    public record Call(Operation operation, long began, long ended, boolean returned, boolean shaken) {}

    private final Contract contract;
    private final Catalog catalog = new Catalog(false);
    private final List<Call> calls = new ArrayList<>();
    private final Map<String, List<Operation>> lateWrites = new HashMap<>();
    private History history;

    public WriterHistory(Contract contract, List<Call> earlier) {
        this.contract = contract;
        history = replay(earlier);
    }

    private History replay(List<Call> all) {
        calls.clear();
        lateWrites.clear();
        history = new History(catalog);
        history.add(new Event.Promised(contract));
        for (Call call : all) {
            eventsOf(call).forEach(history::add);
            note(call);
        }
        return history;
    }

    /** Whether an acknowledged write may rightly be gone after a power loss. */
    public boolean mayLose() {
        return contract.promise() != Promise.DURABLE || contract.unsynced();
    }

    /** Null if it returned, with a right answer if it had any. */
    public Driver.@Nullable Stop perform(Operation operation, KeyValueEngine engine, boolean shaken)
            throws IOException {
        if (shaken) {
            losePower();
        }
        Driver.Listener refusesNothing = new Driver.Listener() {
            @Override
            public boolean refused(Driver.Stop thrown) {
                return false;
            }
        };
        long began = System.nanoTime();
        Driver.Stop stop = new Driver(engine, history, refusesNothing)
                .run(List.of(operation), 0)
                .stop();
        note(new Call(operation, began, System.nanoTime(), stop == null || !stop.threw(), shaken));
        return stop;
    }

    private synchronized void note(Call call) {
        Operation made = call.operation();
        if (made.kind() != Operation.Verb.READ) {
            calls.add(call);
        }
        for (Edit edit : made.writes() ? made.edits() : List.<Edit>of()) {
            List<Operation> late = lateWrites.computeIfAbsent(edit.key(), key -> new ArrayList<>(0));
            for (Operation again : late) {
                history.add(new Event.Began(again));
                history.add(new Event.Failed(again.writer()));
            }
            if (!call.returned()) {
                late.add(new Operation(made.index(), made.writer(), Operation.Verb.WRITE, List.of(edit)));
            }
        }
    }

    public void losePower() {
        history.add(new Event.PowerLost());
    }

    /** Goes back to that time. Of what came later, only a write that failed may still arrive. */
    public void rewind(long time) {
        List<Call> kept = new ArrayList<>();
        for (Call call : calls) {
            if (call.ended() <= time) {
                kept.add(call);
            } else if (call.began() <= time || !call.returned()) {
                kept.add(new Call(call.operation(), call.began(), call.ended(), false, true));
            }
        }
        replay(kept).add(new Event.PowerLost());
    }

    public boolean knows(String key) {
        return catalog.numberOf(key) >= 0;
    }

    public Snapshot readAll(KeyValueEngine engine) {
        return new ReadBack(engine, catalog).all();
    }

    public List<Finding> judge(Snapshot snapshot) {
        return Judge.now(history, snapshot);
    }

    /** Null if that node gave the same answers as the cluster. Neither snapshot has anomalies. */
    public @Nullable Finding compare(Snapshot ofCluster, Snapshot ofNode) {
        int key = Arrays.mismatch(ofCluster.answers(), ofNode.answers());
        return key < 0
                ? null
                : Finding.of(
                        Verdict.DIVERGED,
                        Guarantee.INTEGRITY,
                        catalog.key(key),
                        catalog.describe(key, ofCluster.answer(key)),
                        catalog.describe(key, ofNode.answer(key)));
    }

    /** All but the reads. Any thread may ask. */
    public synchronized List<Call> calls() {
        return List.copyOf(calls);
    }

    public static List<Event> eventsOf(Call call) {
        int writer = call.operation().writer();
        List<Event> events = List.of(
                new Event.PowerLost(),
                new Event.Began(call.operation()),
                call.returned() ? new Event.Returned(writer) : new Event.Failed(writer));
        return events.subList(call.shaken() ? 0 : 1, events.size());
    }

    /** The reverse of {@link #eventsOf}, but for the times. */
    public static List<Call> callsOf(List<Event> events) {
        List<Call> calls = new ArrayList<>();
        for (int i = 0; i < events.size() - 1; i++) {
            if (events.get(i) instanceof Event.Began began) {
                boolean shaken = i > 0 && events.get(i - 1) instanceof Event.PowerLost;
                calls.add(new Call(began.operation(), 0, 0, events.get(i + 1) instanceof Event.Returned, shaken));
            }
        }
        return calls;
    }
}
