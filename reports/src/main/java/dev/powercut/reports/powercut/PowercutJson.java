package dev.powercut.reports.powercut;

import dev.powercut.oracle.files.Profile;
import dev.powercut.reports.json.JsonFields;
import dev.powercut.reports.json.RecordJson;
import java.util.List;
import java.util.Optional;

/** The result of one seed as one line of JSON, and back. docs/reports.md lists the fields. */
public final class PowercutJson {
    /** The value of the line's first field, {@code type}. */
    public static final String TYPE = "powercut";

    private PowercutJson() {}

    /** The verdict on a kept finding that was opened again. */
    public static JsonFields reopened(String directory, Optional<String> broken) {
        return JsonFields.ofType("reopen")
                .put("ok", broken.isEmpty())
                .put("kept", directory)
                .put("summary", broken.orElse(""));
    }

    public static JsonFields confirmed(
            String directory, Profile fileSystem, boolean same, boolean split, Optional<String> broken) {
        return reopened(directory, broken)
                .put("type", "confirm")
                .put("file_system", fileSystem)
                .put("same_state", same)
                .put("split_write", split);
    }

    public static JsonFields write(PowercutResult result) {
        JsonFields line = JsonFields.ofType(TYPE).put("seed", result.seed()).put("ok", result.passed());
        return RecordJson.addTo(line, result)
                .put("cut_short", result.coverage().isCutShort())
                .put(
                        "findings",
                        result.findings(),
                        each -> RecordJson.of(each).put("profile", each.where().profile()));
    }

    /** Ignores fields that it does not know. Throws {@link IllegalArgumentException} for any other line. */
    public static PowercutResult read(String line) {
        return read(JsonFields.parse(line));
    }

    public static PowercutResult read(JsonFields json) {
        if (!json.text("type").equals(TYPE) || json.number("format") != 1) {
            throw new IllegalArgumentException("not a powercut result of format 1");
        }
        addWhatOlderLinesLack(json);
        PowercutResult result = RecordJson.read(json, PowercutResult.class, "promise", "fate");
        if (json.flag("ok") != result.passed()) {
            throw new IllegalArgumentException("\"ok\" contradicts \"findings\"");
        }
        return result;
    }

    private static void addWhatOlderLinesLack(JsonFields line) {
        line.orElse("bytes", 0).orElse("tested", List.of());
        if (!line.has("situations")) {
            RecordJson.addTo(line, new PowercutResult.Coverage(0, 0, ""));
        }
        for (JsonFields finding : line.objects("findings")) {
            finding.orElse("accepted", false).objects("timeline").forEach(entry -> entry.orElse("lanes", ""));
            // A release that gave only a profile knew no real file system but ext4.
            if (!finding.has("file_systems")) {
                List<Profile> ext4 = List.of(Profile.EXT4);
                boolean on = finding.constant("profile", Profile.class) == Profile.EXT4;
                RecordJson.addTo(
                        finding, new PowercutFinding.Where(on ? ext4 : List.of(), on ? List.of() : ext4, false));
            }
        }
    }
}
