package dev.powercut.reports.torture;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.torture.Round;
import dev.powercut.oracle.torture.Verification;
import dev.powercut.reports.Texts;
import java.util.ArrayList;
import java.util.List;

/** A campaign's rounds, for people. */
public final class CampaignText {
    /** A failed round shows this many findings; the command that it prints shows them all. */
    private static final int FINDINGS_PER_ROUND = 10;

    private CampaignText() {}

    public static String of(Round.Fault fault) {
        return switch (fault) {
            case KILL -> "kill -9";
            case BITFLIP -> "a flipped byte";
            case DM_FLAKEY -> "dm-flakey";
            case SHUTDOWN_IOCTL -> "the shutdown ioctl";
            case LYING_DISK -> "a lying disk";
        };
    }

    public static String progress(Round round) {
        Verification verification = round.verification();
        return "round " + round.number() + ": " + Texts.plain(round.detail()) + ": " + round.outcome() + "; "
                + verification.coverage().keys() + " keys checked"
                + (verification.passed() ? "" : ", " + TortureText.verdicts(verification));
    }

    /** The first findings of a failed round, and why it failed. */
    static List<String> findings(Round round) {
        List<Finding> findings = round.verification().findings();
        List<String> lines = new ArrayList<>(findings.stream()
                .limit(FINDINGS_PER_ROUND)
                .map(TortureText::line)
                .toList());
        if (findings.size() > FINDINGS_PER_ROUND) {
            lines.add("and " + (findings.size() - FINDINGS_PER_ROUND) + " more findings");
        }
        String reason = requireNonNull(round.failure()).reason();
        lines.add(Texts.plain(reason.lines().findFirst().orElse(""))
                + TortureText.naming(round.setup().engine())
                + TortureText.laterLines(reason));
        return lines;
    }

    static String failure(Round round) {
        Round.Failure failure = requireNonNull(round.failure());
        List<String> lines = findings(round);
        lines.add("kept in " + failure.kept());
        failure.commands().forEach(command -> lines.add("  " + command));
        return String.join("\n", lines) + "\nFAIL at round " + round.number() + "\n";
    }
}
