package dev.powercut.reports.powercut;

import static dev.powercut.oracle.image.RawNames.quote;

import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.Milestone;
import dev.powercut.oracle.crash.Mistake;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.crash.Subject;
import dev.powercut.oracle.crash.Violation;
import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.CrashState;
import dev.powercut.oracle.files.Fate;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileCall.Change;
import dev.powercut.oracle.files.FileCall.Write;
import dev.powercut.oracle.files.Loss;
import dev.powercut.oracle.files.Profile;
import dev.powercut.reports.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A cause in plain words: what was lost, and what would have prevented it. */
public final class CauseText<S extends Subject, V extends Violation> {
    private static final int MOST_LISTED = 6;

    private final Cause<S, V> cause;
    private final Narrator<S, V> narrator;
    private final Timeline<S, V> timeline;
    private final Recording recording;
    private final Crash crash;
    private final Map<Integer, List<String>> stacks;

    /** {@code stacks} has the frames of those calls for which they are known. */
    public CauseText(Cause<S, V> cause, Narrator<S, V> narrator, Map<Integer, List<String>> stacks) {
        this.cause = cause;
        this.narrator = narrator;
        this.stacks = stacks;
        timeline = new Timeline<>(narrator, cause.example().subject());
        recording = cause.example().recording();
        crash = cause.example().crash();
    }

    /** The finding, before it is kept anywhere. {@code others} are the ids of the causes that it stands for too. */
    public PowercutFinding toFinding(List<String> others, boolean accepted, String reproduce) {
        V violation = cause.example().violation();
        List<Profile> notOn = Profile.REAL.stream()
                .filter(each -> !cause.fileSystems().contains(each))
                .toList();
        return new PowercutFinding(
                violation.verdict(),
                violation.broken(),
                Stream.concat(Stream.of(cause.id()), others.stream()).collect(Collectors.joining(",")),
                accepted,
                cause.states(),
                new PowercutFinding.Where(cause.fileSystems(), notOn, cause.tearsWithinPage()),
                narrator.summary(violation),
                explanation(others.size()),
                "",
                "",
                reproduce,
                timeline(false));
    }

    /** A wrong answer during the recording came with no power loss. */
    List<TimelineEntry> timeline(boolean whole) {
        List<TimelineEntry> entries = timeline.of(recording, crash, whole);
        return cause.wasSeenLive() ? entries.subList(0, entries.size() - 1) : entries;
    }

    private List<String> explanation(int others) {
        List<String> lines = new ArrayList<>();
        Recording.Earlier earlier = recording.earlier();
        if (earlier != null) {
            lines.addAll(losses(
                    "a first power loss, which " + narrator.noun() + " survived, came",
                    earlier.recording(),
                    earlier.crash()));
            lines.add("then it recovered, and the calls are counted from there");
        }
        if (!cause.wasSeenLive()) {
            lines.addAll(losses(earlier == null ? "power failed" : "power failed again", recording, crash));
        }
        for (Mistake mistake : cause.mistakes()
                .subList(0, Math.min(MOST_LISTED, cause.mistakes().size()))) {
            lines.add(advice(mistake));
            int call = culprit(mistake);
            if (crash.losses().stream().noneMatch(loss -> loss.call() == call)) {
                lines.addAll(stackOf(call));
            }
        }
        lines.addAll(narrator.clues(cause));
        if (others > 0) {
            lines.add("the same mistake shows in " + Texts.count(others, "more place")
                    + ", so the cause below has an id for each");
        }
        lines.add("this mistake and its fix are in Powercut's docs/mistakes.md#" + section());
        return lines;
    }

    /** The manual's sections are called as ids begin. */
    private String section() {
        return cause.wasSeenLive() ? "wrong-answers" : cause.id().split("[:+]", 2)[0];
    }

