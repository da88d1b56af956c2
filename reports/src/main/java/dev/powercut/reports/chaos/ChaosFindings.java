package dev.powercut.reports.chaos;

import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.chaos.evidence.TimelineEvent;
import dev.powercut.oracle.chaos.result.Count;
import dev.powercut.oracle.chaos.result.Failure;
import dev.powercut.oracle.chaos.result.SeedResult;
import dev.powercut.oracle.chaos.result.ShrunkFailure;
import dev.powercut.oracle.chaos.result.Status;
import dev.powercut.oracle.chaos.world.Configuration;
import dev.powercut.reports.Texts;
import dev.powercut.reports.html.Drawing;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the page shows of a chaos run. */
final class ChaosFindings {
    /** Commit mode and checksum block go across, store and write style down. */
    private static final int COLUMNS = 6;

    private static final String MICROSECONDS = "µs";

    private ChaosFindings() {}

    /** {@code store} is the user's class, or empty for the built-in stores. */
    static Findings of(ChaosResults results, String store, Map<Long, SavedStory> shrunkBySeed) {
        List<Total> totals = List.of(
                new Total(results.total(Count.CRASHES), "crashes"),
                new Total(results.total(Count.RESTARTS), "clean restarts"),
                new Total(results.total(Count.WRITES), "writes"),
                new Total(results.total(Count.VERIFIED_READS), "verified reads"),
                new Total(results.total(Count.DISK_OPS), "disk requests"));
        List<Cause> causes = results.failedChecks().stream()
                .map(check -> cause(check, shrunkBySeed.get(check.earliest().seed())))
                .toList();
        List<String> limits = results.endedEarly().lines().toList();
        return new Findings(totals, grid(results, store), causes, coverage(results), limits);
    }

    private static Grid grid(ChaosResults results, String store) {
        List<String> columns = IntStream.range(0, COLUMNS)
                .mapToObj(Configuration::new)
                .map(each -> (each.volatileCache() ? "volatile cache\n" : "immediate commit\n")
                        + (each.checksumBlock() == 0 ? "no checksums" : each.checksumBlock() / 1024 + " KiB checksums"))
                .toList();
        List<GridRow> rows = new ArrayList<>();
        for (int first = 0; first < Configuration.COUNT; first += COLUMNS) {
            Configuration row = new Configuration(first);
            String design = ChaosText.storeName(row) + (row.journalStore() ? " journal\n" : " heap\n");
            rows.add(new GridRow(
                    (store.isEmpty() ? design : "") + (row.instantWrites() ? "instant writes" : "two-phase writes"),
                    IntStream.range(first, first + COLUMNS)
                            .mapToObj(config -> cell(results, config))
                            .toList()));
        }
        return new Grid(columns, rows);
    }

    private static Cell cell(ChaosResults results, int config) {
        return new Cell(
                "#" + config,
                Stream.of(Status.values())
                        .map(status -> new Outcome(status.label(), results.seeds(config, status), status == Status.OK))
                        .toList());
    }

    private static Cause cause(FailedCheck check, @Nullable SavedStory shrunk) {
        SeedResult result = check.earliest();
        Failure failure = check.failure();
        String example = "Seed " + result.seed() + " (configuration " + result.config()
                + (result.world().isEmpty() ? "" : ", " + result.world()) + ")"
                + (failure.step() > 0 ? " fails at step " + HtmlPage.number(failure.step()) : "");
        String message = failure.message();
        List<Command> commands = new ArrayList<>(List.of(new Command("Repeat", failure.reproduce())));
        List<Drawing> drawings = new ArrayList<>();
        if (shrunk != null) {
            ShrunkFailure explanation = shrunk.explanation();
            String operations = Texts.count(explanation.operations(), "operation");
            example += ". Shrunk from " + explanation.operationsBefore() + " to " + operations;
            message = explanation.message();
            if (!shrunk.replay().isEmpty()) {
                commands.add(new Command("Replay shrunk", shrunk.replay()));
            }
            drawings.add(Drawing.of(
                    "Timeline, shrunk to " + operations, true, MICROSECONDS, ChaosSpans.of(storyOf(explanation))));
        }
        if (!failure.timeline().isEmpty()) {
            drawings.add(Drawing.of(
                    "Timeline of the last crash and the last moments",
                    shrunk == null,
                    MICROSECONDS,
                    ChaosSpans.of(failure.timeline())));
        }
        String where = (check.configs().size() == 1 ? "configuration " : "configurations ")
                + check.configs().stream().map(String::valueOf).collect(joining(" "));
        return new Cause(
                failure.check(),
                check.seeds().count(),
                check.seeds().toString(),
                where,
                example + ":",
                message,
                commands,
                drawings);
    }

    /** Without the formatting and the first open, which every story starts with. */
    private static List<TimelineEvent> storyOf(ShrunkFailure explanation) {
        List<TimelineEvent> story = explanation.story().stream()
                .dropWhile(event -> switch (event.kind()) {
                    case PROBE, DISK_READ, DISK_WRITE, FSYNC -> true;
                    default -> false;
                })
                .toList();
        boolean losesFormatting = !story.isEmpty() && story.get(0).kind() != TimelineEvent.EventType.OPERATION;
        return story.isEmpty() || losesFormatting ? explanation.story() : story;
    }

    /** Grouped by what comes before the dot in their names. */
    private static List<Marks> coverage(ChaosResults results) {
        Map<String, Marks> groups = new LinkedHashMap<>();
        results.marks().forEach((name, tally) -> {
            int dot = name.indexOf('.');
            groups.computeIfAbsent(
                            dot < 0 ? "marks" : name.substring(0, dot), title -> new Marks(title, new ArrayList<>()))
                    .marks()
                    .add(new Mark(name.substring(dot + 1), tally.hits, tally.seedsThatHit, tally.seedsThatCould));
        });
        return List.copyOf(groups.values());
    }
}
