package dev.powercut.reports.run;

import dev.powercut.reports.html.Findings;
import dev.powercut.reports.json.JsonFields;
import dev.powercut.reports.xml.TestCase;
import org.jspecify.annotations.Nullable;

/**
 * The results of a run so far, whether they come from workers or from files.
 *
 * @param <R> the result of one seed
 */
public interface Results<R> {
    JsonFields json(R result);

    /** Throws {@link IllegalArgumentException} for a line that is no such result. */
    R read(JsonFields line);

    long seedOf(R result);

    boolean passed(R result);

    TestCase testCase(R result);

    void add(R result);

    long seeds();

    long failed();

    /** One failure of each cause as text, for a reader who did not see the seeds go by. */
    String examples(String subject);

    /** As {@link #examples}, with nothing but the causes that fail the run. */
    default String newFindings(String subject) {
        return examples(subject);
    }

    /** The verdict for a reader who saw only {@link #newFindings}. */
    default String verdictAlone() {
        return verdict();
    }

    /** Lines that go before the verdict, and hold even if there is none. */
    String remarks();

    /** The last lines of a run. */
    String verdict();

    /** Why these seeds are no pass although none has failed; null if they have a verdict. */
    default @Nullable String noVerdict() {
        return null;
    }

    /** A line that names what was tested, unless {@link #verdict} does. */
    default String tested(RunIdentity run) {
        return "";
    }

    /** A last JSON line of the type {@code summary}, for a shard that ran to its end. A merge skips it. */
    default @Nullable JsonFields summaryJson() {
        return null;
    }

    Findings findings(String subject);
}
