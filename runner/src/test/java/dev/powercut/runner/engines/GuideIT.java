package dev.powercut.runner.engines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.runner.testing.Manual;
import dev.powercut.runner.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's two example engines, run as they are written. */
class GuideIT {
    private static final String GUIDE = "your-engine.md";
    private static final String REFERENCE = "engines.md";

    @TempDir
    Path dir;

    @Test
    void theMissingFsyncIsFoundOpenedAgainAndFixed() throws IOException {
        Files.writeString(
                dir.resolve("MyEngine.java"), Manual.blocks(GUIDE, "java").get(0));
        List<String> commands = Manual.blocks(GUIDE, "sh");
        List<String> shown = Manual.blocks(GUIDE, "text");
        assertThat(commands).hasSize(3);

        assertThat(Manual.run(commands.get(0), dir).expect(1).out())
                .containsSubsequence(shown.get(0).lines().toList());
        assertThat(Manual.run(commands.get(1), dir).expect(1).out()).startsWith("lost: key s1-k0");
        assertThat(Manual.run(commands.get(2), dir).expect(0).out())
                .contains(shown.get(1).strip());
    }

    @Test
    void thePythonEnginePasses() throws IOException {
        Programs.assumeRuns("python3 -c 'import sqlite3'");
        Files.writeString(dir.resolve("engine.py"), Manual.example("engine.py"));

        assertThat(Manual.run(Manual.blocks(REFERENCE, "sh").get(0), dir)
                        .expect(0)
                        .out())
                .containsSubsequence("PASS: no finding in 40 distinct states", "PASS: 2 rounds");
    }
}
