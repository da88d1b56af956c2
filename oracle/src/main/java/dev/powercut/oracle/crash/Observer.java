package dev.powercut.oracle.crash;

import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds the directories of probes, and runs a subject's recovery in them. */
public interface Observer<S extends Subject, V extends Violation> {
    /** Null when the subject has hung or died so often that asking again takes too long. */
    @Nullable
    Evidence<V> observe(Probe<S> probe);

    /** In a process that has observed nothing before, and with all the time that the user allows. */
    Evidence<V> observeAfresh(Probe<S> probe);

    /** Observes until {@code probes} gives null. Any thread may call either function. */
    default void observeAll(Supplier<@Nullable Probe<S>> probes, BiConsumer<Probe<S>, Evidence<V>> observed) {
        for (Probe<S> probe = probes.get(); probe != null; probe = probes.get()) {
            observed.accept(probe, observeAfresh(probe));
        }
    }
}
