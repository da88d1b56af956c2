package dev.powercut.oracle.kv.ledger;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Edit;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Value;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * What fills have used of an engine.
 *
 * @param offered the calls that they could have made
 * @param calls those that returned
 * @param writers the most threads that made them
 */
public record Usage(
        Promise promise, Set<Operation.Verb> offered, Set<Operation.Verb> calls, int writers, int largestValue) {
    public static final Usage NOTHING = new Usage(Promise.DURABLE, Set.of(), Set.of(), 0, 0);

    /** It keeps the weaker promise. */
    public Usage plus(Usage other) {
        return new Usage(
                Collections.max(List.of(promise, other.promise)),
                union(offered, other.offered),
                union(calls, other.calls),
                Math.max(writers, other.writers),
                Math.max(largestValue, other.largestValue));
    }

    Usage plus(Contract contract) {
        Set<Operation.Verb> kinds = EnumSet.of(Operation.Verb.WRITE);
        kinds.addAll(contract.batches() ? List.of(Operation.Verb.COMMIT) : List.of());
        kinds.addAll(contract.unsynced() ? List.of(Operation.Verb.UNSYNCED, Operation.Verb.SYNC) : List.of());
        kinds.addAll(contract.compacts() ? List.of(Operation.Verb.COMPACT) : List.of());
        kinds.addAll(contract.scans() ? List.of(Operation.Verb.SCAN) : List.of());
        return plus(new Usage(contract.promise(), kinds, Set.of(), 0, 0));
    }

    Usage plus(Operation returned) {
        int largest = 0;
        for (Edit edit : returned.edits()) {
            Value value = edit.value();
            largest = Math.max(largest, value == null ? 0 : value.length());
        }
        return calls.contains(returned.kind()) && returned.writer() < writers && largest <= largestValue
                ? this
                : plus(new Usage(promise, Set.of(), Set.of(returned.kind()), returned.writer() + 1, largest));
    }

    private static Set<Operation.Verb> union(Set<Operation.Verb> some, Set<Operation.Verb> more) {
        Set<Operation.Verb> all = EnumSet.noneOf(Operation.Verb.class);
        all.addAll(some);
        all.addAll(more);
        return all;
    }
}
