package dev.powercut.runner.crash;

import dev.powercut.engine.shell.Patience;
import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.Evidence;
import dev.powercut.oracle.crash.Explorer;
import dev.powercut.oracle.crash.Mistake;
import dev.powercut.oracle.crash.Observer;
import dev.powercut.oracle.crash.Probe;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.crash.Subject;
import dev.powercut.oracle.crash.Violation;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the least work that shows a cause. The subject records candidates, and each is explored a little, the
 * shortest first. One counts only if it leads to the same cause, on the same file systems.
 */
final class Shrinker<S extends Subject, V extends Violation> {
    private static final int ROUNDS = 3;
    private static final int STATES_PER_CANDIDATE = 48;
    private static final int MOST_CAUSES = 4;
    private static final int SHORT_ENOUGH = 2;

    private final Trial<S, V> trial;
    private final long seed;
    private final Duration time;
    private final Patience patience;

    Shrinker(Trial<S, V> trial, long seed, Duration time) {
        this.trial = trial;
        this.seed = seed;
        this.time = time;
        patience = new Patience(time);
    }

    List<Cause<S, V>> shrink(List<Cause<S, V>> causes) throws IOException {
        List<Cause<S, V>> best = new ArrayList<>(causes);
        int count = Math.min(MOST_CAUSES, causes.size());
        BitSet settled = new BitSet();
        for (int turn = 0; turn < ROUNDS * count && !patience.isSpent(); turn++) {
            int each = turn % count;
            Cause<S, V> shorter = settled.get(each) ? null : shorter(best.get(each), time.dividedBy(2L * count));
            if (shorter == null) {
                settled.set(each);
            } else {
                best.set(each, shorter);
            }
        }
        for (int i = 0; i < count; i++) {
            if (!best.get(i).equals(causes.get(i)) && !best.get(i).wasSeenLive()) {
                best.set(i, best.get(i).confirmedBy(trial.observer()).orElse(causes.get(i)));
            }
        }
        return best;
    }

    private @Nullable Cause<S, V> shorter(Cause<S, V> cause, Duration recordingTime) throws IOException {
        Recording recording = cause.example().recording();
        if (lengthOf(cause) <= SHORT_ENOUGH
                || recording.earlier() != null
                || cause.mistakes().get(0) instanceof Mistake.AfterFailedCall
                || cause.example().violation().isHang()) {
            return null;
        }
        V violation = cause.example().violation();
        for (Trial.Recorded<S, V> candidate : trial.recordShorter(cause, recordingTime)) {
            for (Cause<S, V> found : patience.isSpent() ? List.<Cause<S, V>>of() : causesIn(candidate, cause)) {
                if (found.id().equals(cause.id())
                        && found.fileSystems().containsAll(cause.fileSystems())
                        && found.example().violation().verdict() == violation.verdict()
                        && found.example().violation().broken() == violation.broken()
                        && lengthOf(found) < lengthOf(cause)) {
                    return found.withStates(cause.states());
                }
            }
        }
        return null;
    }

    private int lengthOf(Cause<S, V> cause) {
        return trial.narrator().operations(cause.example()).size();
    }

    private List<Cause<S, V>> causesIn(Trial.Recorded<S, V> candidate, Cause<S, V> like) {
        if (like.wasSeenLive()) {
            return Stream.ofNullable(candidate.seenLive()).toList();
        }
        Explorer<S, V> explorer =
                new Explorer<>(new Warm(), List.of(like.example().crash().profile()), seed);
        explorer.add(candidate.subject(), STATES_PER_CANDIDATE);
        explorer.explore(STATES_PER_CANDIDATE, false, () -> {});
        explorer.explainFailures();
        return explorer.causes();
    }

    /** Spares the candidates a fresh process each. Only the one that is reported needs it. Out of time, it observes nothing. */
    private final class Warm implements Observer<S, V> {
        @Override
        public void observeAll(Supplier<@Nullable Probe<S>> probes, BiConsumer<Probe<S>, Evidence<V>> observed) {
            trial.observer().observeAll(() -> patience.isSpent() ? null : probes.get(), observed);
        }

        @Override
        public @Nullable Evidence<V> observe(Probe<S> probe) {
            return patience.isSpent() ? null : trial.observer().observe(probe);
        }

        @Override
        public Evidence<V> observeAfresh(Probe<S> probe) {
            Evidence<V> seen = observe(probe);
            return seen != null ? seen : (first, last, followedUp) -> null;
        }
    }
}
