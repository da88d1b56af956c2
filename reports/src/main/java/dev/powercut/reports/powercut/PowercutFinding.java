package dev.powercut.reports.powercut;

import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.files.Profile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One mistake of a subject, with the plainest crash that shows it.
 *
 * @param promise the one that is broken; null in the lines of a release that did not name it
 * @param cause its id, which is the same in every seed and run that shows it; several, with commas, if it shows in several places
 * @param states how many of the judged states are put down to it
 * @param summary the broken promise, in one line
 * @param explanation lines that say what was lost and what would have prevented it
 * @param kept the directory that holds the crash state and the recording; empty if it could not be written
 * @param reopen the command that opens that state again
 * @param reproduce the command that repeats the run
 * @param timeline at most 60 entries for each power loss
 */
public record PowercutFinding(
        Verdict verdict,
        @Nullable Guarantee promise,
        String cause,
        boolean accepted,
        int states,
        Where where,
        String summary,
        List<String> explanation,
        String kept,
        String reopen,
        String reproduce,
        List<TimelineEntry> timeline) {
    /**
     * Which file systems can leave the state.
     *
     * @param fileSystems the real ones that can
     * @param notOn those that were tried and cannot
     * @param tearsWithinPage whether they would, on a disk that tears a write within a page
     */
    public record Where(List<Profile> fileSystems, List<Profile> notOn, boolean tearsWithinPage) {
        /** The first real file system that can, or else POSIX. */
        public Profile profile() {
            return fileSystems.isEmpty() ? Profile.POSIX : fileSystems.get(0);
        }

        public String describe() {
            if (!fileSystems.isEmpty()) {
                return PowercutText.listed(fileSystems) + " can do this";
            }
            return tearsWithinPage
                    ? "this takes a disk that tears a write within a 4 KiB page"
                    : "posix allows this, but " + PowercutText.listed(notOn) + (notOn.size() == 1 ? " does" : " do")
                            + " not do it: it takes another file system";
        }
    }

    PowercutFinding keptIn(String directory, String command) {
        return new PowercutFinding(
                verdict,
                promise,
                cause,
                accepted,
                states,
                where,
                summary,
                explanation,
                directory,
                command,
                reproduce,
                timeline);
    }

    /** That of the example. */
    public String firstId() {
        return cause.split(",", 2)[0];
    }

    /** The same finding in another seed, where so many states are put down to these causes. */
    public PowercutFinding seenAgain(String causes, boolean isAccepted, int count) {
        return new PowercutFinding(
                verdict,
                promise,
                causes,
                isAccepted,
                count,
                where,
                summary,
                explanation,
                kept,
                reopen,
                reproduce,
                timeline);
    }

    /** Whether it is a cluster's, whose timeline is its explanation. */
    public boolean hasLanes() {
        return !timeline.isEmpty() && !timeline.get(0).lanes().isEmpty();
    }
}
