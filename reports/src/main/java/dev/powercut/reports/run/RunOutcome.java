package dev.powercut.reports.run;

import dev.powercut.reports.Texts;
import dev.powercut.reports.html.HtmlPage;
import dev.powercut.reports.xml.TestCase;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run that has ended, as text, XML and HTML. A live run and a merge of its shards both end as one, so they agree.
 *
 * @param name that of its table in {@code powercut.toml}; empty for a run by itself
 * @param identity null if no line told it
 * @param gaps why the seeds are not the whole run; with any, nothing passes
 */
public record RunOutcome(
        String name, Results<?> results, @Nullable RunIdentity identity, List<EarlyEnd> earlyEnds, List<String> gaps) {

    public boolean hasFailed() {
        return results.failed() > 0;
    }

    public boolean hasGaps() {
        return !gaps.isEmpty();
    }

    /** For a reader who did not see the seeds go by. */
    public String findings(boolean quiet) {
        return Texts.visible(quiet ? results.newFindings(subject()) : results.examples(subject()));
    }

    /** The last lines. They say that there are gaps, and leave it to the caller to name them. */
    public String text(boolean quiet) {
        StringBuilder text = new StringBuilder();
        earlyEnds.forEach(end -> text.append(end.note()).append('\n'));
        text.append(quiet ? "" : results.remarks());
        String verdict = quiet ? results.verdictAlone() : results.verdict();
        if (identity != null && results.seeds() > 0) {
            text.append(results.tested(identity));
        }
        if (gaps.isEmpty()) {
            return text + verdict;
        }
        return text + (hasFailed() ? verdict : "") + "INCOMPLETE: " + (results.seeds() - results.failed())
                + " seed(s) ok and " + results.failed() + " failed, which is not the whole run\n";
    }

    /** A CI server merges tests of one name, so each class name starts with the run's. */
    public List<TestCase> testCases() {
        return Stream.concat(results.testCases().stream(), TestCase.ofGaps(gaps).stream())
                .map(test -> test.in((name.isEmpty() ? "" : name + ": ")
                        + (identity == null ? test.suite() : identity.className(test.suite()))))
                .toList();
    }

    /** For the page. {@code launcher} starts its command. */
    public HtmlPage.Section section(String launcher) {
        HtmlPage.Header header = new HtmlPage.Header(
                identity == null ? "Run" : identity.title(),
                identity == null ? "" : launcher + " " + identity.arguments(),
                results.seeds(),
                results.failed(),
                earlyEnds.stream().map(EarlyEnd::note).toList(),
                gaps);
        return new HtmlPage.Section(name, header, results.findings(subject()));
    }

    private String subject() {
        return identity == null ? "" : identity.subject();
    }
}
