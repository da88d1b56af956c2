package dev.powercut.reports.run;

import dev.powercut.reports.html.Findings;
import dev.powercut.reports.html.PowercutFindings;
import dev.powercut.reports.json.JsonFields;
import dev.powercut.reports.powercut.PowercutFinding;
import dev.powercut.reports.powercut.PowercutJson;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.powercut.PowercutSummary;
import dev.powercut.reports.powercut.PowercutText;
import dev.powercut.reports.xml.TestCase;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** The results of a powercut run. A run of one seed has no summary, since that seed's text ends with a verdict. */
public final class PowercutResults implements Results<PowercutResult> {
    private final PowercutSummary summary = new PowercutSummary();

    public static String text(PowercutResult result) {
        return text(result, finding -> false);
    }

    /** A finding that {@code wasShown} for an earlier seed gets one line. */
    public static String text(PowercutResult result, Predicate<PowercutFinding> wasShown) {
        return joined(PowercutText.of(result, wasShown));
    }

    @Override
    public JsonFields json(PowercutResult result) {
        return PowercutJson.write(result);
    }

    @Override
    public PowercutResult read(JsonFields line) {
        return PowercutJson.read(line);
    }

    @Override
    public long seedOf(PowercutResult result) {
        return result.seed();
    }

    @Override
    public boolean passed(PowercutResult result) {
        return result.passed();
    }

    @Override
    public TestCase testCase(PowercutResult result) {
        String name = "seed " + result.seed();
        if (result.passed()) {
            String cutShort = result.coverage().describe();
            return new TestCase("powercut", name, TestCase.Outcome.PASSED, cutShort, cutShort);
        }
        PowercutFinding first = result.findings().stream()
                .filter(each -> !each.accepted())
                .findFirst()
                .orElseThrow();
        String brief = first.verdict().label() + ": " + first.summary();
        return new TestCase("powercut", name, TestCase.Outcome.FAILED, brief, text(result));
    }

    @Override
    public void add(PowercutResult result) {
        summary.add(result);
    }

    @Override
    public long seeds() {
        return summary.seeds();
    }

    @Override
    public long failed() {
        return summary.failed();
    }

    @Override
    public String examples(String subject) {
        PowercutResult lowest = summary.lowest();
        if (lowest != null && seeds() == 1) {
            return text(lowest);
        }
        return text(summary.causes());
    }

    @Override
    public String newFindings(String subject) {
        return text(summary.causes().stream()
                .filter(cause -> !cause.example().accepted())
                .toList());
    }

    @Override
    public String verdictAlone() {
        PowercutResult lowest = summary.lowest();
        List<String> lines = lowest != null && seeds() == 1 ? PowercutText.of(lowest) : List.of();
        return lines.isEmpty() ? verdict() : lines.get(lines.size() - 1) + "\n";
    }

    private static String text(Collection<PowercutSummary.Cause> causes) {
        List<String> lines = new ArrayList<>();
        for (PowercutSummary.Cause cause : causes) {
            lines.addAll(PowercutText.of(cause.example(), cause.statesJudged()));
            lines.addAll(List.of("  found in seed(s) " + cause.seeds(), ""));
        }
        return joined(lines);
    }

    @Override
    public String remarks() {
        return "";
    }

    @Override
    public String verdict() {
        PowercutResult lowest = summary.lowest();
        return seeds() == 1 || lowest == null
                ? ""
                : PowercutText.summary(lowest.engine(), seeds(), failed(), summary.states())
                        + (summary.cutShort().isEmpty() ? "" : "; " + summary.cutShort()) + "\n";
    }

    @Override
    public Findings findings(String subject) {
        return PowercutFindings.of(summary);
    }

    private static String joined(List<String> lines) {
        return lines.isEmpty() ? "" : String.join("\n", lines) + "\n";
    }
}
