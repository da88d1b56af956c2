package dev.powercut.reports.run;

import dev.powercut.reports.html.HtmlPage;
import dev.powercut.reports.xml.JUnitXml;
import dev.powercut.reports.xml.TestCase;
import java.io.IOException;
import java.io.OutputStream;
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
    public String text(Conclusion conclusion) {
        StringBuilder text = new StringBuilder();
        for (EarlyEnd end : conclusion.earlyEnds()) {
            text.append(end.note()).append('\n');
        }
        text.append(results.remarks());
        if (conclusion.identity() != null && results.seeds() > 0) {
            text.append(results.tested(conclusion.identity()));
        }
        if (conclusion.gaps().isEmpty()) {
            return text + results.verdict();
        }
        return text + (results.failed() > 0 ? results.verdict() : "") + "INCOMPLETE: "
                + (results.seeds() - results.failed()) + " seed(s) ok and " + results.failed()
                + " failed, which is not the whole run\n";
    }

    public void writeXml(Conclusion conclusion, OutputStream out) throws IOException {
        if (xml == null) {
            throw new IllegalStateException("no test cases were collected");
        }
        List<String> gaps = conclusion.gaps();
        if (!gaps.isEmpty()) {
            xml.add(new TestCase("run", "is whole", TestCase.Outcome.ERROR, gaps.get(0), String.join("\n", gaps)));
        }
        RunIdentity run = conclusion.identity();
        JUnitXml.write(xml.cases(suite -> run == null ? suite : run.className(suite)), out);
    }

    public void writeHtml(Conclusion conclusion, OutputStream out) throws IOException {
        RunIdentity run = conclusion.identity();
        List<String> notes = new ArrayList<>();
        conclusion.earlyEnds().forEach(end -> notes.add(end.note()));
        HtmlPage.Header header = new HtmlPage.Header(
                run == null ? "Run" : run.title(),
                run == null ? "" : "java -jar runner.jar " + run.arguments(),
                results.seeds(),
                results.failed(),
                notes,
                conclusion.gaps());
        HtmlPage.write(header, results.findings(conclusion.subject()), out);
    }
}
