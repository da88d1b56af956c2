package dev.powercut.runner.report;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.engine.heap.HeapStore;
import dev.powercut.runner.powercut.SmallLog;
import dev.powercut.runner.testing.Manual;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code report} passes one whole run, and nothing else. Every seed here passes, unless a test says otherwise. */
class ReportIT {
    @TempDir
    static Path directory;

    @BeforeAll
    static void runTwoShards() {
        shard("1/2", "one", "--run-seed", 5);
        shard("2/2", "two", "--run-seed", 5);
    }

    @Test
    void theShardsOfOneRunPassInAnyOrder() {
        assertThat(jar("report", "two", "one").expect(0).out()).endsWith("all ok (8 seed(s))\n");
    }

    @Test
    void aMissingShardIsNamedInEveryReport() throws Exception {
        Run run = jar("report", "one", "--html", "gap.html", "--junit-xml", "gap.xml");

        assertRefused(run, "shard 2/2 is missing");
        assertThat(directory.resolve("gap.html")).content(UTF_8).contains("<h1>Incomplete", "shard 2/2 is missing");
        XmlReport xml = XmlReport.read(directory.resolve("gap.xml"));
        assertThat(xml.counts()).isEqualTo("5 0 1");
        assertThat(xml.at("//error")).isEqualTo("shard 2/2 is missing");
    }

    @Test
    void aFileCutShortIsNamed() throws IOException {
        assertRefused(withEdited("two", text -> text.substring(0, text.length() - 9)), "edited: line 4 is cut short");
        assertRefused(
                withEdited("two", text -> text.substring(0, text.lastIndexOf("{\"seed\""))),
                "edited (shard 2/2) is cut short: it has 3 of 4 seeds");
        assertRefused(withEdited("two", text -> ""), "edited is empty");
    }

    @Test
    void aRepeatedSeedIsNamed() {
        assertRefused(jar("report", "one", "two", "one"), "one: line 1 repeats seed ");
    }

    @Test
    void shardsOfDifferentRunsAreNamedWithTheirDifference() throws IOException {
        shard("2/2", "other-seeds", "--run-seed", 6);
        assertRefused(jar("report", "one", "other-seeds"), "other-seeds is of another run than one", "--run-seed 6");

        Path classes = Files.createDirectory(directory.resolve("classes"));
        for (int index = 1; index <= 2; index++) {
            Files.writeString(classes.resolve("Helper.class"), "build " + index);
            shard(
                    index + "/2",
                    "build-" + index,
                    "--run-seed",
                    5,
                    "--store",
                    HeapStore.class.getName(),
                    "--class-path",
                    "classes");
        }
        assertRefused(jar("report", "build-1", "build-2"), "it ran other classes");
    }

    @Test
    void whatIsNoResultIsNamed() throws IOException {
        assertRefused(jar("report", "one", "two", "absent"), "cannot read absent");
        assertRefused(withEdited("two", text -> text + "all ok (4 seed(s))\n"), "edited: line 5 is no JSON object");
        assertRefused(withEdited("two", text -> text.replace("\"status\":\"ok\",", "")), "\"status\" is missing");
    }

    @Test
    void filesAsOtherSystemsSaveThemReadAlike() throws IOException {
        List<String> lines = new ArrayList<>(Files.readAllLines(directory.resolve("one")));
        Collections.reverse(lines);
        Files.writeString(directory.resolve("windows"), "\uFEFF" + String.join("\r\n\r\n", lines));
        String array = Files.readString(directory.resolve("two")).strip().replace("\n", ",\n");
        Files.writeString(directory.resolve("array"), "[" + array + "]", UTF_16);

        assertThat(jar("report", "windows", "array").expect(0).out())
                .isEqualTo(jar("report", "one", "two").out());
    }

    @Test
    void aReportNeverOverwritesResults() throws IOException {
        String before = Files.readString(directory.resolve("one"));

        assertRefused(jar("report", "--html", "one", "two"), "would overwrite");
        assertThat(directory.resolve("one")).hasContent(before);
    }