    private List<String> losses(String event, Recording in, Crash cut) {
        List<Loss> losses = cut.losses();
        List<Loss> listed = losses.subList(0, Math.min(MOST_LISTED, losses.size()));
        CrashState state = in.after(cut);
        long affected = IntStream.range(
                        losses.isEmpty() ? cut.point() : losses.get(0).call(), cut.point())
                .filter(call -> in.call(call) instanceof Change)
                .mapToObj(state::fateOf)
                .filter(fate -> fate == Fate.DROPPED || fate == Fate.TORN)
                .count();
        long total = Math.max(affected, losses.size());
        List<String> lines = new ArrayList<>(List.of(event + " after call " + cut.point() + "; "
                + (total == 0
                        ? "every change reached the disk, so a kill -9 there does the same"
                        : (total == 1 ? "one change" : total + " changes") + " did not reach the disk:")));
        for (Loss loss : listed) {
            lines.add("  call " + (loss.call() + 1) + "  "
                    + in.call(loss.call()).describe() + LossText.of(in, cut, loss));
            lines.addAll(in.equals(recording) ? stackOf(loss.call()) : List.of());
        }
        if (total > listed.size()) {
            lines.add("  and " + (total - listed.size())
                    + (losses.size() > listed.size()
                            ? " more"
                            : " that cannot survive without " + (listed.size() == 1 ? "it" : "them")));
        }
        return lines;
    }

    private List<String> stackOf(int call) {
        return stacks.getOrDefault(call, List.of()).stream()
                .map(frame -> "      at " + frame)
                .toList();
    }

    /** The call that the advice names, besides those that were lost. */
    private static int culprit(Mistake mistake) {
        if (mistake instanceof Mistake.Unsynced unsynced) {
            return unsynced.reliedOnBy();
        }
        return mistake instanceof Mistake.WrongAfter wrong
                ? wrong.call()
                : mistake instanceof Mistake.AfterFailedCall failed ? failed.call() : -1;
    }

    private String advice(Mistake mistake) {
        if (mistake instanceof Mistake.Unsynced unsynced) {
            return unsynced(unsynced);
        } else if (mistake instanceof Mistake.ReadPastAGap gap) {
            return "a later write, " + call(gap.later())
                    + ", did reach the disk, and recovery reads on past the gap: it must stop at the first record that is missing";
        } else if (mistake instanceof Mistake.Torn torn) {
            return torn(torn);
        } else if (mistake instanceof Mistake.TearNotRepaired tear) {
            return "recovery does not repair the incomplete write to " + pathOf(tear.call()) + " at call "
                    + (tear.call() + 1) + ": it must cut off a torn tail before anything is written after it";
        } else if (mistake instanceof Mistake.NotRecovered lost) {
            return "either the data was not yet in the files at " + reliance(lost.call())
                    + ", or recovery overlooks it";
        } else if (mistake instanceof Mistake.WrongAfter wrong) {
            return "a crash is harmless before " + call(wrong.call())
                    + ", and harmful after it: either that call comes too early, or recovery misreads what it leaves";
        } else if (mistake instanceof Mistake.UnfitForWriting unfit) {
            return crash.losses().isEmpty()
                    ? "recovery leaves the directory unfit for writing after " + call(unfit.call())
                    : "without that, recovery leaves the directory unfit for writing: either it must be synced before "
                            + reliance(crash.point() - 1) + ", or recovery must repair what is left";
        } else if (mistake instanceof Mistake.InFirstOpen) {
            return "nothing had been acknowledged yet, so no data is lost, but " + narrator.noun()
                    + " is of no use in this directory until somebody empties it";
        } else if (mistake instanceof Mistake.AfterFailedCall failed) {
            return "a call had failed: " + call(failed.call());
        }
        return switch (((Mistake.SeenLive) mistake).when()) {
            case WHILE_RUNNING -> "this takes no crash at all: the engine gave this answer while it ran";
            case AFTER_A_CLOSE -> "this takes no crash at all: the engine was closed and opened again";
            case AFTER_A_KILL -> "this takes no power loss: the engine was killed and opened again";
            case AFTER_A_POWER_LOSS -> "the engine gave this answer when it was opened a second time on the same state";
        };
    }

