package dev.powercut.worker.torture;

import dev.powercut.oracle.kv.Driver;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.torture.Stage;
import dev.powercut.oracle.torture.Verification;

/** Hears of every step of a fill or a verify, from any thread. A long silence means that the engine hangs. */
public interface StageListener {
    void at(Stage stage);

    /** A {@link Finding}, a refusal's {@link Driver.Stop} or a {@link Verification}, before an engine that dies can take it along. */
    default void soFar(Record result) {}
}
