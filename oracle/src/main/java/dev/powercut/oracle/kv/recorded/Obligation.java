package dev.powercut.oracle.kv.recorded;

import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Event;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Judge;
import dev.powercut.oracle.kv.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an engine owed in a kept directory, and the operations that are made there after its recovery. */
public record Obligation(List<Event> history, List<Operation> followUp, boolean complete) {
    /** For the format that stored only how to derive its operations: those in doubt began, and never returned. */
    public static Obligation derived(
            Supplier<Operation> workload, int count, int begun, Set<Integer> inDoubt, int firstSpare, int spares) {
        Objects.checkIndex(begun, count + 1);
        List<Operation> operations = Stream.generate(workload)
                .limit(Math.max(begun, (long) firstSpare + spares))
                .toList();
        List<Event> history = new ArrayList<>();
        for (Operation operation : operations.subList(0, begun)) {
            history.add(new Event.Began(operation));
            history.add(inDoubt.contains(operation.index()) ? new Event.Failed(0) : new Event.Returned(0));
        }
        history.add(new Event.PowerLost());
        return new Obligation(history, operations.subList(firstSpare, firstSpare + spares), false);
    }

    public Script script() {
        Contract contract = history.get(0) instanceof Event.Promised promised ? promised.contract() : Contract.PLAIN;
        return new Script(contract, Event.begunIn(history), followUp, complete);
    }

    /** The first promise that the observation breaks, or null. */
    public @Nullable Finding brokenBy(Observation observation) {
        List<Finding> findings = Judge.now(new MarkedHistory(script(), history).history(), observation.recovered());
        return findings.isEmpty() ? observation.followUp() : findings.get(0);
    }
}
