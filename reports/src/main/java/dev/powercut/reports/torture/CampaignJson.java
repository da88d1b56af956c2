package dev.powercut.reports.torture;

import dev.powercut.oracle.kv.Refusal;
import dev.powercut.oracle.torture.Round;
import dev.powercut.reports.json.JsonFields;
import dev.powercut.reports.json.RecordJson;

/** A campaign's lines. Each round's holds all that a merge of shards needs. */
public final class CampaignJson {
    public static final String ROUND = "round";

    private CampaignJson() {}

    static JsonFields of(Round round) {
        JsonFields line = JsonFields.ofType(ROUND)
                .put("round", round.number())
                .put("ok", round.failure() == null)
                .put("outcome", round.outcome())
                .put("detail", round.detail())
                .put("millis", round.millis());
        RecordJson.addTo(line, round.setup()).put("refused", round.refusals());
        TortureJson.add(round.verification(), line);
        return round.failure() == null ? line : RecordJson.addTo(line, round.failure());
    }

    static Round read(JsonFields line) {
        if (line.flag("ok") == line.has("reason")) {
            throw new IllegalArgumentException("\"ok\" contradicts \"reason\"");
        }
        return new Round(
                RecordJson.read(line, Round.Setup.class),
                line.number("round"),
                line.number("millis"),
                line.text("outcome"),
                line.text("detail"),
                line.objects("refused").stream()
                        .map(each -> RecordJson.read(each, Refusal.class))
                        .toList(),
                TortureJson.read(line),
                line.flag("ok") ? null : RecordJson.read(line, Round.Failure.class));
    }
}
