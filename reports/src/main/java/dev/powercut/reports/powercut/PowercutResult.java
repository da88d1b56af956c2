package dev.powercut.reports.powercut;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.crash.Milestone;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.Profile;
import dev.powercut.reports.Texts;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/**
 * The verdict on one seed.
 *
 * @param engine the subject's name
 * @param states the distinct directories that were opened and judged
 * @param followUps how many of those were also written to, closed and opened again
 * @param tested what this verdict covers
 * @param notes what was seen and is no finding
 * @param untested what this verdict does not cover
 */
public record PowercutResult(
        long seed,
        String engine,
        List<Profile> profiles,
        int operations,
        Calls calls,
        int states,
        int followUps,
        Coverage coverage,
        List<PowercutFinding> findings,
        List<String> tested,
        List<String> notes,
        List<String> untested,
        Cost cost) {
    /** What the recordings hold. {@code fsyncs} counts every kind of sync. */
    public record Calls(int lives, int kills, int writes, long bytes, int fsyncs, int renames, int unlinks) {
        public static final Calls NONE = new Calls(0, 0, 0, 0, 0, 0, 0);

        public static Calls in(List<Recording> recordings) {
            return NONE.plus(
                    marks(recordings, kind -> kind == Milestone.Moment.OPEN),
                    marks(recordings, Milestone.Moment::isKill),
                    modelsOf(recordings));
        }

        /** For a life that has no marks. */
        public Calls plusKilledLife(FileSystemModel life) {
            return plus(1, 1, List.of(life));
        }

        private Calls plus(int moreLives, int moreKills, List<FileSystemModel> models) {
            return new Calls(
                    lives + moreLives,
                    kills + moreKills,
                    writes + count(models, FileCall.Write.class::isInstance),
                    bytes
                            + models.stream()
                                    .mapToLong(FileSystemModel::bytesWritten)
                                    .sum(),
                    fsyncs + count(models, FileCall.Sync.class::isInstance),
                    renames + count(models, FileCall.Rename.class::isInstance),
                    unlinks + count(models, FileCall.Unlink.class::isInstance));
        }

        public static int marks(List<Recording> recordings, Predicate<Milestone.Moment> wanted) {
            return count(
                    modelsOf(recordings),
                    call -> call instanceof FileCall.Mark
                            && wanted.test(requireNonNull(Milestone.of(call)).kind()));
        }

        private static List<FileSystemModel> modelsOf(List<Recording> recordings) {
            return recordings.stream().map(Recording::model).toList();
        }

        private static int count(List<FileSystemModel> models, Predicate<FileCall> wanted) {
            return (int) models.stream()
                    .flatMap(each -> each.calls().stream())
                    .filter(wanted)
                    .count();
        }
    }

    /**
     * Wall-clock time; the one part of a result that does not follow from the seed.
     *
     * @param judgingMs building, opening and judging the states, on {@code jobs} workers at once
     * @param engineMs the subject's own opens and reads in that time, summed over the workers
     */
    public record Cost(long totalMs, long recordingMs, long judgingMs, long engineMs, int jobs) {}

    /**
     * How many situations were tried: kinds of loss that hit a kind of call on a kind of file.
     *
     * @param cutShortBy what ended the run before it had tried all that there are, such as {@code --states}; empty if nothing did
     */
    public record Coverage(int situationsTried, int situations, String cutShortBy) {
        public boolean isCutShort() {
            return !cutShortBy.isEmpty();
        }

        /** For the verdict. Empty unless the run was cut short. */
        public String describe() {
            return isCutShort()
                    ? String.format(
                            Locale.ROOT,
                            "CUT SHORT by %s: tried %,d of %s%s",
                            cutShortBy,
                            situationsTried,
                            Texts.count(situations, "situation"),
                            situationsTried < situations ? "" : " recorded so far")
                    : "";
        }
    }

    public boolean passed() {
        return findings.stream().allMatch(PowercutFinding::accepted);
    }
}
