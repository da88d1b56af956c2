package dev.powercut.reports.torture;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.torture.Round;
import dev.powercut.reports.html.Findings;
import dev.powercut.reports.html.Findings.Cause;
import dev.powercut.reports.html.Findings.Cell;
import dev.powercut.reports.html.Findings.Grid;
import dev.powercut.reports.html.Findings.GridRow;
import dev.powercut.reports.html.Findings.Outcome;
import dev.powercut.reports.html.Findings.Total;
import java.util.ArrayList;
import java.util.List;

/** What the page shows of a campaign. Its grid has a row for each outcome of a round. */
final class CampaignFindings {
    private CampaignFindings() {}

    static Findings of(CampaignResults results) {
        List<GridRow> rows = new ArrayList<>();
        results.outcomes().forEach((outcome, rounds) -> {
            long failed = results.failures().stream()
                    .filter(round -> round.outcome().equals(outcome))
                    .count();
            Cell cell = new Cell(
                    "", List.of(new Outcome("ok", rounds - failed, true), new Outcome("failed", failed, false)));
            rows.add(new GridRow(outcome, List.of(cell)));
        });
        return new Findings(
                List.of(new Total(results.keys, "keys checked")),
                new Grid(List.of("rounds"), rows),
                results.failures().stream().map(CampaignFindings::cause).toList(),
                List.of(),
                results.scope());
    }

    private static Cause cause(Round round) {
        Round.Failure failure = requireNonNull(round.failure());
        return new Cause(
                round.verification().findings().stream()
                        .findFirst()
                        .map(first ->
                                first.verdict().label() + ": " + first.broken().label())
                        .orElse(round.outcome()),
                1,
                Long.toString(round.number()),
                round.detail(),
                "It is kept in " + failure.kept() + ":",
                String.join("\n", CampaignText.findings(round)),
                failure.commands().stream()
                        .map(command -> new Findings.Command("Look again", command))
                        .toList(),
                List.of());
    }
}
