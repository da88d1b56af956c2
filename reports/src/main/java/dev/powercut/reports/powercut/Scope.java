package dev.powercut.reports.powercut;

import static dev.powercut.reports.Texts.count;
import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.crash.Explorer;
import dev.powercut.oracle.crash.Milestone;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.Profile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The lines that say what a verdict covers, what it does not, and what was seen on the way. */
public record Scope(List<String> tested, List<String> notes, List<String> untested, List<String> shortfalls) {
    public Scope() {
        this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    /** Rules out a pass: unless there is a finding, the run ends with this reason. */
    public void fallShort(String reason) {
        shortfalls.add(reason);
    }

    /** What holds for any subject. */
    public void addExploration(Explorer.Reach reach, List<Profile> profiles) {
        int missed = reach.situations() - reach.situationsTried();
        tested.add((missed == 0 ? "all " : String.format(Locale.ROOT, "%,d of ", reach.situationsTried()))
                + count(reach.situations(), "situation")
                + " (kinds of crash, such as a write to a log that is cut short)");
        if (missed > 0) {
            untested.add(count(missed, "situation") + ", all of which a run without --states tries");
        } else if (!reach.exhausted()) {
            untested.add("more crashes in the same situations, past the first " + count(reach.states(), "state")
                    + " (raise --states)");
        }
        if (!profiles.contains(Profile.POSIX)) {
            untested.add("file systems that promise less than " + PowercutText.listed(profiles) + " (--fs posix)");
        }
    }

    public void addScratch(List<String> globs) {
        if (!globs.isEmpty()) {
            notes.add("left out of every state, as scratch: " + String.join(" ", globs));
        }
    }

    /** What mappings and failed calls the recordings hold. */
    public void addRecordings(List<Recording> recordings, boolean withFaults) {
        Map<String, Integer> failures = new TreeMap<>();
        boolean mapped = false;
        boolean syncsAll = false;
        for (Recording recording : recordings) {
            for (int call = 0; call < recording.size(); call++) {
                syncsAll |= recording.call(call) instanceof FileCall.Sync sync
                        && sync.kind() == FileCall.Sync.Call.EVERYTHING;
                mapped |= recording.call(call) instanceof FileCall.Write write && write.mapped();
                if (recording.call(call) instanceof FileCall.Failed failed) {
                    failures.merge(
                            failed.errno() + " from " + recording.shapeOf(call).replace(":", " of ")
                                    + during(recording.phaseOf(call)),
                            1,
                            Integer::sum);
                }
            }
        }
        if (syncsAll) {
            notes.add(
                    "sync() or syncfs was called, which saves the whole file system and so hides a missing fsync. The `sync FILE` of uutils does that, where GNU's syncs only FILE");
        }
        if (mapped) {
            untested.add(
                    "what a memory-mapped file held only for a moment: it is read at each operation and each sync, not in between");
        }
        if (withFaults) {
            tested.add("failed calls: "
                    + failures.entrySet().stream()
                            .map(each -> each.getKey() + " (" + each.getValue() + ")")
                            .collect(joining(", ")));
        }
        untested.add((withFaults ? "" : "failed writes and syncs, and a full disk (--faults); ")
                + "a disk that lies about fsync");
    }

    private static String during(Milestone.Moment phase) {
        return switch (phase) {
            case OPEN -> " in recovery";
            case COMPACT -> " in compaction";
            case CLOSE -> " in the close";
            default -> "";
        };
    }

    /** Each text names a fault, and a kind of call that it never landed on. */
    public void addUnreached(List<String> faults) {
        if (!faults.isEmpty()) {
            untested().add("these faults, which no recording reached: " + String.join("; ", faults));
        }
    }
}
