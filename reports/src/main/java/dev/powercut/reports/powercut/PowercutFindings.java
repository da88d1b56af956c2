package dev.powercut.reports.powercut;

import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.files.Profile;
import dev.powercut.reports.Texts;
import dev.powercut.reports.html.Drawing;
import dev.powercut.reports.html.Drawing.Look;
import dev.powercut.reports.html.Drawing.Span;
import dev.powercut.reports.html.Findings;
import dev.powercut.reports.html.Findings.Cause;
import dev.powercut.reports.html.Findings.Cell;
import dev.powercut.reports.html.Findings.Command;
import dev.powercut.reports.html.Findings.Grid;
import dev.powercut.reports.html.Findings.GridRow;
import dev.powercut.reports.html.Findings.Mark;
import dev.powercut.reports.html.Findings.Marks;
import dev.powercut.reports.html.Findings.Outcome;
import dev.powercut.reports.html.Findings.Total;
import dev.powercut.reports.html.HtmlPage;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the page shows of a powercut run. Its configurations are the file systems. */
final class PowercutFindings {
    private PowercutFindings() {}

    static Findings of(PowercutResults results) {
        List<Mark> recorded = new ArrayList<>();
        results.recorded()
                .forEach((what, count) ->
                        recorded.add(new Mark(what, count, results.seedsThatRecorded(what), results.seeds())));
        List<Profile> profiles = List.of(Profile.values());
        Grid grid = new Grid(
                profiles.stream().map(PowercutFindings::describe).toList(),
                List.of(new GridRow(
                        "seeds",
                        profiles.stream().map(each -> cell(results, each)).toList())));
        return new Findings(
                List.of(new Total(results.states(), "crash states judged")),
                grid,
                results.causes().stream().map(PowercutFindings::cause).toList(),
                recorded.isEmpty() ? List.of() : List.of(new Marks("recorded", recorded)),
                limits(results));
    }

    private static String describe(Profile profile) {
        return profile + (profile != Profile.POSIX ? "\ndefault mount options" : "\nonly what the standard promises");
    }

    private static Cell cell(PowercutResults results, Profile profile) {
        Stream<Outcome> failures = Stream.of(Verdict.values())
                .map(verdict -> new Outcome(verdict.label(), results.failedUnder(profile, verdict), false));
        Outcome passes = new Outcome("ok", results.passedUnder(profile), true);
        return new Cell("", Stream.concat(Stream.of(passes), failures).toList());
    }

    private static Cause cause(PowercutResults.Tally cause) {
        PowercutFinding finding = cause.example();
        return new Cause(
                finding.cause(),
                cause.seeds().count(),
                cause.seeds().toString(),
                (finding.accepted() ? "accepted; " : "") + finding.where().describe(),
                "Seed " + cause.exampleSeed() + " shows it in " + HtmlPage.number(finding.states()) + " of "
                        + Texts.count(cause.statesJudged(), "state") + ". The plainest is kept in "
                        + finding.kept() + ":",
                finding.verdict().label() + ": " + finding.summary() + "\n" + String.join("\n", finding.explanation()),
                List.of(new Command("Repeat", finding.reproduce()), new Command("Open again", finding.reopen())),
                List.of(
                        finding.hasLanes()
                                ? inLanes(finding.timeline())
                                : Drawing.of("Timeline", true, "call", spans(finding.timeline()))));
    }

    private static Drawing inLanes(List<TimelineEntry> entries) {
        List<Drawing.Row> rows = new ArrayList<>();
        for (TimelineEntry entry : entries) {
            List<String> lanes =
                    entry.lanes().chars().mapToObj(PowercutFindings::laneOf).toList();
            rows.add(new Drawing.Row(
                    lowerCase(lookOf(entry)),
                    HtmlPage.number(entry.call()),
                    entry.text(),
                    lowerCase(entry.fate()),
                    "",
                    "",
                    lanes));
        }
        List<String> names = IntStream.range(0, entries.get(0).lanes().length())
                .mapToObj(lane -> lane == 0 ? "clients" : "node " + lane)
                .toList();
        return new Drawing("Timeline", true, "ms", rows, List.of(), names);
    }

    private static String laneOf(int sign) {
        return Stream.of(TimelineEntry.Lane.values())
                .filter(lane -> lane.sign == sign)
                .findFirst()
                .map(PowercutFindings::lowerCase)
                .orElse("");
    }

    private static String lowerCase(@Nullable Enum<?> constant) {
        return constant == null ? "" : constant.name().toLowerCase(Locale.ROOT);
    }

    private static Look lookOf(TimelineEntry entry) {
        return switch (entry.kind()) {
            case OPERATION, ACKNOWLEDGEMENT -> Look.OPERATION;
            case CHANGE -> Look.WRITE;
            case SYNC -> Look.SYNC;
            case LIFE -> Look.LIFE;
            case GAP -> Look.GAP;
            case POWER_LOSS -> Look.CUT;
        };
    }

    /** The axis is the order of the calls. An operation lasts until its acknowledgement, or as long as the engine. */
    private static List<Span> spans(List<TimelineEntry> entries) {
        List<Span> spans = new ArrayList<>();
        Span operation = null;
        for (TimelineEntry entry : entries) {
            Look look = lookOf(entry);
            int at = spans.size();
            boolean isMoment = look == Look.CUT || entry.kind() == TimelineEntry.Role.ACKNOWLEDGEMENT;
            Span span = new Span(
                    look,
                    entry.call() == 0 ? "" : Integer.toString(entry.call()),
                    at,
                    at + (isMoment ? 0 : 1),
                    entry.text());
            span.fate = lowerCase(entry.fate());
            spans.add(span);
            if (operation != null) {
                operation.end = at;
            }
            if (look != Look.WRITE && look != Look.SYNC) {
                operation = entry.kind() == TimelineEntry.Role.OPERATION ? span : null;
            }
        }
        return spans;
    }

    private static List<String> limits(PowercutResults results) {
        PowercutResult lowest = results.lowest();
        List<String> limits = new ArrayList<>();
        if (!results.cutShort().isEmpty()) {
            limits.add(results.cutShort());
        }
        if (lowest != null) {
            String whose = results.seeds() > 1 ? " (seed " + lowest.seed() + "): " : ": ";
            lowest.tested().forEach(what -> limits.add("Tested" + whose + what));
            lowest.untested().forEach(what -> limits.add("Not tested" + whose + what));
            lowest.notes().forEach(note -> limits.add("Note" + whose + note));
        }
        return limits;
    }
}
