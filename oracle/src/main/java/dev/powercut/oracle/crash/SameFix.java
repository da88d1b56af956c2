package dev.powercut.oracle.crash;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the causes that one fix cures, to be shown as one finding. Each keeps its id, and is accepted or not by itself,
 * so nothing here changes a verdict.
 */
public final class SameFix {
    /** So many files that suffer alike are taken to be written by the same code. */
    private static final int MANY_FILES = 4;

    private SameFix() {}

    /** The first of each list stands for the others: it shows on all their file systems. */
    public static <S extends Subject, V extends Violation> List<List<Cause<S, V>>> group(List<Cause<S, V>> causes) {
        Map<String, Long> alike =
                causes.stream().collect(Collectors.groupingBy(SameFix::withoutNames, Collectors.counting()));
        List<List<Cause<S, V>>> groups = new ArrayList<>();
        for (Cause<S, V> cause : causes.stream()
                .sorted(Comparator.comparingInt(each -> -each.fileSystems().size()))
                .toList()) {
            Predicate<Cause<S, V>> isRelated = other -> cures(other, cause)
                    || cures(cause, other)
                    || (withoutNames(other).equals(withoutNames(cause))
                            && alike.getOrDefault(withoutNames(cause), 0L) >= MANY_FILES);
            groups.stream()
                    .filter(group -> standsFor(group.get(0), cause)
                            && (group.stream().anyMatch(other -> haveOneVerdict(other, cause) && isRelated.test(other))
                                    || !Collections.disjoint(neverSynced(group.get(0)), neverSynced(cause))))
                    .findFirst()
                    .ifPresentOrElse(group -> group.add(cause), () -> groups.add(new ArrayList<>(List.of(cause))));
        }
        groups.sort(Comparator.comparingInt(group -> causes.indexOf(group.get(0))));
        return groups;
    }

    private static boolean standsFor(Cause<?, ?> first, Cause<?, ?> other) {
        return first.fileSystems().isEmpty() == other.fileSystems().isEmpty()
                && first.fileSystems().containsAll(other.fileSystems());
    }

    private static boolean haveOneVerdict(Cause<?, ?> one, Cause<?, ?> other) {
        return one.example().violation().verdict()
                == other.example().violation().verdict();
    }

    /** The directories whose sync it lacks, and that its recording never syncs. That is one mistake, whatever comes of it. */
    private static Set<String> neverSynced(Cause<?, ?> cause) {
        Recording recording = cause.example().recording();
        Set<String> directories = new HashSet<>();
        for (Mistake mistake : cause.example().violation().isInFirstOpen() ? List.<Mistake>of() : cause.mistakes()) {
            if (mistake instanceof Mistake.Unsynced lost
                    && recording.call(lost.call()) instanceof FileCall.NameChange name
                    && recording.model().calls().stream()
                            .noneMatch(call -> call instanceof FileCall.Sync sync
                                    && sync.node().equals(name.entry().directory()))) {
                directories.add(FileKinds.of(name.entry().directoryPath()));
            }
        }
        return directories;
    }

    /** Such as {@code unsynced:write}. */
    private static String withoutNames(Cause<?, ?> cause) {
        return cause.id().replaceAll("([^:+]*:[^:+]*):[^+]*", "$1");
    }

    /** Whether the syncs that one cause lacks, put straight after each such call, would have saved the other's example. */
    private static boolean cures(Cause<?, ?> cause, Cause<?, ?> other) {
        Set<String> roles = new HashSet<>();
        for (Mistake mistake : cause.mistakes()) {
            if (mistake instanceof Mistake.Unsynced unsynced && unsynced.why() == Mistake.Unsynced.Why.NO_SYNC) {
                roles.add(cause.example().recording().roleOf(unsynced.call()));
            }
        }
        Recording recording = other.example().recording();
        // A reduced crash needs each of its losses, so it is enough to save one.
        return other.mistakes().stream()
                .anyMatch(mistake -> mistake instanceof Mistake.Unsynced lost
                        && lost.why() == Mistake.Unsynced.Why.NO_SYNC
                        && IntStream.range(lost.call(), lost.reliedOnBy())
                                .anyMatch(call -> roles.contains(recording.roleOf(call))
                                        && Objects.equals(
                                                toSync(recording.call(call)), toSync(recording.call(lost.call())))));
    }

    private static @Nullable Node toSync(FileCall call) {
        return call instanceof FileCall.NameChange name
                ? name.entry().directory()
                : call instanceof FileCall.Change change ? change.node() : null;
    }
}
