package dev.powercut.oracle.kv;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.kv.Attempt.Standing;
import dev.powercut.oracle.kv.Attempt.Touch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What was asked of an engine and what became of it, and so what the engine owes.
 *
 * <pre>
 * An operation that        Is due after a power loss                      Must show without one
 * is in flight, or threw   No                                             No
 * returned                 Under durable, unless it is an unsynced write  Until a kill
 * a sync covers            Yes, if no crash came between the two          Yes
 * a recovery showed        Where order is promised, once a later durable  Until a kill; under durable, through
 *                          write or sync has returned                     kills too
 * </pre>
 *
 * <p>What a recovery did not show must stay away on the same terms. A close changes nothing.
 */
public final class History {
    private final Catalog catalog;
    private final List<List<Touch>> byKey = new ArrayList<>();
    private final NavigableSet<Integer> duePoints = new TreeSet<>();
    private final Map<Integer, InFlight> inFlight = new HashMap<>();
    private final Map<Integer, Attempt> lastOfWriter = new HashMap<>();

    /** Those that a crash may still take or bring back. */
    private final Set<Attempt> open = new LinkedHashSet<>();

    /** Those that a sync would cover, in the order in which they returned. */
    private final List<Attempt> unsynced = new ArrayList<>();

    private int synced;

    /** Those that the last recovery decided, until a durable write or sync confirms that. */
    private final List<Attempt> recovered = new ArrayList<>();

    private final List<Attempt> attempts = new ArrayList<>();

    private Contract contract = Contract.PLAIN;
    private boolean startsMidway;

    private int attemptsAtLastCrash;
    private long acknowledged;
    private int firstAcknowledgement = Attempt.NEVER;
    private int lastAcknowledgement = -1;
    private int point;

    /** An operation, and how many unsynced writes had returned when it began. */
    private record InFlight(Operation operation, @Nullable Attempt attempt, int covers, boolean durable) {}

    /** The catalog takes up whatever operations it does not have yet. */
    public History(Catalog catalog) {
        this.catalog = catalog;
    }

    /** A history that starts with what a snapshot holds, for a life of the engine that is judged by itself. */
    public static History startingFrom(Catalog catalog, Snapshot snapshot, Contract contract) {
        History history = new History(catalog);
        history.contract = contract;
        history.startsMidway = true;
        for (int key = 0; key < catalog.size(); key++) {
            int answer = snapshot.answer(key);
            if (answer >= 0) {
                Operation by = catalog.writtenBy(key, answer);
                Edit edit = new Edit(catalog.key(key), catalog.value(key, answer));
                history.attempt(new Operation(by.index(), by.writer(), Operation.Verb.WRITE, List.of(edit))).dueAt = 0;
            }
        }
        return history;
    }

    /** Then any value in the catalog may have been written before it starts. */
    boolean startsMidway() {
        return startsMidway;
    }

    public void add(Event event) {
        add(event, point);
    }

    /** Adds an event that counts from the crash point {@code at} on. Points never go down. */
    public void add(Event event, int at) {
        point = at;
        if (event instanceof Event.Began began) {
            begin(began.operation());
        } else if (event instanceof Event.Returned returned) {
            acknowledge(end(returned.writer()));
        } else if (event instanceof Event.Failed failed) {
            end(failed.writer());
        } else if (event instanceof Event.Recovered recovery) {
            settle(recovery.shown());
        } else if (event instanceof Event.Promised promised) {
            contract = promised.contract();
        } else {
            crash(event instanceof Event.PowerLost);
        }
    }

    private void begin(Operation operation) {
        boolean durable = contract.promise() == Promise.DURABLE
                && operation.writes()
                && operation.kind() != Operation.Verb.UNSYNCED
                && !(contract.unsynced() && mayChangeNothing(operation));
        Attempt attempt = operation.writes() ? attempt(operation) : null;
        inFlight.put(operation.writer(), new InFlight(operation, attempt, unsynced.size(), durable));
        if (attempt != null) {
            open.add(attempt);
            Attempt previous = contract.keepsOrder() ? lastOfWriter.get(operation.writer()) : null;
            if (previous != null) {
                attempt.previous = previous;
                previous.next.add(attempt);
            }
        }
    }

    /** An engine may skip a delete of absent keys, and with it the sync of the unsynced writes before it. */
    private boolean mayChangeNothing(Operation operation) {
        return operation.edits().stream().allMatch(edit -> edit.value() == null)
                && operation.edits().stream()
                        .mapToInt(edit -> catalog.numberOf(edit.key()))
                        .allMatch(key -> key < 0 || Judge.ofKey(this, key, Snapshot.ABSENT) == null);
    }

    private Attempt attempt(Operation operation) {
        Attempt attempt = new Attempt(attempts.size(), operation, point);
        attempts.add(attempt);
        for (int i = 0; i < attempt.keys.length; i++) {
            Edit edit = operation.edits().get(i);
            attempt.keys[i] = catalog.addKey(edit.key());
            int answer = catalog.add(attempt.keys[i], operation, edit.value());
            while (byKey.size() <= attempt.keys[i]) {
                byKey.add(new ArrayList<>(1));
            }
            byKey.get(attempt.keys[i]).add(new Touch(attempt, answer));
        }
        return attempt;
    }

    private InFlight end(int writer) {
        InFlight ended = inFlight.remove(writer);
        if (ended == null) {
            throw new IllegalArgumentException("writer " + writer + " ends an operation that did not begin");
        }
        return ended;
    }

