package dev.powercut.runner.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.reports.json.JsonFields;
import dev.powercut.runner.powercut.SmallLog;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The HTML page as a browser shows it. */
class PageIT {
    private static final String MARKUP = "</pre><script>document.body.remove()</script><img src=x>]]>&amp;{{name}}";

    @TempDir
    Path directory;

    @BeforeEach
    void needsABrowser() {
        Browser.assumePresent();
    }

    @Test
    void aChaosRunShowsItsGridItsCauseAndItsTimeline() throws IOException {
        Run run = jar("--seeds", "0,11,35", "--faults", "lying-fsync", "--reuse-workers")
                .expect(1);

        JsonFields page = open();

        assertThat(page.text("verdict")).isEqualTo("2 of 3 seeds failed");
        assertThat(page.texts("cells")).hasSize(24).contains("#0 1 ok", "#1 not run", "#11 2 failed");
        assertThat(page.texts("causes"))
                .isNotEmpty()
                .allMatch(check -> run.out().contains("FAIL: " + check));
        assertThat(page.texts("bars")).contains("row operation", "row sync", "row cut", "row write dropped");
        assertThat(page.texts("marks")).anyMatch(mark -> mark.matches("acknowledged \\d+ 3 of 3"));
        assertThat(page.text("button")).isIn("Copied", "Selected");
        assertThat(run.out()).contains("reproduce: " + page.text("selected").strip() + "\n");
    }

    @Test
    void aPowercutRunShowsItsFileSystemsAndItsTornWrite() throws Exception {
        List<Object> engine = List.of("--engine", SmallLog.class.getName(), "--class-path", Project.testClasses());
        jar("torture", "powercut", engine, "--set", "flaw=no-checksum", "--ops", 30, "--states", 60)
                .expect(1);

        JsonFields page = open();

        assertThat(page.text("verdict")).isEqualTo("1 of 1 seed failed");
        assertThat(page.texts("cells")).containsExactly("1 corrupt", "1 ok", "1 corrupt", "1 corrupt");
        assertThat(page.texts("bars")).contains("row operation", "row sync", "row cut", "row write torn");
        assertThat(page.text("selected")).contains("torture powercut --seed 1 --engine");
        assertThat(XmlReport.read(directory.resolve("xml")).at("//failure")).contains("repeat the run: ");
    }

    @Test
    void anEnginesWordsStayTextInThePageTheXmlAndTheTerminal() throws Exception {
        jar("--seed", 3, "--faults", "lying-fsync", "--json", "lines").expect(1);
        Path lines = directory.resolve("lines");
        Files.writeString(
                lines,
                Files.readString(lines)
                        .replaceAll("\"(check|message|reproduce|text)\":\"", "$0" + MARKUP + "\\\\u0000\\\\u001b[2J")
                        .replace("\"heap.", "\"" + MARKUP));
        String shown = MARKUP + "\\x00\\x1b[2J";

        assertThat(jar("report", "lines").expect(1).out()).contains(shown).doesNotContain("\033");
        assertThat(open().texts("messages").get(0)).startsWith(shown);
        XmlReport xml = XmlReport.read(directory.resolve("xml"));
        assertThat(xml.at("//failure/@message")).startsWith(shown);
        assertThat(xml.at("//failure")).contains("reproduce: " + shown);
    }

    @Test
    void aHundredThousandSeedsGiveAPageOfAFewRows() throws IOException {
        new LongRunLines().write(100_000, Files.newOutputStream(directory.resolve("lines")));
        jar("report", "lines").expect(1);

        JsonFields page = open();

        assertThat(page.text("verdict")).isEqualTo("417 of 100,000 seeds failed");
        assertThat(page.texts("cells")).contains("#0 4,167 ok", "#3 3,750 ok 417 failed");
        assertThat(page.number("rows")).isBetween(5L, 200L);
    }

    /** Every page stands alone, has no script but ours, and fits the window. */
    private JsonFields open() throws IOException {
        JsonFields page = Browser.open(directory.resolve("page.html"));
        assertThat(page.number("links") + page.number("requests")).isZero();
        assertThat(page.number("scripts")).isEqualTo(1);
        assertThat(page.flag("overflows")).isFalse();
        return page;
    }

    private Run jar(Object... arguments) {
        return Run.jarIn(directory, List.of(arguments), "--html", "page.html", "--junit-xml", "xml");
    }
}
