package dev.powercut.reports.run;

import dev.powercut.reports.json.JsonFields;
import dev.powercut.reports.json.RecordJson;
import org.jspecify.annotations.Nullable;

/**
 * The {@code run} field of a result line. From these alone, a merge can prove that it has a whole run.
 *
 * @param shard from 1
 * @param identity only in a shard's first line, since a list of seeds can be long
 * @param end only in the last line of a shard that ended early by its own rules. Ctrl-C leaves none
 */
public record RunStamp(
        String runId,
        int shard,
        @Nullable RunIdentity identity,
        @Nullable EarlyEnd end) {
    private static final String FIELD = "run";
    private static final int FORMAT = 1;

    /** Adds this to a line, as its last field. */
    public JsonFields addTo(JsonFields line) {
        JsonFields json = new JsonFields().put("id", runId).put("shard", shard);
        if (identity != null) {
            RecordJson.addTo(json.put("format", FORMAT), identity);
        }
        return line.put(FIELD, json.put("end", end));
    }

    /** Throws {@link IllegalArgumentException} if the line has none. */
    public static RunStamp of(JsonFields line) {
        if (!line.has(FIELD)) {
            throw new IllegalArgumentException("it has no \"" + FIELD + "\" field");
        }
        JsonFields json = line.object(FIELD);
        if (json.has("format") && json.number("format") != FORMAT) {
            throw new IllegalArgumentException("it is of format " + json.number("format") + ", from a later release");
        }
        RunStamp stamp = new RunStamp(
                json.text("id"),
                json.count("shard"),
                json.has("format") ? RecordJson.read(json, RunIdentity.class) : null,
                json.has("end") ? json.constant("end", EarlyEnd.class) : null);
        if (stamp.identity != null && !stamp.identity.id().equals(stamp.runId)) {
            throw new IllegalArgumentException("its \"" + FIELD + "\" field was altered");
        }
        return stamp;
    }
}
