package dev.powercut.runner.program;

import static dev.powercut.runner.program.ProgramRuns.OLD;
import static dev.powercut.runner.program.ProgramRuns.SAFE;
import static dev.powercut.runner.program.ProgramRuns.UNSYNCED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.runner.testing.Manual;
import dev.powercut.runner.testing.Programs;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The built jar, as the guide has it. */
class ProgramCommandIT {
    private static final String GUIDE = "programs.md";

    private Path dir;

    @BeforeEach
    void start(@TempDir Path temporary) throws IOException {
        dir = Files.createDirectory(temporary.resolve("it's \"here\""));
    }

    private Run program(Object... arguments) {
        return Run.jarIn(dir, "torture", "program", List.of(arguments));
    }

    private Run openAgain(Run run) throws IOException {
        return Manual.run(run.out().replaceFirst("(?s).*?open it again: +([^\n]*).*", "$1"), dir);
    }

    @Test
    void theMissingFsyncsAreNamedOpenedAgainAndFixed() throws IOException {
        List<String> commands = Manual.blocks(GUIDE, "sh");
        Run found = Manual.run(commands.get(0), dir).expect(1);

        assertThat(found.out())
                .containsSubsequence(Manual.blocks(GUIDE, "text").get(0).lines().toList());
        assertThat(openAgain(found).expect(1).out()).startsWith("lost: \"config\" is 4 bytes");
        Files.writeString(dir.resolve("powercut-out/finding-1/data/config"), "new\n");
        openAgain(found).expect(0);
        Manual.run(commands.get(1), dir).expect(0);
    }

    @Test
    void sqliteLosesItsLastCommit() throws IOException {
        Programs.assumeRuns("sqlite3 --version");
        Run found = Manual.run(Manual.blocks(GUIDE, "sh").get(2).strip() + " --states 60", dir)
                .expect(1);

        assertThat(found.out()).contains("lost: ", "unlink(\"db-journal\")", "FAIL: 1 finding");
        assertThat(openAgain(found).expect(1).out()).startsWith("lost: ");
        assertThat(dir.resolve("powercut-out/finding-1/data/db-journal"))
                .as("what a recovery removes")
                .exists();
        assertThat(program("--open", "powercut-out/finding-1").expect(2).err())
                .contains("was found with --observe 'sqlite3 db");
    }

    @Test
    void theCheckedLogNeedsItsSync() throws IOException {
        String command = Manual.blocks(GUIDE, "sh").get(3);
        Manual.run(command, dir).expect(0);

        Run found = Manual.run(command.replace("&& sync log ", ""), dir).expect(1);
        assertThat(openAgain(found).expect(1).out()).startsWith("damaged: --check ends with status 1");
    }

