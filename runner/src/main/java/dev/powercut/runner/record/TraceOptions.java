package dev.powercut.runner.record;

import dev.powercut.oracle.trace.Faults;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link Tracer} records.
 *
 * @param holdSeed chooses the calls that take their time, as on a real disk, while other threads run on
 * @param faults all the recordings that share them spread them together
 * @param hasStacks for {@link Tracer#stackOf}. It costs a few milliseconds a call.
 */
public record TraceOptions(@Nullable Long holdSeed, Faults faults, boolean hasStacks) {
    public static final TraceOptions PLAIN = new TraceOptions(null, new Faults(Set.of(), 0), false);

    public TraceOptions holdingCalls(long seed) {
        return new TraceOptions(seed, faults, hasStacks);
    }

    public TraceOptions withFaults(Faults planner) {
        return new TraceOptions(holdSeed, planner, hasStacks);
    }

    public TraceOptions withStacks() {
        return new TraceOptions(holdSeed, faults, true);
    }
}
