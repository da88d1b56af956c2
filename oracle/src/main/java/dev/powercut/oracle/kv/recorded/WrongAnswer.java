package dev.powercut.oracle.kv.recorded;

import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.crash.Violation;
import dev.powercut.oracle.kv.Finding;

/**
 * An engine's violation.
 *
 * @param lifeStart for one that was seen during the recording, where that life of the engine began; otherwise -1
 * @param output the last lines that the engine printed, if they are known
 */
public record WrongAnswer(
        Finding finding,
        int point,
        boolean afterFollowUp,
        boolean isHang,
        boolean isInFirstOpen,
        int lifeStart,
        String output)
        implements Violation {
    public static WrongAnswer seenLive(Finding finding, int point, int lifeStart) {
        return new WrongAnswer(finding, point, false, false, false, lifeStart, "");
    }

    @Override
    public Verdict verdict() {
        return finding.verdict();
    }

    @Override
    public Guarantee broken() {
        return finding.broken();
    }
}