    @Test
    void shardsMergeIntoOneReportAndKnownCausesCanBeAccepted() throws IOException {
        Files.writeString(dir.resolve("known"), "unsynced:rename:config~\n");
        List<String> run =
                List.of("--setup", OLD, "--step", UNSYNCED + " # <b>", "--seeds", "1-2", "--accept", "known");
        program(run, "--shard", "1/2", "--json", "1.jsonl").expect(1);
        program(run, "--shard", "2/2", "--json", "2.jsonl").expect(1);

        Run report = Run.jarIn(dir, "report", "1.jsonl", "2.jsonl", "--html", "page.html")
                .expect(1);
        assertThat(report.out()).contains("accepted, lost: ", "\ncorrupt: ", "FAIL: 2 of 2 seeds");
        assertThat(Files.readString(dir.resolve("page.html")))
                .contains("# &lt;b&gt;")
                .doesNotContain("# <b>");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--step", "--observe"})
    void nothingOutlivesARunnerThatIsKilled(String option) throws Exception {
        String daemon =
                "setsid sh -c 'echo $$ > \"$POWERCUT_CWD/tmp\"; mv \"$POWERCUT_CWD/tmp\" \"$POWERCUT_CWD/pid\"; exec sleep 600' & sleep 600";
        Process runner = new ProcessBuilder(Run.jarCommand(
                        "torture", "program", "--work-dir", "work", "--timeout", 600, "--step", SAFE, option, daemon))
                .directory(dir.toFile())
                .start();
        while (!Files.exists(dir.resolve("pid")) && runner.isAlive()) {
            Thread.sleep(20);
        }
        List<ProcessHandle> started = new ArrayList<>(runner.descendants().toList());
        started.add(ProcessHandle.of(
                        Long.parseLong(Files.readString(dir.resolve("pid")).strip()))
                .orElseThrow());
        runner.destroyForcibly().waitFor();

        // A zombie has no command.
        for (int wait = 0; wait < 3000 && !started.isEmpty(); wait++) {
            Thread.sleep(10);
            started.removeIf(each -> each.info().command().isEmpty());
        }
        assertThat(started).isEmpty();
    }

    @Test
    void wrongCallsAreRefused() {
        assertThat(program("--setup", OLD).expect(2).err()).isEqualTo("error: give at least one --step\n");
        assertThat(program("--step", SAFE, "--prepare", "true").expect(2).err())
                .isEqualTo("error: --prepare needs --server\n");
    }

    @Test
    void whatAnEarlierReleaseWroteStillOpensAndAccepts() throws IOException {
        Path released = Project.root().resolve("runner/src/test/resources/released");
        assertThat(program("--open", released.resolve("findings/program"), "--observe", "cat config")
                        .expect(1)
                        .out())
                .startsWith("lost: ");
        assertThat(Run.jarIn(dir, "report", released.resolve("program.jsonl"))
                        .expect(1)
                        .out())
                .contains("FAIL: 1 finding")
                .doesNotContain("CUT SHORT");
        Files.writeString(dir.resolve("known"), "unsynced:write:*.json~\n");
        String step = "for f in a b c d; do echo new > $f.tmp && mv $f.tmp $f.json; done; sync .";
        assertThat(program("--step", step, "--promise", "atomic", "--states", 100, "--accept", "known")
                        .expect(0)
                        .out())
                .contains("PASS: no new finding (1 accepted)", "unsynced:write:d.json~");
    }

    @Test
    void aRunThatIsCutShortSaysSoInEveryReport() throws IOException {
        Run run = program(
                        "--setup",
                        OLD,
                        "--step",
                        UNSYNCED,
                        "--promise",
                        "atomic",
                        "--states",
                        1,
                        "--json",
                        "r.json",
                        "--html",
                        "r.html",
                        "--junit-xml",
                        "r.xml")
                .expect(0);
        assertThat(run.out().lines()).last().asString().contains("CUT SHORT by --states: tried ");
        assertThat(dir.resolve("r.json")).content().contains("\"cut_short\":true", "\"situations_tried\":");
        assertThat(dir.resolve("r.html")).content().contains("CUT SHORT");
        assertThat(dir.resolve("r.xml")).content().contains("CUT SHORT");
    }

    @Test
    void overSeveralSeedsACauseIsShownAndKeptOnce() {
        assertThat(program("--setup", OLD, "--step", UNSYNCED, "--promise", "atomic", "--seeds", "1-3")
                        .expect(1)
                        .out())
                .containsOnlyOnce("kept in")
                .contains("FAIL: 3 of 3 seeds");
        assertThat(dir.resolve("powercut-out").toFile().list()).containsExactly("finding-1");
    }

    @Test
    void anInterruptReportsAndKeepsWhatHasBeenFound() throws Exception {
        Path log = dir.resolve("log");
        String step = "for n in $(seq 30); do echo $n > config; done";
        Process runner = new ProcessBuilder(Run.jarCommand(
                        "torture",
                        "program",
                        "--jobs",
                        1,
                        "--setup",
                        OLD,
                        "--step",
                        step,
                        "--check",
                        "test -s config || exit; ! grep -q found \"$POWERCUT_CWD/log\" || sleep 40"))
                .directory(dir.toFile())
                .redirectOutput(log.toFile())
                .start();
        while (runner.isAlive() && !Files.readString(log).contains("found after")) {
            Thread.sleep(20);
        }
        runner.destroy();
        assertThat(runner.waitFor()).isEqualTo(143);
        assertThat(log).content().contains("\ndamaged: --check ends with status 1", "CUT SHORT by an interrupt");
        assertThat(dir.resolve("powercut-out/finding-1/finding.properties")).exists();
    }
}