    private String unsynced(Mistake.Unsynced mistake) {
        Change change = (Change) recording.call(mistake.call());
        String sync = change instanceof Write write && write.mapped()
                ? "msync (force) of that range of the mapping of "
                : "fsync of ";
        String target = change instanceof FileCall.NameChange name
                ? unsyncedDirectories(name, mistake.call())
                : quote(change.path());
        String near = "call " + (mistake.near() + 1);
        return "no " + sync + target + " comes between "
                + (crash.losses().size() == 1 ? "it" : "call " + (mistake.call() + 1)) + " and "
                + reliance(mistake.reliedOnBy())
                + switch (mistake.why()) {
                    case NO_SYNC ->
                        recording.call(mistake.reliedOnBy()) instanceof Change later
                                        && later.node().volume()
                                                != change.node().volume()
                                ? "; the two are on different disks, which keep no order between them"
                                : "";
                    case KILLED_IN_BETWEEN ->
                        "; the engine was killed in between, at " + near + ", so its recovery must sync what it finds";
                    case SYNC_BEGAN_TOO_EARLY ->
                        "; the sync at " + near + " does not count, as it began before this change had finished";
                    case SYNC_OF_ANOTHER_RANGE -> "; " + call(mistake.near()) + ", is for another range";
                    case SYNC_FAILED ->
                        "; after the failed sync at " + near
                                + " its pages count as clean, so no later sync writes them, although they read back";
                };
    }

    /** A move changes two directories, and one of them may have had its sync. */
    private String unsyncedDirectories(FileCall.NameChange change, int call) {
        List<FileCall.Entry> entries = change instanceof FileCall.Rename move && !move.comesFromOutside()
                ? List.of(change.entry(), move.from())
                : List.of(change.entry());
        List<FileCall> since = recording.model().calls().subList(call, crash.point());
        List<FileCall.Entry> unsynced = entries.stream()
                .filter(entry -> since.stream()
                        .noneMatch(each -> each instanceof FileCall.Sync sync
                                && sync.began() > call
                                && sync.node().equals(entry.directory())))
                .toList();
        return (unsynced.isEmpty() ? entries : unsynced)
                .stream()
                        .map(entry -> "the directory " + quote(entry.directoryPath()))
                        .distinct()
                        .collect(Collectors.joining(" and of "));
    }

    private String arrival(int call) {
        if (!(recording.call(call) instanceof Change)) {
            return "";
        }
        return switch (recording.after(crash).fateOf(call)) {
            case DURABLE, KEPT -> ", which did reach the disk";
            case TORN -> ", part of which did reach the disk";
            case DROPPED -> "";
        };
    }

    private String reliance(int call) {
        Milestone milestone = recording.milestone(call);
        if (milestone == null || milestone.kind() != Milestone.Moment.ACKNOWLEDGE) {
            return call(call) + arrival(call);
        }
        return "the acknowledgement of " + narrator.name(cause.example().subject(), milestone.operation()) + " ("
                + narrator.describe(cause.example().subject(), milestone.operation()) + ")";
    }

    private String torn(Mistake.Torn mistake) {
        int call = mistake.call();
        if (!(recording.call(call) instanceof Write write)) {
            return "a truncation is not atomic: its zeros can reach the disk before the new size of " + pathOf(call)
                    + " does, and what is left must not be taken for whole";
        }
        String what = mistake.byKill() || LossText.isTorn(recording, crash, call)
                ? "being torn"
                : "growing the file before its bytes arrive";
        return (mistake.byKill() ? "the kill cut short " + call(call) + "; " : "")
                + (write.mapped()
                        ? "the pages of a mapping reach the disk in any order, and this store is not safe against "
                        : "no fsync makes a write atomic, and this one is not safe against ")
                + what + ": "
                + (recording.overwrites(call)
                        ? "keep the old bytes of " + pathOf(call)
                                + " until the new ones are synced, and check which are whole"
                        : "recovery must tell a partial write to " + pathOf(call)
                                + " from a whole one, as a checksum does, and leave it out");
    }

    private String pathOf(int call) {
        return quote(((Change) recording.call(call)).path());
    }

    private String call(int call) {
        return "call " + (call + 1) + ", " + timeline.describe(recording, call);
    }

    public Cause<S, V> cause() {
        return cause;
    }

    Narrator<S, V> narrator() {
        return narrator;
    }
}
