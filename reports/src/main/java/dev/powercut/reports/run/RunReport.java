package dev.powercut.reports.run;

import dev.powercut.reports.html.HtmlPage;
import dev.powercut.reports.xml.JUnitXml;
import dev.powercut.reports.xml.TestCase;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A run's summary as text, XML and HTML. A live run and a merge of its shards both get theirs here, so they agree. */
public final class RunReport<R> {
    private final Results<R> results;
    private final @Nullable JUnitXml xml;

    public RunReport(Results<R> results, boolean withXml) {
        this.results = results;
        this.xml = withXml ? new JUnitXml() : null;
    }

    public Results<R> results() {
        return results;
    }

    public void add(R result) {
        results.add(result);
        if (xml != null) {
            xml.add(results.testCase(result));
        }
    }

    /** The last lines. They say that there are gaps, and leave it to the caller to name them. */
    public String text(Conclusion conclusion, boolean quiet) {
        StringBuilder text = new StringBuilder();
        for (EarlyEnd end : conclusion.earlyEnds()) {
            text.append(end.note()).append('\n');
        }
        text.append(quiet ? "" : results.remarks());
        String verdict = quiet ? results.verdictAlone() : results.verdict();
        if (conclusion.identity() != null && results.seeds() > 0) {
            text.append(results.tested(conclusion.identity()));
        }
        if (conclusion.gaps().isEmpty()) {
            return text + verdict;
        }
        return text + (results.failed() > 0 ? verdict : "") + "INCOMPLETE: "
                + (results.seeds() - results.failed()) + " seed(s) ok and " + results.failed()
                + " failed, which is not the whole run\n";
    }

    /** For the XML. Call it once. */
    public List<TestCase> cases(Conclusion conclusion) {
        if (xml == null) {
            throw new IllegalStateException("no test cases were collected");
        }
        List<String> gaps = conclusion.gaps();
        if (!gaps.isEmpty()) {
            xml.add(new TestCase("run", "is whole", TestCase.Outcome.ERROR, gaps.get(0), String.join("\n", gaps)));
        }
        RunIdentity run = conclusion.identity();
        return xml.cases(suite -> run == null ? suite : run.className(suite));
    }

    /** For the page. {@code launcher} starts its command. */
    public HtmlPage.Section section(Conclusion conclusion, String launcher) {
        RunIdentity run = conclusion.identity();
        List<String> notes = new ArrayList<>();
        conclusion.earlyEnds().forEach(end -> notes.add(end.note()));
        HtmlPage.Header header = new HtmlPage.Header(
                run == null ? "Run" : run.title(),
                run == null ? "" : launcher + " " + run.arguments(),
                results.seeds(),
                results.failed(),
                notes,
                conclusion.gaps());
        return new HtmlPage.Section("", header, results.findings(conclusion.subject()));
    }
}
