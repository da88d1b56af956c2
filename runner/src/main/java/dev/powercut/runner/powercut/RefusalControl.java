package dev.powercut.runner.powercut;

import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Refusal;
import dev.powercut.oracle.kv.recorded.EngineSubject;
import dev.powercut.oracle.kv.recorded.Observation;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Tells a refusal from a failure: only what the engine throws on with no crash behind it, too, is refused. */
final class RefusalControl {
    private final Map<Operation, Boolean> known = new ConcurrentHashMap<>();

    /** {@code afresh} makes operations in the starting state. */
    boolean refuses(EngineSubject subject, Operation operation, Function<List<Operation>, Observation> afresh) {
        Boolean refuses = known.get(operation);
        if (refuses == null) {
            List<Operation> written = subject.marked().written();
            refuses = !Refusal.isRuledOut(operation, written)
                    && trials(operation, written)
                            .map(afresh)
                            .anyMatch(seen -> Refusal.operationOf(seen.followUp()) != null);
            known.put(operation, refuses);
        }
        return refuses;
    }

    /** By itself and, if it is large, after the earlier writes: an engine may refuse what no longer fits. */
    private static Stream<List<Operation>> trials(Operation operation, List<Operation> written) {
        List<Operation> earlier = Refusal.isLarge(operation)
                ? written.stream()
                        .filter(each -> each.index() < operation.index())
                        .toList()
                : List.of();
        List<Operation> alone = List.of(operation);
        return earlier.isEmpty()
                ? Stream.of(alone)
                : Stream.of(
                        alone, Stream.concat(earlier.stream(), alone.stream()).toList());
    }
}
