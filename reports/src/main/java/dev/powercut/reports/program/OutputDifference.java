package dev.powercut.reports.program;

import static dev.powercut.reports.Texts.count;

import dev.powercut.oracle.image.RawNames;
import dev.powercut.reports.Texts;
import java.util.ArrayList;
import java.util.List;

/** The lines in which two outputs differ: all that lie between their common start and their common end. */
record OutputDifference(int firstLine, List<String> missing, List<String> extra) {
    private static final int MOST_LINES = 5;
    private static final int LONGEST_LINE = 160;

    /** Both are bytes held one to a char. */
    static OutputDifference between(String expected, String actual) {
        List<String> one = lines(expected);
        List<String> other = lines(actual);
        int shorter = Math.min(one.size(), other.size());
        int start = 0;
        while (start < shorter && one.get(start).equals(other.get(start))) {
            start++;
        }
        int end = 0;
        while (start + end < shorter && one.get(one.size() - 1 - end).equals(other.get(other.size() - 1 - end))) {
            end++;
        }
        return new OutputDifference(
                start + 1, one.subList(start, one.size() - end), other.subList(start, other.size() - end));
    }

    /** Each with its line break, if it has one. */
    private static List<String> lines(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split("(?<=\n)"));
    }

    int size() {
        return missing.size() + extra.size();
    }

    List<String> shown() {
        List<String> lines = new ArrayList<>(firstLine == 1 ? List.of() : List.of("from line " + firstLine + ":"));
        add(lines, "- ", missing);
        add(lines, "+ ", extra);
        return lines;
    }

    private static void add(List<String> lines, String sign, List<String> differing) {
        for (String line : differing.subList(0, Math.min(MOST_LINES, differing.size()))) {
            String text = RawNames.text(line.endsWith("\n") ? line.substring(0, line.length() - 1) : line)
                    .replace("\r", "\\r");
            lines.add(sign + Texts.shortened(text, LONGEST_LINE) + (line.endsWith("\n") ? "" : " (no line break)"));
        }
        if (differing.size() > MOST_LINES) {
            lines.add(sign + "and " + count(differing.size() - MOST_LINES, "more line"));
        }
    }
}
