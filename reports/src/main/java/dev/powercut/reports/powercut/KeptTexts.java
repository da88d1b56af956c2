package dev.powercut.reports.powercut;

import dev.powercut.oracle.crash.FailingCrash;
import dev.powercut.oracle.crash.Subject;
import dev.powercut.oracle.crash.Violation;
import dev.powercut.reports.Texts;
import java.util.ArrayList;
import java.util.List;

/** The texts of a kept finding, which make it a bug report that stands alone. */
public record KeptTexts(PowercutFinding finding, List<String> readme, List<String> recording) {
    private static final int MOST_OPERATIONS = 40;

    /** For a finding that is kept in {@code directory}, which the command {@code reopen} opens. */
    public static <S extends Subject, V extends Violation> KeptTexts of(
            CauseText<S, V> text, PowercutFinding unkept, String directory, String reopen) {
        PowercutFinding finding = unkept.keptIn(directory, reopen);
        FailingCrash<S, V> example = text.cause().example();
        Narrator<S, V> narrator = text.narrator();
        List<String> readme = new ArrayList<>(List.of("# A crash "
                + switch (finding.verdict()) {
                    case LOST -> "loses data";
                    case CORRUPT -> "corrupts data";
                    case DAMAGED, DIVERGED -> "leaves damage";
                }));
        section(readme, "Expected and actual", List.of(finding.summary()));
        List<String> story = new ArrayList<>(finding.explanation());
        story.addAll(List.of(finding.where().describe(), PowercutText.causeLine(finding)));
        section(readme, "What happened", story);
        List<String> operations = narrator.operations(example);
        int left = Math.max(0, operations.size() - MOST_OPERATIONS);
        section(
                readme,
                left == 0 ? "The operations" : "The last operations, after " + left + " others",
                operations.subList(left, operations.size()));
        section(
                readme,
                "Its last output",
                narrator.output(example.violation()).lines().toList());
        readme.addAll(List.of(
                "",
                "## To see it",
                "",
                "`data` is the directory as the crash left it, and `recording.txt` lists the calls that led there.",
                "Work on a copy, since a recovery changes it."));
        section(readme, "Without Powercut", narrator.byHand(example).lines().toList());
        section(readme, "With Powercut: this state, and the whole run", List.of(reopen, finding.reproduce()));
        return new KeptTexts(finding, readme, PowercutText.timeline(text.timeline(true)));
    }

    /** Indented, so that a subject's own words stay text. */
    private static void section(List<String> readme, String title, List<String> lines) {
        readme.addAll(List.of("", "## " + title, ""));
        (lines.isEmpty() ? List.of("(none)") : lines)
                .forEach(line -> Texts.visible(line).lines().forEach(part -> readme.add("    " + part)));
    }
}