    private void acknowledge(InFlight ended) {
        Attempt attempt = ended.attempt();
        if (attempt != null) {
            acknowledged++;
            firstAcknowledgement = Math.min(firstAcknowledgement, point);
            lastAcknowledgement = point;
            attempt.returnedAt = point;
            attempt.standing = Standing.SHOWN;
            lastOfWriter.put(attempt.operation.writer(), attempt);
            if (ended.durable()) {
                makeDue(attempt);
                confirmRecovery();
            } else {
                unsynced.add(attempt);
            }
        } else if (ended.operation().kind() == Operation.Verb.SYNC) {
            for (; synced < ended.covers(); synced++) {
                makeDue(unsynced.get(synced));
            }
            confirmRecovery();
        }
    }

    /** Its writer's earlier operations are not due themselves: if one is missing, it is order that was broken. */
    private void makeDue(Attempt attempt) {
        attempt.dueAt = Math.min(attempt.dueAt, point);
        duePoints.add(point);
        for (Attempt safe = attempt; safe != null && open.remove(safe); safe = safe.previous) {
            safe.standing = Standing.IN_DOUBT;
            safe.dueByOrder = true;
        }
    }

    private void confirmRecovery() {
        for (Attempt attempt : contract.keepsOrder() ? recovered : List.<Attempt>of()) {
            if (attempt.standing != Standing.GONE) {
                makeDue(attempt);
            } else if (open.remove(attempt)) {
                attempt.barredAt = point;
                duePoints.add(point);
            }
        }
        recovered.clear();
    }

    private void crash(boolean powerLost) {
        attemptsAtLastCrash = attempts.size();
        inFlight.clear();
        lastOfWriter.clear();
        unsynced.clear();
        synced = 0;
        recovered.clear();
        for (Attempt attempt : open) {
            attempt.settled &= !powerLost;
            attempt.standing = attempt.settled ? attempt.standing : Standing.IN_DOUBT;
        }
    }

    private void settle(List<Edit> shown) {
        Map<Integer, Integer> answers = new LinkedHashMap<>();
        for (Edit edit : shown) {
            int key = catalog.numberOf(edit.key());
            answers.put(key, catalog.answerFor(key, edit.value()));
        }
        Survivors survivors = new Survivors(this, key -> answers.getOrDefault(key, Snapshot.UNASKED), Survivors.NOW);
        if (!survivors.explain(
                answers.keySet().stream().mapToInt(Integer::intValue).toArray())) {
            return;
        }
        recovered.clear();
        for (Attempt attempt : open) {
            if (attempt.standing == Standing.IN_DOUBT
                    && Arrays.stream(attempt.keys).anyMatch(answers::containsKey)) {
                attempt.standing = survivors.isOut(attempt) ? Standing.GONE : Standing.SHOWN;
                attempt.settled = contract.promise() == Promise.DURABLE;
            }
            if (attempt.standing != Standing.IN_DOUBT && attempt.number < attemptsAtLastCrash) {
                recovered.add(attempt);
            }
            if (attempt.standing == Standing.SHOWN) {
                lastOfWriter.merge(attempt.operation.writer(), attempt, (a, b) -> a.number > b.number ? a : b);
            }
        }
    }

    /** The keys that have more than one legal answer now, by their numbers in the catalog. */
    public int[] keysInDoubt() {
        BitSet keys = new BitSet();
        for (Attempt attempt : open) {
            for (int key : attempt.standing == Standing.IN_DOUBT ? attempt.keys : new int[0]) {
                if (!keys.get(key) && !isOverwritten(attempt, key)) {
                    keys.set(key);
                }
            }
        }
        return keys.stream().toArray();
    }

    private boolean isOverwritten(Attempt attempt, int key) {
        List<Touch> touches = touches(key);
        for (int i = touches.size() - 1; touches.get(i).attempt() != attempt; i--) {
            if (touches.get(i).attempt().dueAt != Attempt.NEVER) {
                return true;
            }
        }
        return false;
    }

    /** The event for a recovery that gave this snapshot, which must be legal and hold the keys in doubt. */
    public Event.Recovered recoveryOf(Snapshot snapshot) {
        return new Event.Recovered(Arrays.stream(keysInDoubt())
                .mapToObj(key -> new Edit(catalog.key(key), catalog.value(key, snapshot.answer(key))))
                .toList());
    }

    /** The writes that returned, in the order in which they began. */
    public List<Operation> written() {
        return writtenBefore(null);
    }

    /** All of them, if that operation is not in this history. */
    List<Operation> writtenBefore(@Nullable Operation operation) {
        return attempts.stream()
                .takeWhile(attempt -> !attempt.operation.equals(operation))
                .filter(attempt -> attempt.returnedAt != Attempt.NEVER)
                .map(attempt -> attempt.operation)
                .toList();
    }

    /** The last operation that began on a key, or null. */
    public @Nullable Operation lastOn(int key) {
        List<Touch> touches = touches(key);
        return touches.isEmpty() ? null : touches.get(touches.size() - 1).attempt().operation;
    }

    public Catalog catalog() {
        return catalog;
    }

    public Contract contract() {
        return contract;
    }

    /** How many writes have returned. */
    public long acknowledged() {
        return acknowledged;
    }

    /** The point at which the first write returned. */
    public int firstAcknowledgement() {
        return firstAcknowledgement;
    }

    int lastAcknowledgement() {
        return lastAcknowledgement;
    }

    /** The points at which more became due. */
    public NavigableSet<Integer> duePoints() {
        return Collections.unmodifiableNavigableSet(duePoints);
    }

    List<Touch> touches(int key) {
        return key < byKey.size() ? byKey.get(key) : List.of();
    }
}
