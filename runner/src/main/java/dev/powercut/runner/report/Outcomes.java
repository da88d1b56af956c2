package dev.powercut.runner.report;

import static java.util.stream.Collectors.joining;

import dev.powercut.reports.Texts;
import dev.powercut.reports.html.HtmlPage;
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

    /** The worst one: no verdict outranks a failure. */
    int status() {
        return gaps.isEmpty()
                ? runs.stream().mapToInt(RunOutcome::status).max().orElse(ExitStatus.PASSED)
                : ExitStatus.CANNOT_RUN;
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
        Predicate<RunOutcome> failed = run -> run.results().failed() > 0;
        Predicate<RunOutcome> incomplete = run -> run.status() == ExitStatus.CANNOT_RUN;
        return (status() == ExitStatus.FAILED ? "FAIL: " : "INCOMPLETE: ")
                + runs.stream().filter(failed).count() + " of " + all + " failed"
                + (runs.stream().anyMatch(failed) ? " (" + names(failed) + ")" : "")
                + (runs.stream().anyMatch(incomplete) ? "; no verdict on " + names(incomplete) : "")
                + "\n";
    }

    private String names(Predicate<RunOutcome> which) {
        return runs.stream().filter(which).map(RunOutcome::name).collect(joining(", "));
    }

    /** A CI server merges tests of one name, so each class name starts with its run's. */
    void writeXml(OutputStream out) throws IOException {
        List<TestCase> cases = new ArrayList<>();
        for (RunOutcome run : runs) {
            for (TestCase test : run.report().cases(run.conclusion())) {
                String suite = list == null ? test.suite() : run.name() + ": " + test.suite();
                cases.add(new TestCase(suite, test.name(), test.outcome(), test.summary(), test.details()));
            }
        }
        if (!gaps.isEmpty()) {
            cases.add(new TestCase("run", "is whole", TestCase.Outcome.ERROR, gaps.get(0), String.join("\n", gaps)));
        }
        JUnitXml.write(cases, out);
    }

    void writeHtml(OutputStream out) throws IOException {
        List<HtmlPage.Section> sections = new ArrayList<>();
        List<String> verdicts = new ArrayList<>();
        List<String> allGaps = new ArrayList<>(gaps);
        for (RunOutcome run : runs) {
            HtmlPage.Section section = run.report().section(run.conclusion(), ShellCommand.name());
            sections.add(list == null ? section : section.named(run.name()));
            verdicts.add(run.name() + ": " + section.header().verdict() + ".");
            run.conclusion().gaps().forEach(gap -> allGaps.add(run.name() + ": " + gap));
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
