package dev.powercut.reports.powercut;

import static dev.powercut.reports.Texts.count;
import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.crash.Explorer;
import dev.powercut.oracle.crash.Milestone;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.Profile;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The lines that say what a verdict covers, what it does not, and what was seen on the way. */
public record Scope(List<String> tested, List<String> notes, List<String> untested) {
    public Scope() {
        this(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    }

    /** What holds for any subject. */
    public <O> void addExploration(
            Explorer.Outcome<O> outcome, Narrator<O> narrator, List<Profile> profiles, boolean outOfTime) {
        Explorer.Reach reach = outcome.reach();
        tested.add(
                reach.tellingTried() == reach.telling()
                        ? String.format(Locale.ROOT, "all of the %,d most telling crashes", reach.telling())
                        : String.format(
                                Locale.ROOT,
                                "%,d of the %,d most telling crashes",
                                reach.tellingTried(),
                                reach.telling()));
        if (!reach.excused().isEmpty()) {
            notes.add("in " + count(reach.excused().size(), "state")
                    + " of the first creation, before anything was acknowledged, "
                    + narrator.summary(reach.excused().get(0)));
        }

        String remedy =
                outOfTime ? "a state takes so long that the run stopped by itself; give --states" : "raise --states";
        if (reach.tellingTried() < reach.telling()) {
            untested.add(String.format(
                    Locale.ROOT,
                    "%,d of the most telling crashes, and random ones (%s)",
                    reach.telling() - reach.tellingTried(),
                    remedy));
        } else if (!reach.exhausted()) {
            untested.add("random states past the first " + reach.states() + " (" + remedy + ")");
        }
        if (!profiles.contains(Profile.POSIX)) {
            untested.add("file systems that promise less than " + PowercutText.listed(profiles) + " (--fs posix)");
        }
    }

    public static <O> String unrepeated(Explorer.Outcome<O> outcome, Narrator<O> narrator) {
        return count(outcome.unrepeated().size(), "state") + " failed, but not again in a fresh process: "
                + narrator.summary(outcome.unrepeated().get(0));
    }

    public static String unexamined(Explorer.Outcome<?> outcome) {
        return "there was no time to reduce " + count(outcome.unexamined(), "failing state")
                + ", which may have other causes (give --states)";
    }

    public void addScratch(List<String> globs) {
        if (!globs.isEmpty()) {
            notes.add("left out of every state, as scratch: " + String.join(" ", globs));
        }
    }

    public void addStaleAcceptances(Collection<String> ids) {
        ids.forEach(id -> notes.add("accepted, but not seen in this seed: " + id));
    }

    /** What mappings and failed calls the recordings hold. */
    public void addRecordings(List<Recording> recordings, boolean withFaults) {
        Map<String, Integer> failures = new TreeMap<>();
        boolean mapped = false;
        for (Recording recording : recordings) {
            for (int call = 0; call < recording.size(); call++) {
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
        if (mapped) {
            untested.add("what a mapped page held between two looks, which come at each operation and each sync");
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

    private static String during(Milestone.Kind phase) {
        return switch (phase) {
            case OPEN -> " in recovery";
            case COMPACT -> " in compaction";
            case CLOSE -> " in the close";
            default -> "";
        };
    }
}
