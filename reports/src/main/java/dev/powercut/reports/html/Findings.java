package dev.powercut.reports.html;

import dev.powercut.reports.Texts;
import java.util.Comparator;
import java.util.List;

/**
 * The body of the page, in terms that suit chaos and powercut runs alike.
 *
 * @param totals what was done, such as the number of power losses
 * @param limits what the run says nothing about
 */
public record Findings(List<Total> totals, Grid grid, List<Cause> causes, List<Marks> coverage, List<String> limits) {
    private static final int MOST_CAUSES = 40;

    public record Total(String amount, String what) {
        public Total(long amount, String what) {
            this(HtmlPage.number(amount), what);
        }
    }

    public record Grid(List<String> columns, List<GridRow> rows) {}

    public record GridRow(String label, List<Cell> cells) {}

    /** {@code outcomes} has only those that some seed had. */
    public record Cell(String caption, List<Outcome> outcomes) {
        public Cell {
            outcomes = outcomes.stream().filter(outcome -> outcome.seeds() > 0).toList();
        }

        String style() {
            return outcomes.isEmpty() ? "unused" : outcomes.stream().allMatch(Outcome::passed) ? "ok" : "failed";
        }
    }

    public record Outcome(String label, long seeds, boolean passed) {
        String amount() {
            return HtmlPage.number(seeds);
        }
    }

    /**
     * Failures with one cause, and the plainest of them.
     *
     * @param where the configurations or file systems that show it
     * @param example says which failure the rest is about
     */
    public record Cause(
            String name,
            long seedCount,
            String seeds,
            String where,
            String example,
            String message,
            List<Command> commands,
            List<Drawing> drawings) {
        String amount() {
            return Texts.count(seedCount, "seed");
        }
    }

    public record Command(String purpose, String text) {}

    public record Marks(String title, List<Mark> marks) {}

    public record Mark(String name, long hits, long seedsThatHit, long seedsThatCould) {
        boolean missed() {
            return hits == 0;
        }

        String amount() {
            return HtmlPage.number(hits);
        }

        String share() {
            return HtmlPage.percent((double) seedsThatHit, (double) seedsThatCould);
        }

        String reach() {
            return HtmlPage.number(seedsThatHit) + " of " + HtmlPage.number(seedsThatCould);
        }
    }

    /** The most frequent first. */
    List<Cause> causesShown() {
        return causes.stream()
                .sorted(Comparator.comparingLong(Cause::seedCount).reversed())
                .limit(MOST_CAUSES)
                .toList();
    }

    String causesLeftOut() {
        return causes.size() > MOST_CAUSES ? Texts.count(causes.size() - MOST_CAUSES, "rarer cause") : "";
    }

    boolean hasCauses() {
        return !causes.isEmpty();
    }

    boolean hasCoverage() {
        return !coverage.isEmpty();
    }

    boolean hasLimits() {
        return !limits.isEmpty();
    }
}
