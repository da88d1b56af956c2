package dev.powercut.reports.run;

import dev.powercut.reports.html.Findings;
import dev.powercut.reports.json.JsonFields;
import dev.powercut.reports.xml.JUnitXml;
import dev.powercut.reports.xml.TestCase;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Adds up the seeds of a run, whether they come from workers or from files. Their order makes no difference, and the
 * memory does not grow with their number.
 *
 * @param <R> the result of one seed
 */
public abstract class Results<R> {
    private long seeds;
    private long failed;
    private @Nullable JUnitXml testCases;

    public abstract JsonFields json(R result);

    /** Throws {@link IllegalArgumentException} for a line that is no such result. */
    public abstract R read(JsonFields line);

    public abstract long seedOf(R result);

    public abstract boolean passed(R result);

    public abstract TestCase testCase(R result);

    /** Adds what only this kind of run counts. */
    protected abstract void tally(R result);

    /** One failure of each cause as text, for a reader who did not see the seeds go by. */
    public abstract String examples(String subject);

    /** The last lines of a run. */
    public abstract String verdict();

    /** The body of the page. */
    protected abstract Findings findings(String subject);

    /** As {@link #examples}, with nothing but the causes that fail the run. */
    protected String newFindings(String subject) {
        return examples(subject);
    }

    /** The verdict for a reader who saw only {@link #newFindings}. */
    protected String verdictAlone() {
        return verdict();
    }

    /** Lines that go before the verdict, and hold even if there is none. */
    public String remarks() {
        return "";
    }

    /** Why these seeds are no pass although none has failed; null if they have a verdict. */
    public @Nullable String noVerdict() {
        return null;
    }

    /** A line that names what was tested, unless {@link #verdict} does. */
    protected String tested(RunIdentity run) {
        return "";
    }

    /** A last JSON line of the type {@code summary}, for a shard that ran to its end. A merge skips it. */
    public @Nullable JsonFields summaryJson() {
        return null;
    }

    /** For a run whose XML is wanted. Call it before the first seed. */
    public final void collectTestCases() {
        testCases = new JUnitXml();
    }

    public final void add(R result) {
        seeds++;
        failed += passed(result) ? 0 : 1;
        tally(result);
        if (testCases != null) {
            testCases.add(testCase(result));
        }
    }

    public final long seeds() {
        return seeds;
    }

    public final long failed() {
        return failed;
    }

    final List<TestCase> testCases() {
        return testCases == null ? List.of() : testCases.cases();
    }
}
