package dev.powercut.oracle.crash;

import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.files.FileCall;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Folds into a cause those that are the same mistake, met another way. */
public final class SameMistake {
    private SameMistake() {}

    public static <S extends Subject, V extends Violation> List<Cause<S, V>> fold(List<Cause<S, V>> causes) {
        Map<String, Cause<S, V>> kept = new LinkedHashMap<>();
        causes.forEach(cause -> kept.put(cause.id(), cause));
        for (Cause<S, V> cause : causes) {
            kept.values().stream()
                    .filter(other -> !other.id().equals(cause.id()) && echoes(cause, other))
                    .findFirst()
                    .ifPresent(other -> {
                        int states = kept.getOrDefault(cause.id(), cause).states();
                        kept.remove(cause.id());
                        kept.put(other.id(), other.withStates(other.states() + states));
                    });
        }
        return List.copyOf(kept.values());
    }

    private static boolean echoes(Cause<?, ?> cause, Cause<?, ?> other) {
        Mistake running = new Mistake.SeenLive(Mistake.SeenLive.When.WHILE_RUNNING);
        if (Diagnosis.plainIdOf(cause.example().recording(), cause.mistakes()).equals(other.id())) {
            return true;
        } else if (cause.wasSeenLive() && !cause.mistakes().contains(running)) {
            // A recovery that was wrong during the recording is mostly wrong in the crash states too, and those show
            // why.
            if (!other.mistakes().contains(running)
                    && !other.example().violation().isInFirstOpen()
                    && cause.example().violation().verdict()
                            == other.example().violation().verdict()) {
                return true;
            }
        }
        return lostNothing(cause)
                && (followsTheTearOf(cause, other)
                        || (lostNothing(other) && (isTheSameScan(cause, other) || needsNoCrash(cause, other))));
    }

    private static boolean lostNothing(Cause<?, ?> cause) {
        return cause.example().crash().losses().isEmpty();
    }

    /** The tear that recovery leaves in place is also there when the recording goes on from such a state. */
    private static boolean followsTheTearOf(Cause<?, ?> cause, Cause<?, ?> other) {
        Recording.Earlier earlier = cause.example().recording().earlier();
        return earlier != null
                && earlier.crash().losses().stream()
                        .filter(loss -> !loss.whole())
                        .map(loss ->
                                Diagnosis.idOf(earlier.recording(), List.of(new Mistake.TearNotRepaired(loss.call()))))
                        .anyMatch(other.id()::equals);
    }

    /** A scan that is wrong while the engine runs is wrong after a recovery too. */
    private static boolean isTheSameScan(Cause<?, ?> cause, Cause<?, ?> other) {
        return other.wasSeenLive()
                && cause.example().violation().broken() == Guarantee.SCAN
                && other.example().violation().broken() == Guarantee.SCAN;
    }

    /** The writes that follow a recovery fail on a directory that nothing has touched, as the workload's own do. */
    private static boolean needsNoCrash(Cause<?, ?> cause, Cause<?, ?> other) {
        FailingCrash<?, ?> example = cause.example();
        return cause.mistakes().get(0) instanceof Mistake.UnfitForWriting
                && example.violation().verdict() == other.example().violation().verdict()
                && example.recording().earlier() == null
                && example
                        .recording()
                        .model()
                        .calls()
                        .subList(0, example.crash().point())
                        .stream()
                        .noneMatch(FileCall.Change.class::isInstance);
    }
}
