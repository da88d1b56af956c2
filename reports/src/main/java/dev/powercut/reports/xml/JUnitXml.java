package dev.powercut.reports.xml;

import dev.powercut.reports.xml.TestCase.Outcome;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Collects a run's test cases for a report. JUnit's writer holds a whole report in memory, and so do CI servers, so
 * past a limit for each outcome, cases are only counted.
 */
public final class JUnitXml {
    static final int MOST_PASSES = 10_000;
    static final int MOST_PROBLEMS = 1000;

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
            listed.add(test.fitToShow());
        }
    }

    /** Writes the whole report, and leaves {@code out} open. No class of JUnit's is loaded before this. */
    public static void write(List<TestCase> cases, OutputStream out) throws IOException {
        Playback.write(cases, out);
    }

    public List<TestCase> cases() {
        List<TestCase> all = new ArrayList<>(listed);
        counted.forEach((overflow, count) -> {
            String label = overflow.outcome().label();
            String text = count + " more seed(s) of this outcome than the report lists; --json has each of them";
            all.add(new TestCase(overflow.suite(), "other seeds: " + label, overflow.outcome(), text, text));
        });
        return all;
    }
}
