package dev.powercut.reports.powercut;

import static dev.powercut.reports.Texts.count;
import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.files.Fate;
import dev.powercut.oracle.files.Profile;
import dev.powercut.reports.Texts;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Results for people to read, as lines. */
public final class PowercutText {
    /** As many as a server's last output has. The kept finding has them all. */
    private static final int MOST_QUOTED_LINES = 21;

    private PowercutText() {}

    /** Each finding, then what was recorded and left out, and last the verdict. */
    public static List<String> of(PowercutResult result) {
        return of(result, finding -> false);
    }

    /** The same, with one line for a finding that {@code wasShown} for an earlier seed. */
    public static List<String> of(PowercutResult result, Predicate<PowercutFinding> wasShown) {
        List<String> lines = new ArrayList<>();
        for (PowercutFinding finding : result.findings()) {
            if (wasShown.test(finding)) {
                lines.add("as in an earlier seed: " + printable(causeLine(finding)));
            } else {
                lines.addAll(of(finding, result.states()));
                lines.add("");
            }
        }
        PowercutResult.Calls calls = result.calls();
        String lives = calls.lives() == 0
                ? ""
                : " over " + count(calls.lives(), "open") + ", " + calls.kills() + " of them ended by a kill";
        lines.add("recorded " + count(result.operations(), calls.lives() == 0 ? "step" : "operation") + lives + ": "
                + count(calls.writes(), "write") + ", " + count(calls.fsyncs(), "fsync") + ", "
                + count(calls.renames(), "rename") + ", " + count(calls.unlinks(), "unlink"));
        result.tested().forEach(what -> lines.add("tested: " + printable(what)));
        result.notes().forEach(note -> lines.add("note: " + printable(note)));
        result.untested().forEach(what -> lines.add("not tested: " + printable(what)));
        lines.add(verdict(result) + " in " + count(result.states(), "distinct state") + " of "
                + printable(result.engine()) + " (" + listed(result.profiles())
                + (result.followUps() == 0
                        ? ""
                        : "; " + result.followUps()
                                + (calls.lives() == 0
                                        ? " went on after the recovery"
                                        : " also written to and reopened"))
                + "), seed " + result.seed() + ", "
                + String.format(Locale.ROOT, "%.1f s", result.cost().totalMs() / 1000.0)
                + (result.coverage().isCutShort() ? "; " + result.coverage().describe() : ""));
        return lines;
    }

    private static String verdict(PowercutResult result) {
        Map<String, Integer> kinds = new LinkedHashMap<>();
        for (PowercutFinding finding : result.findings()) {
            PowercutFinding.Where where = finding.where();
            String kind = !where.fileSystems().isEmpty()
                    ? "on real file systems"
                    : where.tearsWithinPage() ? "on a disk that tears pages" : "only under posix";
            kinds.merge(finding.accepted() ? "accepted" : kind, 1, Integer::sum);
        }
        String apart = kinds.entrySet().stream()
                .map(kind -> kind.getValue() + " " + kind.getKey())
                .collect(joining(", ", " (", ")"));
        return !result.passed()
                ? "FAIL: " + count(result.findings().size(), "finding") + apart
                : kinds.isEmpty() ? "PASS: no finding" : "PASS: no new finding" + apart;
    }

    /** One finding of a run that judged {@code states} states. */
    public static List<String> of(PowercutFinding finding, int states) {
        List<String> lines = new ArrayList<>();
        List<String> summary =
                finding.summary().lines().map(PowercutText::printable).toList();
        lines.add((finding.accepted() ? "accepted, " : "") + finding.verdict().label() + ": "
                + (summary.isEmpty() ? "" : summary.get(0))
                + (states == 0 ? "" : "   (" + finding.states() + " of " + count(states, "state") + ")"));
        summary.stream().skip(1).limit(MOST_QUOTED_LINES).forEach(line -> lines.add("  | " + line));
        if (summary.size() > 1 + MOST_QUOTED_LINES) {
            lines.add("  | ...");
        }
        finding.explanation().forEach(line -> lines.add("  " + printable(line)));
        if (finding.hasLanes()) {
            timeline(finding.timeline()).forEach(line -> lines.add("  " + line));
        }
        lines.add("  " + finding.where().describe());
        lines.add("  " + printable(causeLine(finding)));
        if (!finding.kept().isEmpty()) {
            lines.add("  kept in " + finding.kept());
            lines.add("  open it again:  " + finding.reopen());
        }
        lines.add("  repeat the run: " + finding.reproduce());
        return lines;
    }

