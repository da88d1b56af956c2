package dev.powercut.oracle.kv.recorded;

import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * What an engine did in one directory.
 *
 * @param followUp what went wrong when it was then written to, closed and opened again
 * @param acknowledged whether any of those writes returned
 * @param hung whether one of the two is only that time ran out
 * @param output the last lines that it printed, if they were asked for
 */
public record Observation(
        Snapshot recovered, @Nullable Finding followUp, boolean acknowledged, boolean hung, String output) {
    public static Observation of(Snapshot recovered) {
        return new Observation(recovered, null, false, false, "");
    }

    public Observation withOutput(String lines) {
        return new Observation(recovered, followUp, acknowledged, hung, lines);
    }

    public Observation asHung() {
        return new Observation(recovered, followUp, acknowledged, true, output);
    }

    public Observation followedBy(@Nullable Finding finding, boolean anyAcknowledged) {
        return new Observation(recovered, finding, anyAcknowledged, hung, output);
    }
}
