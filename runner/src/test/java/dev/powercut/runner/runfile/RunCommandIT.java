package dev.powercut.runner.runfile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.runner.testing.Manual;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunCommandIT {
    private static final String CHAOS = """
            steps = 500
            shrink-time = 0
            [sound]
            seed = 1
            [lying]
            seed = 3
            steps = 2000
            faults = "lying-fsync"
            """;

    @TempDir
    Path directory;

    @Test
    void pathsStartAtTheFileAndAcceptedCausesAreQuiet() throws IOException {
        Path project = Files.createDirectory(directory.resolve("my project"));
        Files.writeString(project.resolve("save"), "echo $1 > tmp && sync tmp && mv tmp config\n");
        Files.writeString(project.resolve("known"), "");
        Files.writeString(project.resolve("powercut.toml"), """
                junit-xml = "runs.xml"
                [save]
                command = "torture program"
                setup = "echo old > config"
                step = ['sh "$POWERCUT_CWD"/save new']
                accept = "known"
                """);
        List<String> call = List.of("run", "--quiet", "--file", "my project/powercut.toml", "--html", "runs.html");

        String failure = Run.jarIn(directory, call).expect(1).out();
        assertThat(failure).endsWith("FAIL: 1 of 1 run failed (save)\n").doesNotContain("not tested");
        assertThat(directory.resolve("runs.html")).content().contains("<b>save</b>", "1 of 1 seed failed");
        assertThat(project.resolve("runs.xml")).content().contains("classname=\"save: ", "<failure");
        Manual.run(after("repeat the run: ", failure), directory).expect(1);

        Files.writeString(project.resolve("known"), after("; cause ", failure));
        assertThat(Run.jarIn(directory, call).expect(0).output().lines())
                .hasSize(3)
                .anyMatch(line -> line.contains("1 accepted"))
                .endsWith("PASS: 1 run (save)");
    }

    @Test
    void shardsShareTheRunsAndMergeOnlyWhenAllAreThere() throws IOException {
        Files.writeString(directory.resolve("powercut.toml"), CHAOS);
        List<Integer> statuses = new ArrayList<>();
        for (int shard = 1; shard <= 2; shard++) {
            statuses.add(Run.jarIn(directory, "run", "--shard", shard + "/2", "--json", shard + ".jsonl")
                    .status());
        }
        assertThat(statuses).containsExactlyInAnyOrder(0, 1);

        assertThat(Run.jarIn(directory, "report", "2.jsonl", "1.jsonl")
                        .expect(1)
                        .out())
                .endsWith("FAIL: 1 of 2 runs failed (lying)\n");
        String green = (statuses.indexOf(0) + 1) + ".jsonl";
        assertThat(Run.jarIn(directory, "report", green).expect(2).output())
                .contains("lying: no file has a seed of this run", "INCOMPLETE");
        List<String> lines = Files.readAllLines(directory.resolve(green));
        Files.write(directory.resolve(green), lines.subList(1, lines.size()));
        assertThat(Run.jarIn(directory, "report", green).expect(2).err()).contains("which lists the runs, is missing");
    }

    @Test
    void theWholeFileIsCheckedBeforeAnythingRuns() throws IOException {
        Path file = Files.writeString(directory.resolve("powercut.toml"), CHAOS);
        assertThat(Run.jarIn(directory, "run", "sound").expect(0).out()).doesNotContain("lying");
        assertThat(Run.jarIn(directory, "run", "sund").expect(2).output())
                .contains("has no run sund; it has sound, lying");
        assertThat(Run.jarIn(directory, "run", "--html", file).expect(2).output())
                .contains("is the same as --file");

        Files.writeString(file, CHAOS + "config = 99\n");
        assertThat(Run.jarIn(directory, "run", "sound").expect(2).output())
                .startsWith("error: powercut.toml line 9: [lying] ")
                .hasLineCount(1);
        Files.writeString(file, "stepps = 1\n" + CHAOS);
        assertThat(Run.jarIn(directory, "run").expect(2).output())
                .isEqualTo("error: powercut.toml line 1: no run has an option stepps\n");
    }

    @Test
    void aRunThatCannotGoOnCostsTheOthersNothing() throws IOException {
        Files.writeString(
                directory.resolve("powercut.toml"),
                "[broken]\ncommand = 'torture program'\nstep = 'exit 3'\n[sound]\nseed = 1\nsteps = 100\n");

        assertThat(Run.jarIn(directory, "run", "--junit-xml", "runs.xml")
                        .expect(2)
                        .output())
                .contains("error: broken: step 1 ends with status 3", "all ok", "no verdict on broken");
        assertThat(directory.resolve("runs.xml")).content().contains("tests=\"2\"", "errors=\"1\"");
    }

    @Test
    void aRunInAnotherDirectoryDoesNotOutliveAKill() throws Exception {
        Path file = Files.writeString(
                directory.resolve("powercut.toml"), "[long]\nduration = '1h'\njobs = 1\nsteps = 100\n");
        Process first = new ProcessBuilder(
                        Run.jarCommand("run", "--file", file, "--json", directory.resolve("runs.jsonl")))
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        while (first.isAlive() && directory.resolve("runs.jsonl").toFile().length() == 0) {
            Thread.sleep(20);
        }
        ProcessHandle second = first.children().findFirst().orElseThrow();
        try {
            first.toHandle().destroyForcibly();
            assertThat(second.onExit()).succeedsWithin(Duration.ofMinutes(1));
        } finally {
            second.destroyForcibly();
        }
    }

    private static String after(String label, String text) {
        assertThat(text).contains(label);
        return text.substring(text.indexOf(label) + label.length())
                .lines()
                .findFirst()
                .orElseThrow();
    }
}
