package dev.powercut.reports.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.reports.xml.TestCase.Outcome;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

class JUnitXmlTest {
    private final JUnitXml xml = new JUnitXml();

    @Test
    void eachCaseIsListedUnderItsSuiteWithItsOutcome() throws Exception {
        xml.add(TestCase.passed("config 1", "seed 1"));
        xml.add(new TestCase("config 2", "seed 2", Outcome.FAILED, "lost", "the story"));
        xml.add(new TestCase("config 2", "seed 2", Outcome.ERROR, "repeated", "in two shards"));

        Document report = parse(xml);

        assertThat(counts(report)).isEqualTo("3 1 1");
        assertThat(at(report, "//testcase[not(failure|error)]/@classname")).isEqualTo("config 1");
        assertThat(at(report, "//testcase[failure]/@name")).isEqualTo("seed 2");
        assertThat(at(report, "//failure/@message")).isEqualTo("lost");
        assertThat(at(report, "//failure")).isEqualTo("the story");
        assertThat(at(report, "//error")).isEqualTo("in two shards");
    }

    @Property(tries = 40, seed = "6")
    void anEnginesMessageStaysText(@ForAll("hostile") String message) throws Exception {
        JUnitXml one = new JUnitXml();
        one.add(new TestCase("suite " + message, "seed " + message, Outcome.FAILED, message, message));

        Document report = parse(one);

        String legal =
                message.replace("\0", "\\x00").replace("\033", "\\x1b").replaceAll("[\\x{FFFF}\\x{D800}]", "\uFFFD");
        assertThat(at(report, "//failure/@message")).isEqualTo(legal);
        assertThat(at(report, "//failure")).isEqualTo(legal);
        assertThat(at(report, "count(//failure/* | //script)")).isEqualTo("0");
    }

    @Provide
    Arbitrary<String> hostile() {
        return Arbitraries.of(
                        "<script>", "]]>", "]", ">", "&amp;", "\"", "\n", "\t", "\0", "\033", "\uFFFF", "\uD800", "😀")
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts));
    }

    @Test
    void casesPastTheLimitAreCountedAndStayRed() throws Exception {
        for (int seed = 0; seed < JUnitXml.MOST_PASSES + 5; seed++) {
            xml.add(TestCase.passed("early", "seed " + seed));
        }
        for (int seed = 0; seed < JUnitXml.MOST_PROBLEMS + 7; seed++) {
            String suite = seed < JUnitXml.MOST_PROBLEMS ? "early" : "late";
            xml.add(new TestCase(suite, "seed " + seed, Outcome.FAILED, "lost", ""));
        }
        xml.add(new TestCase("run", "shard 2", Outcome.ERROR, "missing", ""));

        Document report = parse(xml);

        assertThat(counts(report)).isEqualTo("11003 1001 1");
        assertThat(at(report, "/*/testcase[@classname='late']/failure/@message"))
                .startsWith("7 more");
    }

    @Test
    void longDetailsKeepTheirCheckAndTheirCommand() throws Exception {
        xml.add(new TestCase("suite", "seed 1", Outcome.FAILED, "lost", "check" + "x".repeat(1 << 20) + "command"));

        assertThat(at(parse(xml), "//failure"))
                .startsWith("check")
                .endsWith("command")
                .hasSizeLessThan(TestCase.LONGEST_DETAILS + 100);
    }

    @Test
    void aRunWithoutCasesStillGivesAReport() throws Exception {
        assertThat(counts(parse(xml))).isEqualTo("0 0 0");
    }

    @Test
    void noSystemPropertyReachesTheReport() throws Exception {
        xml.add(new TestCase("suite", "seed 1", Outcome.FAILED, "lost", "é</properties>"));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        System.setProperty("a.password", "é</properties>\nhunter2");
        try {
            JUnitXml.write(xml.cases(), out);
        } finally {
            System.clearProperty("a.password");
        }

        assertThat(out.toString(UTF_8)).doesNotContain("hunter2", "java.home");
        assertThat(at(parse(xml), "//failure")).isEqualTo("é</properties>");
    }

    private static Document parse(JUnitXml xml) throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        JUnitXml.write(xml.cases(), out);
        return DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(out.toByteArray()));
    }

    private static String counts(Document report) throws Exception {
        return at(report, "concat(/testsuite/@tests, ' ', /testsuite/@failures, ' ', /testsuite/@errors)");
    }

    private static String at(Document report, String path) throws Exception {
        return XPathFactory.newInstance().newXPath().evaluate(path, report);
    }
}