    @Test
    void aMillionLinesMergeInASmallHeapAndGiveSmallReports() throws Exception {
        LongRunLines lines = new LongRunLines();
        Path page = directory.resolve("million.html");
        Path xml = directory.resolve("million.xml");
        Path text = directory.resolve("million.txt");
        List<Object> call = List.of("report", "-", "--html", page, "--junit-xml", xml);
        Process report = new ProcessBuilder(Run.words(Project.java(), "-Xmx256m", "-jar", Project.jar(), call))
                .redirectErrorStream(true)
                .redirectOutput(text.toFile())
                .start();

        lines.write(1_000_000, report.getOutputStream());

        assertThat(report.waitFor()).as(Files.readString(text)).isEqualTo(1);
        assertThat(text).content(UTF_8).endsWith("\n4167 of 1000000 seed(s) failed\n");
        assertThat(page)
                .content(UTF_8)
                .contains("4,167 of 1,000,000 seeds failed")
                .hasSizeLessThan(100_000);
        assertThat(XmlReport.read(xml).at("//testcase[@name='other seeds: failed']/failure/@message"))
                .startsWith("3167 more");
    }

    @Test
    void aRunWithoutReportsLoadsNoneOfTheirLibraries() {
        for (String call : List.of("-h", "--seed 1 --steps 10", "--seeds 1 --steps 10", "report one two")) {
            List<String> command =
                    Run.words(Project.java(), "-Xlog:class+load", "-jar", Project.jar(), List.of(call.split(" ")));
            assertThat(Run.of(new ProcessBuilder(command).directory(directory.toFile()))
                            .expect(0)
                            .out())
                    .contains("dev.powercut.runner.Main")
                    .doesNotContain("org.junit", "mustache", "javax.xml", "HtmlPage", "JUnitXml");
        }
    }

    @Test
    void powercutShardsMergeToTheVerdictOfOneRun() {
        String options = "--set flaw=no-checksum --ops 30 --states 60 --seeds 1-2 --engine " + SmallLog.class.getName();
        for (int index = 1; index <= 2; index++) {
            List<Object> own = List.of("--shard", index + "/2", "--json", "cut-" + index);
            jar("torture", "powercut", List.of(options.split(" ")), "--class-path", Project.testClasses(), own)
                    .expect(1);
        }

        assertThat(jar("report", "cut-1", "cut-2").expect(1).out())
                .contains("found in seed(s) 1 2")
                .contains("\nFAIL: 2 of 2 seeds, 120 states of " + SmallLog.class.getName());
        assertRefused(jar("report", "one", "two", "cut-1"), "cut-1 is of another run");
    }

    @Test
    void theManualsCommandsRunAsWritten(@TempDir Path empty) throws IOException {
        for (String page : List.of("reports.md", "ci.md")) {
            Manual.run(String.join("", Manual.blocks(page, "sh")), empty).expect(0);
            assertThat(empty.resolve("report.html")).content(UTF_8).contains(" passed</h1>");
        }
    }

    @Test
    void theManualsFileOfRunsPasses(@TempDir Path empty) throws IOException {
        Files.writeString(
                empty.resolve("powercut.toml"), Manual.blocks("ci.md", "toml").get(0));
        assertThat(Run.jarIn(empty, "run").expect(0).out()).endsWith("PASS: 2 runs (save-config, block-stores)\n");
    }

    private static void shard(String shard, String file, Object... more) {
        jar("--random", 8, "--steps", 50, "--reuse-workers", "--shard", shard, "--json", file, List.of(more))
                .expect(0);
    }

    private static Run withEdited(String file, UnaryOperator<String> edit) throws IOException {
        Files.writeString(directory.resolve("edited"), edit.apply(Files.readString(directory.resolve(file))));
        return jar("report", "one", "edited");
    }

    private static void assertRefused(Run run, String... reasons) {
        assertThat(run.expect(2).err()).startsWith("error: ").contains(reasons);
        assertThat(run.out()).doesNotContain("all ok");
    }

    private static Run jar(Object... arguments) {
        return Run.jarIn(directory, arguments);
    }
}
