package dev.powercut.oracle.crash;

import dev.powercut.oracle.files.FileCall;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What a run's coverage is counted in. A situation is a kind of loss that hits a kind of call on a kind of file, such as
 * a write to {@code data-*.log} that ends early. A thousand such writes, in any of the recordings, are one situation.
 */
final class Situations<S extends Subject, V extends Violation> {
    /**
     * {@code call} is the shape of the call that is lost or torn or, if the cut names none, of the last one. An overwrite
     * is another kind of call than an append, and a call that failed is another than one that did not. A tear between
     * pages, which any disk can make, is another loss than one between sectors.
     */
    private record Situation(Cut.LossPattern loss, int tornAt, String call, boolean overwrites, boolean failed) {
        static Situation of(Recording recording, Cut cut) {
            int call = cut.detail() >= 0 ? (int) cut.detail() : cut.point() - 1;
            return new Situation(
                    cut.kind(),
                    CutOrder.TEARS.contains(cut.kind()) ? cut.profile().unit() : 0,
                    recording.shapeOf(call),
                    recording.overwrites(call),
                    recording.call(call) instanceof FileCall.Failed);
        }
    }

    /** One crash that is in a situation. */
    record Example<S extends Subject, V extends Violation>(Exploration<S, V> exploration, Cut cut) {}

    private final Set<Situation> all = new HashSet<>();
    private final Map<Situation, Example<S, V>> untried = new LinkedHashMap<>();

    void add(Exploration<S, V> exploration, Cut cut) {
        Situation situation = Situation.of(exploration.subject.recording(), cut);
        if (all.add(situation)) {
            untried.put(situation, new Example<>(exploration, cut));
        }
    }

    /**
     * Returns whether that cut is the first in its situation. One that {@code changesNothing}, as when it tears a value of
     * zeros, does not count, unless it is the situation's own example.
     */
    boolean noteTried(Recording recording, Cut cut, BooleanSupplier changesNothing) {
        Situation situation = cut.kind() == Cut.LossPattern.RANDOM ? null : Situation.of(recording, cut);
        Example<S, V> example = untried.get(situation);
        return example != null
                && (example.cut().equals(cut) || !changesNothing.getAsBoolean())
                && untried.remove(situation, example);
    }

    @Nullable
    Example<S, V> nextUntried() {
        return untried.isEmpty() ? null : untried.values().iterator().next();
    }

    int count() {
        return all.size();
    }

    int tried() {
        return all.size() - untried.size();
    }
}
