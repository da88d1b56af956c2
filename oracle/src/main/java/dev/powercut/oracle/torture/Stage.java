package dev.powercut.oracle.torture;

import dev.powercut.engine.api.PhaseReporting;
import dev.powercut.oracle.Labelled;

/** What a fill or a verify is doing. A campaign notes it to say where a kill or a hang landed. */
public enum Stage implements Labelled {
    /** Reading the ledger: the tester's own work. */
    PREPARING,
    RECOVERY,
    /** Reading the keys that an earlier fill left in doubt. */
    SETTLING,
    /** Making the next operation, or inside an engine that does not report its phases. */
    OPERATION,
    COMPACTION,
    APPEND,
    FSYNC,
    SEAL,
    GC,
    GC_DELETE,
    /** The engine has acknowledged, and the ledger may not have the record yet. */
    LEDGER,
    READ,
    SCRUB,
    SCAN,
    CLOSE,
    FINISHED;

    public static Stage of(PhaseReporting.Phase phase) {
        return valueOf(phase.name());
    }
}
