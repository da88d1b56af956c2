package dev.powercut.runner.cluster;

import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Operation;

/** Ends the life of a cluster with a finding. The message's first line says what is wrong, and a node's last words may follow. */
final class BrokenPromise extends Exception {
    private static final long serialVersionUID = 1L;

    final transient Finding finding;

    /** Which of the ways to that verdict it is, for the cause's id. */
    final String symptom;

    BrokenPromise(Finding finding, String symptom, String message) {
        super(message);
        this.finding = finding;
        this.symptom = symptom;
    }

    static BrokenPromise damaged(String symptom, String message) {
        return new BrokenPromise(Finding.failed("", message), symptom, message);
    }

    /** For an answer through that node, or with 0 from the cluster. */
    static BrokenPromise of(Finding finding, int node) {
        String through = node == 0 ? "" : " through node " + node;
        if (finding.verdict() == Verdict.DAMAGED) {
            return new BrokenPromise(finding, "no-read", "reads" + through + " keep failing: " + finding.actual());
        }
        String key = "key " + RawNames.quote(Operation.shortened(String.valueOf(finding.key())));
        return new BrokenPromise(
                finding,
                "",
                finding.verdict() == Verdict.DIVERGED
                        ? key + " is " + finding.actual() + through + ", but " + finding.expected() + " through another"
                        : key + through + " should be " + finding.expected() + ", but is " + finding.actual());
    }
}
