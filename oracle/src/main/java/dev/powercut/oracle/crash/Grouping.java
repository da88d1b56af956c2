package dev.powercut.oracle.crash;

import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.Loss;
import dev.powercut.oracle.files.Profile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts failing states by cause. States that lose the same kinds of change and fail alike form a group, and the
 * simplest groups go first. A state of each is tried without the losses that known causes account for: if it passes
 * then, those causes are to blame, and if it still fails, it is reduced to what else is wrong.
 */
final class Grouping<S extends Subject, V extends Violation> {
    /** A failure that does not repeat in a fresh process gets this many states of its group to prove itself. */
    private static final int TRIES_PER_GROUP = 3;

    private record Symptom(
            boolean inFirstOpen,
            Profile profile,
            Verdict verdict,
            Guarantee broken,
            boolean afterFollowUp,
            Set<String> lost,
            String last) {
        Symptom withoutLastCall() {
            return new Symptom(inFirstOpen, profile, verdict, broken, afterFollowUp, lost, "");
        }
    }

    private final Observer<S, V> observer;

    private final Map<Exploration<S, V>, Reducer<S, V>> reducers = new HashMap<>();
    private final Map<String, Cause<S, V>> causes = new LinkedHashMap<>();

    /** For each kind of loss that a cause needs, the id of that cause. */
    private final Map<String, String> blamed = new HashMap<>();

    private final List<V> unrepeated = new ArrayList<>();
    private final Set<Symptom> examined = new HashSet<>();
    private final Map<Symptom, String> explained = new HashMap<>();

    Grouping(Observer<S, V> observer) {
        this.observer = observer;
    }

