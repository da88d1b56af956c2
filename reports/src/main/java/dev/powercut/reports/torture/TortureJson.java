package dev.powercut.reports.torture;

import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.torture.FillResult;
import dev.powercut.oracle.torture.PostMortem;
import dev.powercut.oracle.torture.Verification;
import dev.powercut.reports.json.JsonFields;
import dev.powercut.reports.json.RecordJson;

/** The results of fill, verify, corrupt and inspect as JSON. docs/reports.md lists the fields. */
public final class TortureJson {
    private TortureJson() {}

    public static JsonFields filled(String engine, long seed, int operations, FillResult fill) {
        return JsonFields.ofType("fill")
                .put("engine", engine)
                .put("seed", seed)
                .put("operations", operations)
                .put("settled", fill.settled())
                .put("notes", fill.notes());
    }

    public static JsonFields verified(String engine, Verification verification) {
        return add(
                verification,
                JsonFields.ofType("verify").put("ok", verification.passed()).put("engine", engine));
    }

    public static JsonFields flipped(String file, long offset, int before) {
        return JsonFields.ofType("corrupt")
                .put("file", file)
                .put("offset", offset)
                .put("before", before)
                .put("after", before ^ 0xFF);
    }

    public static JsonFields inspected(PostMortem postMortem) {
        return RecordJson.addTo(JsonFields.ofType("inspect"), postMortem);
    }

    static JsonFields add(Verification verification, JsonFields line) {
        return RecordJson.addTo(line, verification.coverage())
                .put(
                        "findings",
                        verification.findings(),
                        finding -> new JsonFields()
                                .put("verdict", finding.verdict())
                                .putOrNull("key", finding.key())
                                .put("expected", finding.expected())
                                .put("actual", finding.actual())
                                .put("file", finding.file())
                                .put("offset", finding.file() == null ? null : finding.offset())
                                .put("broken", finding.broken()))
                .put("notes", verification.notes());
    }

    static Verification read(JsonFields line) {
        return new Verification(
                RecordJson.read(line, Verification.Coverage.class),
                line.objects("findings").stream().map(TortureJson::finding).toList(),
                line.texts("notes"));
    }

    private static Finding finding(JsonFields json) {
        return new Finding(
                json.constant("verdict", Verdict.class),
                json.constant("broken", Guarantee.class),
                json.has("key") ? json.text("key") : null,
                json.text("expected"),
                json.text("actual"),
                json.has("file") ? json.text("file") : null,
                json.has("file") ? json.number("offset") : 0,
                null,
                null);
    }
}
