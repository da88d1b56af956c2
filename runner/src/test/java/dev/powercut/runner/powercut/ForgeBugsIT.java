package dev.powercut.runner.powercut;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.powercut.PowercutText;
import dev.powercut.runner.engines.EngineOptions;
import dev.powercut.runner.planted.ForgeHunt;
import dev.powercut.runner.planted.PlantedBug;
import dev.powercut.runner.testing.GivenEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Replays one planted bug of forge-store for each kind of cause, with the least work that shows it. The script hunts them all. */
class ForgeBugsIT {
    static Collection<PlantedBug> bugs() {
        Map<String, PlantedBug> byKind = new TreeMap<>();
        for (PlantedBug bug : PlantedBug.of("forge")) {
            byKind.putIfAbsent(
                    bug.has("cause") ? bug.field("profile") + bug.field("cause").split(":", 2)[0] : bug.field("by"),
                    bug);
        }
        return byKind.values();
    }

    @ParameterizedTest
    @MethodSource("bugs")
    void isCaughtAndItsCauseIsNamed(PlantedBug bug, @TempDir Path dir) throws IOException {
        Path classes = bug.compileInto(dir.resolve("classes"));
        Path scratch = Files.createDirectory(dir.resolve("scratch"));
        ForgeHunt.Outcome outcome = bug.field("by").equals("powercut")
                ? cutPower(bug, classes, scratch)
                : ForgeHunt.run(bug, classes, field(bug, "seed", 1), scratch);
        assertThat(outcome.namesTheCause()).as("%s%n%s", bug, outcome.output()).isTrue();
    }

    private static ForgeHunt.Outcome cutPower(PlantedBug bug, Path classes, Path scratch) {
        EngineOptions engine = GivenEngine.of("forge", classes.toString(), Map.of());
        PowercutResult result = Runs.run(
                Runs.options(
                        engine, field(bug, "ops", 60), 40, field(bug, "states", 150), Duration.ofMinutes(2), scratch),
                field(bug, "seed", 1));
        return ForgeHunt.of(bug, result, String.join("\n", PowercutText.of(result)));
    }

    private static int field(PlantedBug bug, String name, int otherwise) {
        return bug.has(name) ? Integer.parseInt(bug.field(name)) : otherwise;
    }
}