    void attribute(List<Suspect<S, V>> suspects) {
        Map<Symptom, List<Suspect<S, V>>> groups = new LinkedHashMap<>();
        for (Suspect<S, V> suspect : suspects) {
            groups.computeIfAbsent(symptomOf(suspect.toCrash()), unused -> new ArrayList<>())
                    .add(suspect);
        }
        groups.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparing(Symptom::inFirstOpen)
                        .thenComparing(Symptom::profile)
                        .thenComparing(symptom -> symptom.lost().size())
                        .thenComparing(Symptom::verdict)))
                .forEachOrdered(group -> attribute(group.getKey(), group.getValue()));
    }

    List<Cause<S, V>> causes() {
        return causes.values().stream()
                .sorted(Comparator.comparing(
                                (Cause<S, V> cause) -> cause.fileSystems().isEmpty())
                        .thenComparing(cause -> !cause.tearsWithinPage()))
                .toList();
    }

    List<V> unrepeated() {
        return unrepeated;
    }

    private Symptom symptomOf(FailingCrash<S, V> failing) {
        Crash crash = failing.crash();
        Set<String> lost = new TreeSet<>();
        crash.losses().forEach(loss -> lost.add(kindOf(failing.recording(), loss)));
        String last =
                lost.size() <= 1 && crash.point() > 0 ? failing.recording().roleOf(crash.point() - 1) : "";
        Violation violation = failing.violation();
        return new Symptom(
                violation.isInFirstOpen(),
                crash.profile(),
                violation.verdict(),
                violation.broken(),
                violation.afterFollowUp(),
                lost,
                last);
    }

    private static String kindOf(Recording recording, Loss loss) {
        return loss.whole() ? recording.roleOf(loss.call()) : "torn " + recording.roleOf(loss.call());
    }

    private void attribute(Symptom symptom, List<Suspect<S, V>> group) {
        // Whatever such a state came down to, it would be a cause that is known.
        String id = symptom.inFirstOpen() && isKnownOn(Diagnosis.FIRST_OPEN, symptom.profile())
                ? Diagnosis.FIRST_OPEN
                : explained.get(symptom);
        for (int i = 0; id == null && i < Math.min(TRIES_PER_GROUP, group.size()); i++) {
            id = examine(symptom, group.get(i));
        }
        if (id == null) {
            group.stream()
                    .filter(suspect -> !isCleared(suspect))
                    .forEach(suspect -> unrepeated.add(suspect.violation()));
        } else {
            explained.put(symptom, id);
            int states = (int) group.stream().filter(Suspect::isNew).count();
            causes.computeIfPresent(id, (same, cause) -> cause.withStates(cause.states() + states));
        }
    }

    /** The id of the known cause that needs this kind of loss, if that is known to fail on this file system. */
    private @Nullable String blamedFor(String kind, Profile profile) {
        String id = blamed.get(kind);
        return id != null && isKnownOn(id, profile) ? id : null;
    }

    private boolean isKnownOn(String id, Profile profile) {
        Cause<S, V> cause = causes.get(id);
        return cause != null && (!profile.isReal() || cause.fileSystems().contains(profile));
    }

    /** Returns the id of the state's cause, or null if it does not fail again. */
    private @Nullable String examine(Symptom symptom, Suspect<S, V> suspect) {
        Reducer<S, V> reducer = reducers.computeIfAbsent(suspect.exploration(), each -> new Reducer<>(each, observer));
        FailingCrash<S, V> failing = suspect.toCrash();
        Recording recording = failing.recording();
        List<Loss> others = failing.crash().losses().stream()
                .filter(loss -> blamedFor(kindOf(recording, loss), symptom.profile()) == null)
                .toList();
        boolean seenAlike = !examined.add(symptom.withoutLastCall());
        if ((symptom.lost().size() > 1 || seenAlike)
                && others.size() < failing.crash().losses().size()) {
            failing = reducer.anyFailure(failing, failing.crash().with(others));
            if (failing == null) {
                return symptom.lost().stream()
                        .map(kind -> blamedFor(kind, symptom.profile()))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElseThrow();
            }
        }
        FailingCrash<S, V> reduced = reducer.reduce(failing);
        List<Mistake> mistakes = Diagnosis.of(reduced);
        String id = knownId(recording, mistakes);
        if (!isKnownOn(id, reduced.crash().profile())) {
            // What a subject keeps in static fields from one directory to the next must not become a finding.
            Optional<Cause<S, V>> cause = onEachFileSystem(id, reduced, reducer).confirmedBy(observer);
            if (cause.isEmpty()) {
                return null;
            }
            causes.merge(
                    id,
                    cause.get(),
                    (known, better) -> better.fileSystems().containsAll(known.fileSystems())
                            ? better.withStates(known.states())
                            : known);
        }
        // The same loss may do more harm once something has been acknowledged.
        if (!reduced.violation().isInFirstOpen()) {
            reduced.crash().losses().forEach(loss -> blamed.putIfAbsent(kindOf(recording, loss), id));
        }
        return id;
    }

    private String knownId(Recording recording, List<Mistake> mistakes) {
        String plain = Diagnosis.plainIdOf(recording, mistakes);
        return causes.containsKey(plain) ? plain : Diagnosis.idOf(recording, mistakes);
    }

    /** Whether it was only slow, or its observer has since taken back what it held against it. */
    private boolean isCleared(Suspect<S, V> suspect) {
        FailingCrash<S, V> failing = suspect.toCrash();
        Evidence<V> seen = suspect.exploration().recall(failing.probe());
        int point = failing.crash().point();
        return (seen != null && seen.judge(point, point, failing.followUp() != 0) == null)
                || (suspect.violation().isHang() && failing.afresh(observer).isEmpty());
    }

    /** Asks which real file systems allow the same losses, with the same cause. One of them gives the example. */
    private Cause<S, V> onEachFileSystem(String id, FailingCrash<S, V> reduced, Reducer<S, V> reducer) {
        Recording recording = reduced.recording();
        Crash crash = reduced.crash();
        Map<Profile, FailingCrash<S, V>> examples = new EnumMap<>(Profile.class);
        boolean allUnsynced = false;
        for (Profile profile : Profile.REAL) {
            if (recording.canStartOn(profile)
                    && crash.losses().stream()
                            .allMatch(loss -> recording.model().isUnsynced(profile, loss.call(), crash.point()))) {
                allUnsynced = true;
                (profile == crash.profile() ? Stream.of(reduced) : reducer.on(profile, reduced))
                        .filter(same -> knownId(recording, Diagnosis.of(same)).equals(id))
                        .findFirst()
                        .ifPresent(same -> examples.put(profile, same));
            }
        }
        FailingCrash<S, V> example = examples.getOrDefault(
                crash.profile(), examples.values().stream().findFirst().orElse(reduced));
        boolean withinPage = examples.isEmpty()
                && allUnsynced
                && crash.losses().stream().anyMatch(loss -> !loss.whole())
                && crash.losses().stream().allMatch(loss -> recording.call(loss.call()) instanceof FileCall.Write);
        return new Cause<>(id, Diagnosis.of(example), example, 0, List.copyOf(examples.keySet()), withinPage);
    }
}
