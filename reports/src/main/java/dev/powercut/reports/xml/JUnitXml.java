package dev.powercut.reports.xml;

import dev.powercut.reports.Texts;
import dev.powercut.reports.xml.TestCase.Outcome;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Collects a run's test cases for a report. JUnit's writer holds a whole report in memory, and so do CI servers, so
 * past a limit for each outcome, cases are only counted.
 */
public final class JUnitXml {
    static final int MOST_PASSES = 10_000;
    static final int MOST_PROBLEMS = 1000;
    static final int LONGEST_SUMMARY = 1000;
    static final int LONGEST_DETAILS = 16_000;

    private record Overflow(String suite, Outcome outcome) {}

    private final List<TestCase> listed = new ArrayList<>();
    private final long[] added = new long[Outcome.values().length];
    private final Map<Overflow, Long> counted = new LinkedHashMap<>();

    @SuppressWarnings("EnumOrdinal")
    public void add(TestCase test) {
        Outcome outcome = test.outcome();
        if (++added[outcome.ordinal()] > (outcome == Outcome.PASSED ? MOST_PASSES : MOST_PROBLEMS)) {
            counted.merge(new Overflow(test.suite(), outcome), 1L, Long::sum);
        } else {
            String summary = Texts.visible(Texts.shortened(test.summary(), LONGEST_SUMMARY));
            String details = Texts.visible(Texts.shortened(test.details(), LONGEST_DETAILS));
            listed.add(new TestCase(test.suite(), test.name(), outcome, summary, details));
        }
    }

    /** Writes the whole report, and leaves {@code out} open. No class of JUnit's is loaded before this. */
    public static void write(List<TestCase> cases, OutputStream out) throws IOException {
        Playback.write(cases, out);
    }

    /** {@code naming} gives the class name that a CI server shows for a suite. */
    public List<TestCase> cases(UnaryOperator<String> naming) {
        List<TestCase> all = new ArrayList<>(listed);
        counted.forEach((overflow, count) -> {
            String label = overflow.outcome().name().toLowerCase(Locale.ROOT);
            String text = count + " more seed(s) of this outcome than the report lists; --json has each of them";
            all.add(new TestCase(overflow.suite(), "other seeds: " + label, overflow.outcome(), text, text));
        });
        return all.stream()
                .map(test -> new TestCase(
                        naming.apply(test.suite()), test.name(), test.outcome(), test.summary(), test.details()))
                .toList();
    }
}
