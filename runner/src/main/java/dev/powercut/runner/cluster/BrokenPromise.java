package dev.powercut.runner.cluster;

import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Operation;
import org.jspecify.annotations.Nullable;

/** Ends the life of a cluster with a finding. The message's first line says what is wrong, and a node's last words may follow. */
final class BrokenPromise extends Exception {
    private static final long serialVersionUID = 1L;

    final transient Finding finding;

    /** Which of the ways to that verdict it is, for the cause's id. */
    final String symptom;

    /** The node that has ended by itself, if that is what is wrong. */
    final transient @Nullable ClusterNode ended;

    final long time = System.nanoTime();

    private BrokenPromise(Finding finding, String symptom, @Nullable ClusterNode ended, String message) {
        super(message);
        this.finding = finding;
        this.symptom = symptom;
        this.ended = ended;
    }

    static BrokenPromise damaged(String symptom, @Nullable ClusterNode ended, String message) {
        return new BrokenPromise(Finding.failed("", message), symptom, ended, message);
    }

    /** Whether the cluster runs, but gives no answer or only errors. */
    boolean isRefusal() {
        return symptom.equals("no-read") || symptom.equals("no-write");
    }

    /** For an answer through that node, or with 0 from the cluster. */
    static BrokenPromise of(Finding finding, int node) {
        String through = node == 0 ? "" : " through node " + node;
        if (finding.verdict() == Verdict.DAMAGED) {
            return new BrokenPromise(
                    finding, "no-read", null, "reads" + through + " keep failing: " + finding.actual());
        }
        String key = "key " + RawNames.quote(Operation.shortened(String.valueOf(finding.key())));
        return new BrokenPromise(
                finding,
                "",
                null,
                finding.verdict() == Verdict.DIVERGED
                        ? key + " is " + finding.actual() + through + ", but " + finding.expected() + " through another"
                        : key + through + " should be " + finding.expected() + ", but is " + finding.actual());
    }
}
