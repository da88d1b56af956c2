package dev.powercut.runner.record;

import dev.powercut.oracle.trace.Faults;
import dev.powercut.oracle.trace.Intent;
import java.util.Set;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * How a {@link Tracer} records.
 *
 * @param holdSeed chooses the calls that take their time, as on a real disk, while other threads run on
 * @param faults all the recordings that share them spread them together
 * @param hasStacks for {@link Tracer#stackOf}. It costs a few milliseconds a call.
 * @param admits is asked before each call, with its path, while the files hold all that came before. A call that it does
 *     not admit is never made, and its thread waits until it is killed
 */
public record TraceOptions(
        @Nullable Long holdSeed,
        Faults faults,
        boolean hasStacks,
        @Nullable BiPredicate<Intent, String> admits) {
    public static final TraceOptions PLAIN = new TraceOptions(null, new Faults(Set.of(), 0), false, null);

    public TraceOptions holdingCalls(long seed) {
        return new TraceOptions(seed, faults, hasStacks, admits);
    }

    public TraceOptions withFaults(Faults planner) {
        return new TraceOptions(holdSeed, planner, hasStacks, admits);
    }

    public TraceOptions withStacks() {
        return new TraceOptions(holdSeed, faults, true, admits);
    }

    public TraceOptions admitting(BiPredicate<Intent, String> calls) {
        return new TraceOptions(holdSeed, faults, hasStacks, calls);
    }
}
