package dev.powercut.reports.chaos;

import dev.powercut.oracle.chaos.result.Count;
import dev.powercut.oracle.chaos.result.Failure;
import dev.powercut.oracle.chaos.result.SeedResult;
import dev.powercut.oracle.chaos.result.Status;
import dev.powercut.reports.json.JsonFields;
import dev.powercut.reports.json.RecordJson;
import java.util.EnumMap;
import java.util.Map;

/** A seed's result line, both ways. Reading throws {@link IllegalArgumentException} for anything else. */
public final class ChaosJson {
    private ChaosJson() {}

    public static JsonFields of(SeedResult result) {
        JsonFields json = new JsonFields()
                .put("seed", result.seed())
                .put("config", result.config())
                .put("steps", result.steps())
                .put("status", result.status());
        for (Count count : Count.values()) {
            json.put(count.field(), result.count(count));
        }

        return json.put("digest", result.digest())
                .put("world", result.world().isEmpty() ? null : result.world())
                .put("endedEarly", result.endedEarly().isEmpty() ? null : result.endedEarly())
                .put("marks", result.marks())
                .put("failure", result.failure());
    }

    public static SeedResult readResult(JsonFields line) {
        Map<Count, Long> counts = new EnumMap<>(Count.class);
        for (Count count : Count.values()) {
            counts.put(count, line.number(count.field()));
        }
        Status status = line.constant("status", Status.class);
        return new SeedResult(
                line.number("seed"),
                line.count("config"),
                line.count("steps"),
                line.textOrEmpty("world"),
                status,
                counts,
                line.text("digest"),
                line.numbers("marks"),
                line.textOrEmpty("endedEarly"),
                status == Status.OK ? null : RecordJson.read(line.object("failure"), Failure.class));
    }
}
