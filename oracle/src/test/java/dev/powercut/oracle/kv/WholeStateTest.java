package dev.powercut.oracle.kv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.Promise;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The judge against one that tries every set of operations. */
class WholeStateTest {
    private static final int KEYS_PER_WRITER = 2;

    /** One life of two writers that a power loss ends, as a plain list that owes nothing to {@link History}. */
    private static final class Scenario {
        final List<Operation> writes = new ArrayList<>();
        final Set<Operation> due = new HashSet<>();
        final Set<Operation> returned = new HashSet<>();
        final Contract contract;
        final History history = new History(new Catalog(true));

        Scenario(Random random) {
            Promise promise = List.of(Promise.values()).get(random.nextInt(3));
            boolean order = promise == Promise.ORDERED || (promise == Promise.DURABLE && random.nextBoolean());
            contract = new Contract(promise, true, true, order, false, false, 2);
            history.add(new Event.Promised(contract));
            Operation[] inFlight = new Operation[2];
            List<Set<Operation>> covered = new ArrayList<>(List.of(Set.of(), Set.of()));
            for (int step = 0, steps = random.nextInt(18); step < steps; step++) {
                int writer = random.nextInt(2);
                Operation operation = inFlight[writer];
                inFlight[writer] = operation == null ? draw(random, step, writer) : null;
                if (operation == null) {
                    history.add(new Event.Began(inFlight[writer]), step);
                    covered.set(writer, Set.copyOf(returned));
                    if (inFlight[writer].writes()) {
                        writes.add(inFlight[writer]);
                    }
                } else if (random.nextInt(8) == 0) {
                    history.add(new Event.Failed(writer), step);
                } else {
                    history.add(new Event.Returned(writer), step);
                    if (!operation.writes()) {
                        due.addAll(covered.get(writer));
                    } else if (returned.add(operation)
                            && promise == Promise.DURABLE
                            && operation.kind() != Operation.Verb.UNSYNCED
                            && !operation.edits().stream().allMatch(edit -> mayChangeNothing(operation, edit))) {
                        due.add(operation);
                    }
                }
            }
        }

        private boolean mayChangeNothing(Operation operation, Edit edit) {
            boolean absent = true;
            for (Operation earlier : writes.subList(0, writes.indexOf(operation))) {
                for (Edit each : earlier.edits()) {
                    if (each.key().equals(edit.key())) {
                        absent = each.value() == null || (absent && !returned.contains(earlier));
                    }
                }
            }
            return absent && edit.value() == null;
        }

        /** Values of zeros are alike, so that several operations can explain one answer. */
        static Operation draw(Random random, int index, int writer) {
            if (random.nextInt(6) == 0) {
                return new Operation(index, writer, Operation.Verb.SYNC, List.of());
            }
            List<Edit> edits = new ArrayList<>();
            for (int mask = 1 + random.nextInt(3), key = 0; key < KEYS_PER_WRITER; key++) {
                Value value =
                        new Value(index + 1, 20, random.nextInt(4) == 0 ? Value.Texture.ZEROS : Value.Texture.NOISE);
                if ((mask >> key & 1) == 1) {
                    edits.add(new Edit(writer + "k" + key, random.nextInt(4) == 0 ? null : value));
                }
            }
            return new Operation(
                    index, writer, random.nextInt(3) == 0 ? Operation.Verb.COMMIT : Operation.Verb.UNSYNCED, edits);
        }

        Set<Map<String, Value>> legalStates() {
            Set<Map<String, Value>> states = new HashSet<>();
            for (int set = 0; set < 1 << writes.size(); set++) {
                Map<String, Value> state = new HashMap<>();
                boolean[] gap = new boolean[2];
                boolean legal = true;
                for (int i = 0; i < writes.size(); i++) {
                    Operation operation = writes.get(i);
                    if ((set >> i & 1) == 1) {
                        legal &= !(contract.keepsOrder() && gap[operation.writer()]);
                        operation.edits().forEach(edit -> state.compute(edit.key(), (key, old) -> edit.value()));
                    } else {
                        legal &= !due.contains(operation);
                        gap[operation.writer()] |= returned.contains(operation);
                    }
                }
                if (legal) {
                    states.add(state);
                }
            }
            return states;
        }

        /** Every key absent, or with any value that was ever written to it. */
        List<Map<String, Value>> allStates() {
            Set<Map<String, Value>> states = new LinkedHashSet<>(List.of(Map.of()));
            for (Operation operation : writes) {
                for (Edit edit : operation.edits()) {
                    for (Map<String, Value> state : List.copyOf(states)) {
                        Map<String, Value> other = new HashMap<>(state);
                        other.compute(edit.key(), (key, old) -> edit.value());
                        states.add(other);
                    }
                }
            }
            return List.copyOf(states);
        }
    }

    @Property(tries = 1500, seed = "1")
    void agreesWithBruteForceBothWays(@ForAll long seed) {
        Scenario scenario = new Scenario(new Random(seed));
        Set<Map<String, Value>> legal = scenario.legalStates();
        scenario.history.add(new Event.PowerLost(), 100);
        for (Map<String, Value> state : scenario.allStates()) {
            Snapshot snapshot = Snapshots.of(scenario.history.catalog(), state);
            boolean right = legal.contains(state);
            if (Judge.at(99, scenario.history, snapshot).isEmpty() != right
                    || Judge.now(scenario.history, snapshot).isEmpty() != right) {
                throw new AssertionError(state + " is " + (right ? "right" : "wrong") + " after " + scenario.writes);
            }
        }
        assertThat(legal).isNotEmpty();
    }
}
