package dev.powercut.reports.torture;

import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.torture.FillResult;
import dev.powercut.oracle.torture.PostMortem;
import dev.powercut.oracle.torture.Stage;
import dev.powercut.oracle.torture.Verification;
import dev.powercut.reports.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** The results of fill, verify, corrupt and inspect, for people. */
public final class TortureText {
    private TortureText() {}

    public static List<String> filled(String engine, long seed, int operations, FillResult fill) {
        List<String> lines = notes(fill.notes());
        String settled = fill.settled() == 0 ? "" : "; " + fill.settled() + " in doubt from earlier fills settled";
        lines.add("OK: " + operations + " operations acknowledged, seed " + seed + settled + naming(engine));
        return lines;
    }

    public static List<String> verified(String engine, Verification verification) {
        Verification.Coverage coverage = verification.coverage();
        List<String> lines = notes(verification.notes());
        for (Finding finding : verification.findings()) {
            lines.add(line(finding));
        }
        String counts = coverage.keys() + " keys checked";
        if (coverage.opened()) {
            counts += " against " + coverage.operations() + " operations of " + coverage.fills() + " fill(s), "
                    + coverage.inDoubt() + " in doubt" + (coverage.scrubbed() ? "; files scrubbed" : "");
        }
        Promise promise = coverage.usage().promise();
        counts += promise == Promise.DURABLE ? "" : "; promise " + promise;
        lines.add(
                (verification.passed() ? "OK: " : "FAIL: ") + verdicts(verification) + "; " + counts + naming(engine));
        return lines;
    }

    public static String hang(Duration timeout, Stage stage) {
        return "the engine gave no answer for " + timeout.toSeconds() + " s, in stage " + stage.label();
    }

    public static String flipped(String file, long offset, int before) {
        return format("flipped %s at offset %d: 0x%02x is now 0x%02x", file, offset, before, before ^ 0xFF);
    }

    public static List<String> inspected(PostMortem postMortem) {
        List<String> lines = notes(postMortem.notes());
        lines.add(format("%-20s %10s  %s", "File", "Bytes", "State"));
        for (PostMortem.FileRow file : postMortem.files()) {
            lines.add(format("%-20s %10d  %s", Texts.plain(file.name()), file.bytes(), file.state()));
        }
        lines.addAll(List.of("", "The next open will:"));
        for (int i = 0; i < postMortem.recovery().size(); i++) {
            lines.add(format("%3d. %s", i + 1, postMortem.recovery().get(i)));
        }
        lines.add("");
        String row = "%-12s %-8s %-6s %-22s %s";
        lines.add(
                postMortem.keys().isEmpty()
                        ? "No affected key to list."
                        : format(row, "Key", "Reads", "Legal", "From", "Why it is affected"));
        for (PostMortem.KeyRow key : postMortem.keys()) {
            lines.add(format(row, key.key(), key.reads(), key.legal() ? "yes" : "NO", key.place(), key.why()));
        }
        return lines;
    }

    static String line(Finding finding) {
        String key = finding.key();
        String actual = finding.actual().lines().findFirst().orElse("");
        return Texts.plain(finding.verdict().label() + ":"
                        + (key == null ? "" : " key " + Operation.shortened(key) + ",")
                        + " expected: " + finding.expected() + "; actual: " + actual
                        + (finding.file() == null ? "" : "; in " + finding.file() + " at offset " + finding.offset())
                        + "; broken promise: " + finding.broken().label())
                + laterLines(finding.actual());
    }

    /** Such as a server's last output. They are marked, so that none passes for a line of ours. */
    static String laterLines(String text) {
        return text.lines().skip(1).map(line -> "\n  | " + Texts.plain(line)).collect(joining());
    }

    static String verdicts(Verification verification) {
        StringJoiner counts = new StringJoiner(", ");
        for (Verdict verdict : Verdict.OF_ONE_NODE) {
            counts.add(verification.count(verdict) + " " + verdict.label());
        }
        return counts.toString();
    }

    static String naming(String engine) {
        return "; engine " + Texts.plain(engine);
    }

    private static List<String> notes(List<String> notes) {
        List<String> lines = new ArrayList<>();
        for (String note : notes) {
            lines.add("note: " + Texts.plain(note));
        }
        return lines;
    }

    static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
