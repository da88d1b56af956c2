package dev.powercut.oracle.crash;

import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.Profile;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One mistake of a subject, with the plainest crash that shows it.
 *
 * @param id the same across seeds, paths and runs
 * @param states how many of the judged states are put down to it
 * @param fileSystems the real ones that were seen to allow it; if there is none, only POSIX does
 * @param tearsWithinPage whether a real one would do as well, on a disk that tears a write within a page
 */
public record Cause<S extends Subject, V extends Violation>(
        String id,
        List<Mistake> mistakes,
        FailingCrash<S, V> example,
        int states,
        List<Profile> fileSystems,
        boolean tearsWithinPage) {
    /** For a wrong answer that was seen during the recording, where nothing was lost. */
    public static <S extends Subject, V extends Violation> Cause<S, V> seenLive(
            S subject, V violation, Mistake.SeenLive mistake) {
        Crash intact = new Crash(Profile.POSIX, violation.point(), List.of());
        List<Mistake> mistakes = Diagnosis.withFailedCall(subject.recording(), intact, List.of(mistake));
        return new Cause<>(
                Diagnosis.idOf(subject.recording(), mistakes),
                mistakes,
                new FailingCrash<>(subject, intact, 0, violation),
                1,
                Profile.REAL,
                false);
    }

    /** This cause with what a fresh process observes in its example, unless that does not fail alike. */
    public Optional<Cause<S, V>> confirmedBy(Observer<S, V> observer) {
        return example.afresh(observer)
                .filter(again -> example.failsLike(again.violation()))
                .map(again -> new Cause<>(id, mistakes, again, states, fileSystems, tearsWithinPage));
    }

    public boolean wasSeenLive() {
        return mistakes.stream().anyMatch(Mistake.SeenLive.class::isInstance);
    }

    public Cause<S, V> withStates(int count) {
        return new Cause<>(id, mistakes, example, count, fileSystems, tearsWithinPage);
    }

    /** The ids that this cause may have in a list from an earlier release, which told temporary files by their names. */
    public List<String> formerIds() {
        return Stream.of(FileKinds.Temporary.NONE, FileKinds.Temporary.ALL)
                .map(naming ->
                        Diagnosis.idOf(new Recording(example.recording().model(), List.of(), null, naming), mistakes))
                .toList();
    }
}
