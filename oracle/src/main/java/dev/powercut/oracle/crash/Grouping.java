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
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sorts failing states by cause. States that lose the same kinds of change and fail alike form a group, and the
 * simplest groups go first. A state of each is tried without the losses that known causes account for: if it passes
 * then, those causes are to blame, and if it still fails, it is reduced to what else is wrong.
 */
final class Grouping<O> {
    /** A failure that does not repeat in a fresh process gets this many states of its group to prove itself. */
    private static final int TRIES_PER_GROUP = 3;

    private record Symptom(
            Profile profile, Verdict verdict, Guarantee broken, boolean afterFollowUp, Set<String> lost, String last) {
        Symptom withoutLastCall() {
            return new Symptom(profile, verdict, broken, afterFollowUp, lost, "");
        }
    }

    private final Observer<O> observer;

    private final BooleanSupplier goOn;
    private final Map<Exploration<O>, Reducer<O>> reducers = new HashMap<>();
    private final Map<String, Cause<O>> causes = new LinkedHashMap<>();

    /** For each kind of loss that a cause needs, the id of that cause. */
    private final Map<String, String> blamed = new HashMap<>();

    private final List<Violation> unrepeated = new ArrayList<>();
    private final Set<Symptom> examined = new HashSet<>();
    private int unexamined;

    Grouping(Observer<O> observer, BooleanSupplier goOn) {
        this.observer = observer;
        this.goOn = goOn;
    }

    void attribute(List<Suspect<O>> suspects) {
        Map<Symptom, List<Suspect<O>>> groups = new LinkedHashMap<>();
        for (Suspect<O> suspect : suspects) {
            groups.computeIfAbsent(symptomOf(suspect.toCrash()), unused -> new ArrayList<>())
                    .add(suspect);
        }
        groups.entrySet().stream()
                .sorted(Map.Entry.comparingByKey(Comparator.comparing(Symptom::profile)
                        .thenComparing(symptom -> symptom.lost().size())
                        .thenComparing(Symptom::verdict)))
                .forEachOrdered(group -> attribute(group.getKey(), group.getValue()));
    }

    List<Cause<O>> causes() {
        return causes.values().stream()
                .sorted(Comparator.comparing(
                                (Cause<O> cause) -> cause.fileSystems().isEmpty())
                        .thenComparing(cause -> !cause.tearsWithinPage()))
                .toList();
    }

    List<Violation> unrepeated() {
        return unrepeated;
    }

    int unexamined() {
        return unexamined;
    }

    private Symptom symptomOf(FailingCrash<O> failing) {
        Crash crash = failing.crash();
        Set<String> lost = new TreeSet<>();
        crash.losses().forEach(loss -> lost.add(kindOf(failing.recording(), loss)));
        String last =
                lost.size() <= 1 && crash.point() > 0 ? failing.recording().roleOf(crash.point() - 1) : "";
        Violation violation = failing.violation();
        return new Symptom(
                crash.profile(), violation.verdict(), violation.broken(), violation.afterFollowUp(), lost, last);
    }

    private static String kindOf(Recording recording, Loss loss) {
        return loss.whole() ? recording.roleOf(loss.call()) : "torn " + recording.roleOf(loss.call());
    }

    private void attribute(Symptom symptom, List<Suspect<O>> group) {
        String id = null;
        if (causes.isEmpty() || goOn.getAsBoolean()) {
            for (int i = 0; id == null && i < Math.min(TRIES_PER_GROUP, group.size()); i++) {
                id = examine(symptom, group.get(i));
            }
        } else {
            id = likeliest(symptom);
            unexamined += blamed.keySet().containsAll(symptom.lost())
                            && !symptom.lost().isEmpty()
                    ? 0
                    : group.size();
        }
        if (id == null) {
            group.stream()
                    .filter(suspect -> !wasOnlySlow(suspect))
                    .forEach(suspect -> unrepeated.add(suspect.violation()));
        } else {
            causes.computeIfPresent(id, (same, cause) -> cause.withStates(cause.states() + group.size()));
        }
    }

    private String likeliest(Symptom symptom) {
        return symptom.lost().stream()
                .map(blamed::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(causes.keySet().iterator().next());
    }

    /** Returns the id of the state's cause, or null if it does not fail again. */
    private @Nullable String examine(Symptom symptom, Suspect<O> suspect) {
        Reducer<O> reducer = reducers.computeIfAbsent(suspect.exploration(), each -> new Reducer<>(each, observer));
        FailingCrash<O> failing = suspect.toCrash();
        Recording recording = failing.recording();
        List<Loss> others = failing.crash().losses().stream()
                .filter(loss -> !blamed.containsKey(kindOf(recording, loss)))
                .toList();
        boolean seenAlike = !examined.add(symptom.withoutLastCall());
        if ((symptom.lost().size() > 1 || seenAlike)
                && others.size() < failing.crash().losses().size()) {
            failing = reducer.anyFailure(failing, failing.crash().with(others));
            if (failing == null) {
                return likeliest(symptom);
            }
        }
        FailingCrash<O> reduced = reducer.reduce(failing);
        List<Mistake> mistakes = Diagnosis.of(reduced);
        String id = knownId(recording, mistakes);
        if (!causes.containsKey(id)) {
            // What a subject keeps in static fields from one directory to the next must not become a finding.
            Optional<Cause<O>> cause = onEachFileSystem(id, reduced, reducer).confirmedBy(observer);
            if (cause.isEmpty()) {
                return null;
            }
            causes.put(id, cause.get());
        }
        reduced.crash().losses().forEach(loss -> blamed.putIfAbsent(kindOf(recording, loss), id));
        return id;
    }

    /** A mistake that shows without a failed call is not another one for showing after it too. */
    private String knownId(Recording recording, List<Mistake> mistakes) {
        String plain = Diagnosis.idOf(
                recording,
                mistakes.stream()
                        .filter(each -> !(each instanceof Mistake.AfterFailedCall))
                        .toList());
        return causes.containsKey(plain) ? plain : Diagnosis.idOf(recording, mistakes);
    }

    private boolean wasOnlySlow(Suspect<O> suspect) {
        return suspect.violation().isHang()
                && suspect.toCrash().afresh(observer).isEmpty();
    }

    /** Asks which real file systems allow the same losses, with the same cause. One of them gives the example. */
    private Cause<O> onEachFileSystem(String id, FailingCrash<O> reduced, Reducer<O> reducer) {
        Recording recording = reduced.recording();
        Crash crash = reduced.crash();
        Map<Profile, FailingCrash<O>> examples = new EnumMap<>(Profile.class);
        boolean allUnsynced = false;
        for (Profile profile : Profile.REAL) {
            if (crash.losses().stream()
                    .allMatch(loss -> recording.model().isUnsynced(profile, loss.call(), crash.point()))) {
                allUnsynced = true;
                (profile == crash.profile() ? Stream.of(reduced) : reducer.on(profile, reduced))
                        .filter(same -> knownId(recording, Diagnosis.of(same)).equals(id))
                        .findFirst()
                        .ifPresent(same -> examples.put(profile, same));
            }
        }
        FailingCrash<O> example = examples.getOrDefault(
                crash.profile(), examples.values().stream().findFirst().orElse(reduced));
        boolean withinPage = examples.isEmpty()
                && allUnsynced
                && crash.losses().stream().anyMatch(loss -> !loss.whole())
                && crash.losses().stream().allMatch(loss -> recording.call(loss.call()) instanceof FileCall.Write);
        return new Cause<>(id, Diagnosis.of(example), example, 0, List.copyOf(examples.keySet()), withinPage);
    }
}
