package dev.powercut.reports.powercut;

import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.files.Fate;
import dev.powercut.oracle.files.Profile;
import dev.powercut.reports.json.JsonFields;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The result of one seed as one line of JSON, and back. docs/powercut.md lists the fields. */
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
        return JsonFields.ofType(TYPE)
                .put("seed", result.seed())
                .put("ok", result.passed())
                .put("engine", result.engine())
                .put("profiles", names(result.profiles()))
                .put("operations", result.operations())
                .put("lives", result.calls().lives())
                .put("kills", result.calls().kills())
                .put("writes", result.calls().writes())
                .put("bytes", result.calls().bytes())
                .put("fsyncs", result.calls().fsyncs())
                .put("renames", result.calls().renames())
                .put("unlinks", result.calls().unlinks())
                .put("states", result.states())
                .put("follow_ups", result.followUps())
                .put("situations", result.coverage().situations())
                .put("situations_tried", result.coverage().tried())
                .put("cut_short", result.coverage().isCutShort())
                .put("cut_short_by", result.coverage().cutShortBy())
                .put("findings", result.findings(), PowercutJson::write)
                .put("tested", result.tested())
                .put("notes", result.notes())
                .put("untested", result.untested())
                .put("total_ms", result.cost().totalMillis())
                .put("recording_ms", result.cost().recordingMillis())
                .put("judging_ms", result.cost().judgingMillis())
                .put("engine_ms", result.cost().engineMillis())
                .put("jobs", result.cost().jobs());
    }

    private static JsonFields write(PowercutFinding finding) {
        return new JsonFields()
                .put("verdict", finding.verdict())
                .put("promise", finding.broken())
                .put("cause", finding.cause())
                .put("accepted", finding.accepted())
                .put("states", finding.states())
                .put("profile", finding.where().profile())
                .put("file_systems", names(finding.where().on()))
                .put("not_on", names(finding.where().notOn()))
                .put("tears_within_page", finding.where().tearsWithinPage())
                .put("summary", finding.summary())
                .put("explanation", finding.explanation())
                .put("kept", finding.keptIn())
                .put("reopen", finding.reopen())
                .put("reproduce", finding.reproduce())
                .put(
                        "timeline",
                        finding.timeline(),
                        entry -> new JsonFields()
                                .put("call", entry.call())
                                .put("kind", entry.kind())
                                .put("text", entry.text())
                                .put("fate", entry.fate())
                                .put("lanes", entry.lanes().isEmpty() ? null : entry.lanes()));
    }

    private static List<String> names(List<Profile> profiles) {
        return profiles.stream().map(Profile::toString).toList();
    }

    private static List<Profile> profiles(JsonFields json, String name) {
        return json.texts(name).stream()
                .map(each -> Profile.valueOf(each.toUpperCase(Locale.ROOT)))
                .toList();
    }

    /** Ignores fields that it does not know. Throws {@link IllegalArgumentException} for any other line. */
    public static PowercutResult read(String line) {
        return read(JsonFields.parse(line));
    }

    public static PowercutResult read(JsonFields json) {
        if (!json.text("type").equals(TYPE) || json.number("format") != 1) {
            throw new IllegalArgumentException("not a powercut result of format 1");
        }
        PowercutResult result = new PowercutResult(
                json.number("seed"),
                json.text("engine"),
                profiles(json, "profiles"),
                json.count("operations"),
                new PowercutResult.Calls(
                        json.count("lives"),
                        json.count("kills"),
                        json.count("writes"),
                        json.has("bytes") ? json.number("bytes") : 0,
                        json.count("fsyncs"),
                        json.count("renames"),
                        json.count("unlinks")),
                json.count("states"),
                json.count("follow_ups"),
                json.has("situations")
                        ? new PowercutResult.Coverage(
                                json.count("situations_tried"), json.count("situations"), json.text("cut_short_by"))
                        : new PowercutResult.Coverage(0, 0, ""),
                json.objects("findings").stream().map(PowercutJson::readFinding).toList(),
                json.has("tested") ? json.texts("tested") : List.of(),
                json.texts("notes"),
                json.texts("untested"),
                new PowercutResult.Cost(
                        json.number("total_ms"),
                        json.number("recording_ms"),
                        json.number("judging_ms"),
                        json.number("engine_ms"),
                        json.count("jobs")));
        if (json.flag("ok") != result.passed()) {
            throw new IllegalArgumentException("\"ok\" contradicts \"findings\"");
        }
        return result;
    }

    private static PowercutFinding readFinding(JsonFields json) {
        return new PowercutFinding(
                json.constant("verdict", Verdict.class),
                json.has("promise") ? json.constant("promise", Guarantee.class) : null,
                json.text("cause"),
                json.has("accepted") && json.flag("accepted"),
                json.count("states"),
                readWhere(json),
                json.text("summary"),
                json.texts("explanation"),
                json.text("kept"),
                json.text("reopen"),
                json.text("reproduce"),
                json.objects("timeline").stream().map(PowercutJson::readEntry).toList());
    }

    /** A line with only a {@code profile} is from a release that knew no real file system but ext4. */
    private static PowercutFinding.Where readWhere(JsonFields json) {
        if (json.has("file_systems")) {
            return new PowercutFinding.Where(
                    profiles(json, "file_systems"), profiles(json, "not_on"), json.flag("tears_within_page"));
        }
        List<Profile> ext4 = List.of(Profile.EXT4);
        boolean on = json.constant("profile", Profile.class) == Profile.EXT4;
        return new PowercutFinding.Where(on ? ext4 : List.of(), on ? List.of() : ext4, false);
    }

    private static TimelineEntry readEntry(JsonFields json) {
        return new TimelineEntry(
                json.count("call"),
                json.constant("kind", TimelineEntry.Kind.class),
                json.text("text"),
                json.has("fate") ? json.constant("fate", Fate.class) : null,
                json.has("lanes") ? json.text("lanes") : "");
    }
}
