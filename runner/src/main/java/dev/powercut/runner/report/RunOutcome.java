package dev.powercut.runner.report;

import dev.powercut.reports.Texts;
import dev.powercut.reports.run.Conclusion;
import dev.powercut.reports.run.Results;
import dev.powercut.reports.run.RunReport;
import dev.powercut.runner.cli.ExitStatus;

/**
 * A run that has ended, live or merged from its shards.
 *
 * @param name that of its table in {@code powercut.toml}; empty for a run by itself
 */
record RunOutcome(String name, RunReport<?> report, Conclusion conclusion) {
    Results<?> results() {
        return report.results();
    }

    int status() {
        if (!conclusion.gaps().isEmpty()) {
            return ExitStatus.CANNOT_RUN;
        }
        return results().failed() == 0 ? ExitStatus.PASSED : ExitStatus.FAILED;
    }

    /** For a reader who did not see the seeds go by. */
    String findings(boolean quiet) {
        String subject = conclusion.subject();
        return Texts.visible(quiet ? results().newFindings(subject) : results().examples(subject));
    }
}
