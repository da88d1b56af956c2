package dev.powercut.reports.xml;

import dev.powercut.oracle.Labelled;
import dev.powercut.reports.Texts;
import java.util.List;

/**
 * One line of a CI server's test list. Its texts are raw: the writer makes them safe.
 *
 * @param suite the configuration, which a CI server shows as the class name
 * @param summary what went wrong, in one line
 * @param details the story, and the commands that repeat it
 */
public record TestCase(String suite, String name, Outcome outcome, String summary, String details) {
    static final int LONGEST_SUMMARY = 1000;
    static final int LONGEST_DETAILS = 16_000;

    /** From best to worst. */
    public enum Outcome implements Labelled {
        PASSED,
        FAILED,
        /** There is no verdict. */
        ERROR
    }

    public static TestCase passed(String suite, String name) {
        return new TestCase(suite, name, Outcome.PASSED, "", "");
    }

    /** The error that stands for what a run lacks, if it lacks anything. */
    public static List<TestCase> ofGaps(List<String> gaps) {
        return gaps.isEmpty()
                ? List.of()
                : List.of(new TestCase("run", "is whole", Outcome.ERROR, gaps.get(0), String.join("\n", gaps))
                        .fitToShow());
    }

    public TestCase in(String otherSuite) {
        return new TestCase(otherSuite, name, outcome, summary, details);
    }

    TestCase fitToShow() {
        return new TestCase(
                suite,
                name,
                outcome,
                Texts.visible(Texts.shortened(summary, LONGEST_SUMMARY)),
                Texts.visible(Texts.shortened(details, LONGEST_DETAILS)));
    }
}
