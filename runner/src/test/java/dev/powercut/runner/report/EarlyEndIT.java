package dev.powercut.runner.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.reports.json.JsonFields;
import dev.powercut.runner.cli.ShellCommand;
import dev.powercut.runner.testing.Programs;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code --duration}, {@code --fail-fast} and Ctrl-C. */
@Timeout(300)
class EarlyEndIT {
    private static final char CTRL_C = 3;

    @TempDir
    Path directory;

    @Test
    void aTimedRunIsWholeOnlyWithItsLastLine() throws IOException {
        long start = System.nanoTime();
        Run run = jar("--duration", "2s", "--steps", 100, "--reuse-workers", "--json", "all")
                .expect(0);
        assertThat(System.nanoTime() - start).isGreaterThan(2_000_000_000L);

        List<String> lines = Files.readAllLines(directory.resolve("all"));
        String verdict = "all ok (" + lines.size() + " seed(s))\n";
        assertThat(run.out()).startsWith("Random seeds from --run-seed ").endsWith(verdict);
        assertThat(jar("report", "all").expect(0).out())
                .startsWith("The time is up")
                .endsWith(verdict);

        Files.writeString(directory.resolve("cut"), String.join("\n", lines).replace(",\"end\":\"time\"", ""));
        assertThat(jar("report", "cut").expect(2).err()).contains("before its time was up");
    }

    @Test
    void failFastStopsAtTheFirstFailureAndItsMergeAgrees() throws IOException {
        String call = "--seeds 1-9999 --faults lying-fsync --fail-fast --reuse-workers --shrink-time 0 --json all";
        String verdict = "Failing seeds: 3\n1 of 3 seed(s) failed\n";

        assertThat(jar(List.of(call.split(" "))).expect(1).out())
                .contains("Stopped at the first failure")
                .endsWith(verdict);
        assertThat(Files.readAllLines(directory.resolve("all"))).hasSize(3);
        assertThat(jar("report", "all").expect(1).out()).endsWith(verdict);
    }

    /** A terminal signals the workers too, and their death must not count as a failure. */
    @ParameterizedTest
    @CsvSource({"--steps 3000, seed", "torture powercut --ops 20 --states 20 --work-dir ., type"})
    void ctrlCOnATerminalGivesTheSummarySoFar(String call, String firstField) throws Exception {
        Programs.assumeRuns("script -qec 'env --default-signal=INT true' /dev/null");

        List<String> command = Run.jarCommand(
                List.of(call.split(" ")), "--seeds", "1-9999", "--json", "all", "--html", "page", "--junit-xml", "xml");
        Path screen = directory.resolve("screen");
        // A build that runs in the background would hand down that SIGINT is ignored.
        String shell = "exec env --default-signal=INT " + ShellCommand.line(command);
        Process terminal = new ProcessBuilder("script", "-qec", shell, "/dev/null")
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(screen.toFile())
                .start();
        try {
            while (terminal.isAlive() && !Files.readString(screen).contains("1 of 9999 seed(s), 0 failed")) {
                Thread.sleep(20);
            }
            terminal.getOutputStream().write(CTRL_C);
            terminal.getOutputStream().flush();
            assertThat(terminal.waitFor()).as(Files.readString(screen)).isEqualTo(130);
        } finally {
            terminal.destroyForcibly();
        }

        List<String> lines = Files.readAllLines(directory.resolve("all"));
        assertThat(lines).isNotEmpty().allMatch(line -> JsonFields.parse(line).has(firstField));
        assertThat(screen)
                .content(UTF_8)
                .contains("\r\u001B[K", "Interrupted after " + lines.size() + " of 9999 seed(s).")
                .endsWith("INCOMPLETE: " + lines.size() + " seed(s) ok and 0 failed, which is not the whole run\r\n");
        assertThat(directory.resolve("page")).content(UTF_8).contains("<h1>Incomplete");
        assertThat(XmlReport.read(directory.resolve("xml")).counts()).isEqualTo((lines.size() + 1) + " 0 1");
        assertThat(jar("report", "all").expect(2).err()).contains("is cut short");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --duration 30                | such as 90s
            --duration 0m                | such as 90s
            --duration 1m --seeds 1      | does not go with
            --html no/such/page          | cannot write --html
            --json same --junit-xml same | is the same as
            """)
    void aWrongCallIsRefusedBeforeAnySeed(String call, String reason) {
        assertThat(jar(List.of(call.split(" "))).expect(2).output())
                .startsWith("error: ")
                .contains(reason)
                .hasLineCount(1);
    }

    private Run jar(Object... arguments) {
        return Run.jarIn(directory, arguments);
    }
}
