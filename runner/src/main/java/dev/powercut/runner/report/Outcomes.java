package dev.powercut.runner.report;

import static java.util.stream.Collectors.joining;

import dev.powercut.reports.Texts;
import dev.powercut.reports.html.HtmlPage;
import dev.powercut.reports.run.RunOutcome;
import dev.powercut.reports.xml.JUnitXml;
import dev.powercut.reports.xml.TestCase;
import dev.powercut.runner.cli.ExitStatus;
import dev.powercut.runner.cli.ShellCommand;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that a call ran or merged, as one verdict and one set of reports.
 *
 * @param list null for a run by itself
 * @param gaps why the runs are not all that was asked for, besides the gaps in each
 */
record Outcomes(@Nullable RunList list, List<RunOutcome> runs, List<String> gaps) {

    static Outcomes of(RunOutcome run) {
        return new Outcomes(null, List.of(run), List.of());
    }

    static String heading(String name) {
        return name.isEmpty() ? "" : "[" + name + "]\n";
    }

    /** No verdict outranks a failure. */
    int status() {
        if (!gaps.isEmpty() || runs.stream().anyMatch(RunOutcome::hasGaps)) {
            return ExitStatus.CANNOT_RUN;
        }
        return runs.stream().anyMatch(RunOutcome::hasFailed) ? ExitStatus.FAILED : ExitStatus.PASSED;
    }

    /** The last line after several runs. A run by itself has its own. */
    String verdict() {
        if (list == null) {
            return "";
        } else if (runs.isEmpty() && gaps.isEmpty()) {
            return "Nothing was tested: the other shards have all the seeds\n";
        }
        String all = Texts.count(runs.size(), "run");
        if (status() == ExitStatus.PASSED) {
            return "PASS: " + all + " (" + names(run -> true) + ")\n";
        }

        return (status() == ExitStatus.FAILED ? "FAIL: " : "INCOMPLETE: ")
                + runs.stream().filter(RunOutcome::hasFailed).count() + " of " + all + " failed"
                + (runs.stream().anyMatch(RunOutcome::hasFailed) ? " (" + names(RunOutcome::hasFailed) + ")" : "")
                + (runs.stream().anyMatch(RunOutcome::hasGaps) ? "; no verdict on " + names(RunOutcome::hasGaps) : "")
                + "\n";
    }

    private String names(Predicate<RunOutcome> which) {
        return runs.stream().filter(which).map(RunOutcome::name).collect(joining(", "));
    }

    void writeXml(OutputStream out) throws IOException {
        List<TestCase> cases = new ArrayList<>();
        runs.forEach(run -> cases.addAll(run.testCases()));
        cases.addAll(TestCase.ofGaps(gaps));
        JUnitXml.write(cases, out);
    }

    void writeHtml(OutputStream out) throws IOException {
        List<HtmlPage.Section> sections = new ArrayList<>();
        List<String> verdicts = new ArrayList<>();
        List<String> allGaps = new ArrayList<>(gaps);
        for (RunOutcome run : runs) {
            HtmlPage.Section section = run.section(ShellCommand.name());
            sections.add(section);
            verdicts.add(run.name() + ": " + section.header().verdict() + ".");
            run.gaps().forEach(gap -> allGaps.add(run.name() + ": " + gap));
        }
        if (list != null) {
            HtmlPage.Header overview = new HtmlPage.Header(
                    Texts.count(runs.size(), "run"),
                    ShellCommand.name() + " " + list.arguments(),
                    runs.stream().mapToLong(run -> run.results().seeds()).sum(),
                    runs.stream().mapToLong(run -> run.results().failed()).sum(),
                    verdicts,
                    allGaps);
            sections.add(0, new HtmlPage.Section("", overview, null));
        }
        HtmlPage.write(sections, out);
    }
}
