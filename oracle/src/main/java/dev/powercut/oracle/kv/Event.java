package dev.powercut.oracle.kv;

import java.util.List;
import java.util.stream.Stream;

/** One step of a {@link History}. A writer has one operation in flight at a time. */
public sealed interface Event {
    /** From here on, the engine is held to this contract. */
    record Promised(Contract contract) implements Event {}

    record Began(Operation operation) implements Event {}

    record Returned(int writer) implements Event {}

    /** The operation threw, and may or may not have taken effect. */
    record Failed(int writer) implements Event {}

    /** What the keys that a crash had left in doubt held after the next open. */
    record Recovered(List<Edit> shown) implements Event {}

    /** The process ended without a close. */
    record Killed() implements Event {}

    record PowerLost() implements Event {}

    static List<Operation> begunIn(List<Event> events) {
        return events.stream()
                .flatMap(event -> event instanceof Began began ? Stream.of(began.operation()) : Stream.empty())
                .toList();
    }
}