    /** Tells of a cause while the run goes on. The whole finding follows at its end. */
    public static String found(Verdict verdict, String summary, String id, int states) {
        // Without a sentence that only introduces the next lines.
        String first = summary.lines().findFirst().orElse("").replaceFirst("\\. [^.]*:$", "");
        return "found after " + count(states, "state") + ", " + verdict.label() + ": " + printable(first) + " ("
                + printable(id) + ")";
    }

    static String causeLine(PowercutFinding finding) {
        Guarantee broken = finding.promise();
        String promise =
                broken == Guarantee.SCAN ? "the agreement of scan and read" : broken == null ? "" : broken.label();
        return (promise.isEmpty() ? "" : "it breaks " + promise + "; ") + "cause " + finding.cause();
    }

    /** The last line of a run of several seeds. */
    public static String summary(String subject, long seeds, long failed, long states) {
        return (failed == 0 ? "PASS: all " : "FAIL: " + failed + " of ") + count(seeds, "seed") + ", "
                + count(states, "state") + " of " + printable(subject);
    }

    /** The verdict on a kept finding that was opened again. */
    public static String reopened(String subject, String directory, Optional<String> broken) {
        return broken.map(promise -> quoted(promise) + "\nFAIL: " + printable(subject) + " still fails in " + directory)
                .orElse("PASS: " + printable(subject) + " gives the right answers in " + directory);
    }

    /** The verdict on what a real file system left, which is the {@code same} as the kept state or another. */
    public static String confirmed(
            String subject, Profile fileSystem, boolean same, boolean split, Optional<String> broken) {
        String state = "real " + fileSystem + " left " + (same ? "this very state" : "another state")
                + (split ? " (but only after we split a write into one call for each page)" : "") + ", and "
                + printable(subject);
        return broken.map(promise ->
                        quoted(promise) + "\nCONFIRMED: " + state + " fails in it" + (same ? "" : " in the same way"))
                .orElse("NOT REPRODUCED: " + state + " gives the right answers in it");
    }

    /** One line for each entry, with what became of each change that was not durable. */
    public static List<String> timeline(List<TimelineEntry> entries) {
        List<String> lines = new ArrayList<>();
        int lanes = entries.isEmpty() ? 0 : entries.get(0).lanes().length();
        if (lanes > 0) {
            lines.add("    ms  " + spaced("c123456789".substring(0, lanes))
                    + "  (c: the clients; | runs, : is paused, X loses power)");
        }
        for (TimelineEntry entry : entries) {
            Fate fate = entry.fate();
            boolean isCall = entry.kind() == TimelineEntry.Role.CHANGE || entry.kind() == TimelineEntry.Role.SYNC;
            String number = entry.call() == 0 && lanes == 0 ? "------" : Integer.toString(entry.call());
            lines.add(" ".repeat(Math.max(0, 6 - number.length()))
                    + number
                    + (lanes == 0 ? "" : "  " + spaced(entry.lanes()))
                    + (isCall ? "    " : "  ")
                    + printable(entry.text())
                    + (fate == null || fate == Fate.DURABLE ? "" : "  [" + fate.label() + "]"));
        }
        return lines;
    }

    private static String spaced(String signs) {
        return String.join(" ", signs.split("", 0));
    }

    /** Such as {@code ext4, xfs and btrfs}. */
    static String listed(List<?> items) {
        String all = items.stream().map(Object::toString).collect(joining(", "));
        int last = all.lastIndexOf(", ");
        return last < 0 ? all : all.substring(0, last) + " and " + all.substring(last + 2);
    }

    private static String quoted(String text) {
        return text.lines().map(PowercutText::printable).collect(joining("\n  | "));
    }

    /** A subject's message must not steer the terminal, or pass for a line of ours. */
    private static String printable(String text) {
        return Texts.visible(text).replace('\n', ' ');
    }
}
