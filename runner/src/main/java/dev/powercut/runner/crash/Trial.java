package dev.powercut.runner.crash;

import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.Explorer;
import dev.powercut.oracle.crash.FailingCrash;
import dev.powercut.oracle.crash.Observer;
import dev.powercut.oracle.crash.Subject;
import dev.powercut.oracle.crash.Violation;
import dev.powercut.reports.powercut.Narrator;
import dev.powercut.reports.powercut.Scope;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What only the subject knows of one seed: how it is recorded, observed, carried on with and kept.
 *
 * @param <S> one recording of it
 * @param <V> a promise that it broke
 */
public interface Trial<S extends Subject, V extends Violation> extends Closeable {
    /**
     * What the pipeline gives a trial.
     *
     * @param scope takes what was tested, what was not, and whatever rules out a pass
     * @param progress is told now and then what is going on
     */
    record Context(long seed, Scope scope, HangBudget hangs, Consumer<String> progress) {}

    /**
     * One recording.
     *
     * @param weight its share of the states, where those with no fault and no earlier power loss add up to 1
     * @param seenLive a wrong answer during the recording itself
     */
    record Recorded<S extends Subject, V extends Violation>(
            S subject, double weight, @Nullable Cause<S, V> seenLive) {}

    /** Makes some of a seed's recordings. */
    interface Batch<S extends Subject, V extends Violation> {
        List<Recorded<S, V>> record() throws IOException;
    }

    Observer<S, V> observer();

    Narrator<S, V> narrator();

    /** A few states are opened after each, so that a plain mistake shows before the rest is recorded. */
    List<Batch<S, V>> batches();

    /** How many states a run opens at least, if the user does not say. It is asked after the first batch, and reads no clock. */
    int defaultStates();

    /** How many states its observer opens at once, if that is more than the cores. */
    default int sideBySide() {
        return 1;
    }

    /** Whether a state of that recording can be recorded as it recovers, to lose power again. */
    default boolean canRecordAfter(S subject) {
        return false;
    }

    /** Records the recovery of each state and some work after it. The weights are not used. */
    default List<Recorded<S, V>> recordAfter(List<Explorer.Restart<S>> states) throws IOException {
        return List.of();
    }

    /** Recordings of less work that may show the same cause, the shortest first; as many as fit in about that time. */
    List<Recorded<S, V>> recordShorter(Cause<S, V> cause, Duration time) throws IOException;

    /** For each cause, the frames of those calls of its recording for which they can be had. */
    List<Map<Integer, List<String>>> stacksOf(List<Cause<S, V>> causes) throws IOException;

    /** The control, before anything is blamed: it throws if the subject now goes wrong with no crash too. */
    default void requireSoundWithoutCrash() throws IOException {}

    /** Adds to the scope what only the subject knows, once the last state is judged. */
    void describeScope();

    /** Writes {@link KeptFinding#data}, and what else {@link Harness#brokenIn} needs. Returns the options that it takes. */
    List<String> keep(FailingCrash<S, V> failing, KeptFinding kept) throws IOException;

    /** The globs of the files that are left out of every state. */
    List<String> scratch();

    /** The time that the subject's own recoveries have taken, summed over the workers. */
    long subjectNanos();

    @Override
    default void close() throws IOException {}
}
