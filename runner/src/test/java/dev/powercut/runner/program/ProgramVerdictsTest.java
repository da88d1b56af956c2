package dev.powercut.runner.program;

import static dev.powercut.runner.program.ProgramRuns.OLD;
import static dev.powercut.runner.program.ProgramRuns.SAFE;
import static dev.powercut.runner.program.ProgramRuns.UNSYNCED;
import static dev.powercut.runner.program.ProgramRuns.verdicts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.program.Program;
import dev.powercut.reports.powercut.PowercutFinding;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.runner.cli.ShellCommand;
import dev.powercut.runner.engines.StartingState;
import dev.powercut.runner.testing.Programs;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real programs under the real supervisor. {@code scripts/real-programs.sh} has many more. */
class ProgramVerdictsTest {
    private static final String LOGGED = "for n in 1 2 3; do echo $n >> log; %s echo $n; done";
    private static final String HAS_ALL_PRINTED =
            "while read -r n; do grep -aqx $n log || exit; done < \"$POWERCUT_OUTPUT\"";

    private Path directory;
    private ProgramRuns runs;

    @BeforeEach
    void start(@TempDir Path temporary) {
        directory = temporary;
        runs = new ProgramRuns(temporary);
    }

    @ParameterizedTest
    @CsvSource({
        "sh, save.sh, in-place, durable, corrupt lost",
        "sh, save.sh, in-place, atomic, corrupt",
        "sh, save.sh, rename, durable, corrupt lost",
        "sh, save.sh, rename, atomic, corrupt",
        "sh, save.sh, sync-file, durable, lost",
        "sh, save.sh, sync-file, atomic, pass",
        "sh, save.sh, sync-directory, durable, pass",
        "sh, save.sh, sync-directory, atomic, pass",
        "python3, save.py, sync-file, durable, lost",
        "node, save.js, sync-directory, durable, pass"
    })
    void eachWayOfSavingGetsItsVerdict(String interpreter, String script, String way, String promise, String expected) {
        Programs.assumeRuns("command -v " + interpreter);
        String step = ShellCommand.line(List.of(
                interpreter,
                Project.testClasses().resolve("program").resolve(script).toString(),
                way));

        assertThat(verdicts(runs.files(OLD, step, promise))).isEqualTo(expected);
    }

    @Test
    void aFindingInAJavaProgramNamesTheLineOfSource() {
        String source = Project.testClasses().resolve("program/Save.java").toString();
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-d", directory.toString(), source))
                .isZero();
        PowercutResult result = runs.files(
                OLD,
                ShellCommand.line(Run.words(Project.java(), "-Xint", "-cp", directory, "Save", "sync-file")),
                "durable");

        assertThat(verdicts(result)).isEqualTo("lost");
        assertThat(result.findings().get(0).explanation())
                .anyMatch(line -> line.endsWith("at Save.main(Save.java:19)"));
    }

    @Test
    void anObserverTellsLostFromCorruptFromDamaged() {
        PowercutResult result = runs.observe(OLD, UNSYNCED, "echo head; cat config");

        assertThat(result.findings())
                .extracting(PowercutFinding::summary)
                .anyMatch(summary -> summary.endsWith("what it did before step 1\nfrom line 2:\n- new\n+ old"))
                .anyMatch(summary -> summary.contains("what no intact copy had"));
        assertThat(verdicts(runs.observe(OLD, UNSYNCED, "grep '[a-z]' config"))).isEqualTo("damaged lost");
        assertThat(verdicts(runs.observe(OLD, SAFE, "cat config; rm config"))).isEqualTo("pass");
    }

    @Test
    void aMistakeOnOneFileDoesNotHideThatOnAnother() {
        assertThat(runs.files("echo 0 | tee b c", "echo 1 > b; sync b; echo 2 > c; sync c", "durable")
                        .findings())
                .extracting(PowercutFinding::cause)
                .containsExactly("wrong-after:O_TRUNC:b", "wrong-after:O_TRUNC:c");
    }

    @Test
    void oneMistakeIsNotReducedToAnotherWithTheSameVerdict() {
        String check = "if grep -q done \"$POWERCUT_OUTPUT\"; then grep -qx new config; else test -s config; fi";
        assertThat(runs.check(OLD, "echo new > t && sync t && rm config && mv t config && echo done", check)
                        .findings())
                .extracting(PowercutFinding::cause)
                .contains("wrong-after:unlink:config")
                .anyMatch(cause -> cause.startsWith("unsynced:"));
    }

    @Test
    void aNameThatItsStepRenamesIsCalledAfterItsTarget() {
        assertThat(runs.files(OLD, "echo new > config.qks && mv config.qks config", "atomic")
                        .findings())
                .extracting(PowercutFinding::cause)
                .containsExactly("unsynced:write:config~");
    }

    @Test
    void aFileSystemThatNeedsOtherLossesForTheSameCauseIsNotCleared() {
        Programs.assumeRuns("command -v git");
        assertThat(runs.observe("git init -q .", "git config a.b c && sync .git", "git config -l --local")
                        .findings())
                .isNotEmpty()
                .allSatisfy(finding -> assertThat(finding.where().notOn()).isEmpty());
    }

    @Test
    void anObserverSeesFilesThatDisagree() {
        String step = "for f in a b; do echo new > tmp && sync tmp && mv tmp $f && sync .; done";

        assertThat(verdicts(runs.files("echo old | tee a b", step, "durable"))).isEqualTo("pass");
        assertThat(verdicts(runs.observe("echo old | tee a b", step, "cat a b")))
                .isEqualTo("corrupt");
    }

    @Test
    void aCheckHoldsAStepToWhatItHadPrinted() {
        PowercutResult early = runs.check(": > log", LOGGED.formatted("") + "; sync log", HAS_ALL_PRINTED);

        assertThat(verdicts(early)).isEqualTo("damaged");
        assertThat(String.join("\n", early.findings().get(0).explanation()))
                .containsPattern("no fsync of \"log\" .* it prints \"\\d\"");
        assertThat(verdicts(runs.check(": > log", LOGGED.formatted("sync log;"), HAS_ALL_PRINTED)))
                .isEqualTo("pass");
    }

    @Test
    void aProgramThatStoresAndPrintsItsPathGetsATrueVerdict() {
        String setup = OLD + "; echo \"$POWERCUT_DIR/config\" > where";
        String observe = "pwd; cat \"$(cat where)\"";

        assertThat(verdicts(runs.observe(setup, SAFE, observe))).isEqualTo("pass");
        assertThat(verdicts(runs.observe(setup, UNSYNCED, observe))).isEqualTo("corrupt lost");
    }

    @Test
    void anObserverThatCannotRunBesideItselfRunsAlone() {
        Programs.assumeRuns("unshare --map-root-user --mount true");
        String lock = ShellCommand.line(List.of(directory.resolve("lock").toString()));
        PowercutResult result =
                runs.observe(OLD, SAFE, "mkdir " + lock + " || exit; sleep 0.02; cat config; rmdir " + lock);

        assertThat(verdicts(result)).isEqualTo("pass");
    }

    @Test
    void soDoesOneThatMindsNeighboursOnlyOnCrashStates() {
        Programs.assumeRuns("unshare --map-root-user --mount true");
        String lock = ShellCommand.line(List.of(directory.resolve("lock").toString()));
        String recover = "if [ -e tmp ]; then mkdir " + lock + " || exit; sleep 0.05; rmdir " + lock + "; fi; ";

        assertThat(verdicts(runs.observe(OLD, SAFE, recover + "cat config"))).isEqualTo("pass");
    }

    @Test
    void anObserverThatPrintsTheSameAtEveryStepIsPointedOut() {
        assertThat(runs.observe(OLD, UNSYNCED, "echo fine").notes())
                .anyMatch(note -> note.contains("the same at every step"));
    }

    @Test
    void theDirectoryOfFromIsNeverChangedAndItsTimesAreKept() throws IOException {
        Path from = Files.createDirectory(directory.resolve("it's mine"));
        Files.setLastModifiedTime(Files.writeString(from.resolve("config"), "old\n"), FileTime.fromMillis(1000));
        Program program = Program.of(
                List.of("test $(stat -c %Y config) = 1 && echo new > config"), "cat config; rm config", null, "atomic");

        assertThat(verdicts(runs.run(new StartingState(null, from), program))).isEqualTo("corrupt");
        assertThat(FileTrees.files(from)).containsExactly(from.resolve("config"));
        assertThat(from.resolve("config")).hasContent("old");
    }

    @Test
    void gitWithAllItsFsyncsStillLosesACommit() {
        Programs.assumeRuns("git help --config | grep -qx core.fsync");
        String git = "git -c user.name=a -c user.email=a@example.org -c core.fsync=all -c maintenance.auto=false ";
        // The next commit would trip over the lock files of this one.
        Program program = Program.of(
                        List.of(git + "commit -q --allow-empty -m one"), "git log --format=%s", null, "durable")
                .withThen("true");
        PowercutResult result = runs.run(
                new StartingState("git init -q --template= . && " + git + "commit -q --allow-empty -m zero", null),
                program);

        assertThat(result.findings())
                .filteredOn(finding -> finding.where().fileSystems().contains(Profile.EXT4))
                .extracting(PowercutFinding::verdict)
                .containsOnly(Verdict.LOST);
    }

    @Test
    void theDirectoryThatLacksItsSyncIsNamed() {
        assertThat(runs.check(
                                "mkdir queue done; echo j > queue/1",
                                "mv queue/1 done/1 && sync done && echo moved",
                                "! grep -q moved \"$POWERCUT_OUTPUT\" || ! test -e queue/1")
                        .findings()
                        .get(0)
                        .explanation())
                .anyMatch(line -> line.startsWith("no fsync of the directory \"queue\" comes"));
    }

    @Test
    void aFindingShowsWhatItsOwnMistakeMakesTheCommandSayOnBothStreams() {
        String check =
                "echo started >&2; seq 30; if [ -d lock ]; then echo locked; exit 1; fi; if grep -aqv '^[ab]$' log; then echo bad log; seq 30; exit 1; fi";
        assertThat(runs.check("echo a > log", "mkdir lock && echo b >> log && rmdir lock", check)
                        .findings())
                .hasSize(2)
                .allSatisfy(finding -> assertThat(finding.summary())
                        .contains(finding.cause().endsWith(":log") ? "\nbad log" : "\nlocked", "\nstarted"));
    }

    @Test
    void aRecoveryThatIsOnlySlowIsNoFinding() {
        ProgramRuns impatient = new ProgramRuns(directory, 1, Duration.ofSeconds(2), List.of());
        String once = ShellCommand.line(List.of(directory.resolve("once").toString()));
        assertThat(verdicts(impatient.check(OLD, SAFE, "if [ -e tmp ] && mkdir " + once + "; then sleep 2.2; fi")))
                .isEqualTo("pass");
    }

    @Test
    void aPassThatMayRestOnASyncOfEverythingSaysSo() {
        assertThat(runs.files(OLD, "echo new > tmp && sync tmp && mv tmp config && sync -f .", "durable")
                        .notes())
                .anyMatch(note -> note.contains("syncfs"));
    }

    @Test
    void stepsThatAFindingDoesNotNeedAreLeftOut() {
        List<String> steps = List.of(SAFE, SAFE.replace("new", "newer"), "echo 1 > tmp && sync tmp && mv tmp other");
        assertThat(runs.run(new StartingState(OLD, null), Program.of(steps, null, null, "durable"))
                        .findings())
                .singleElement()
                .satisfies(finding ->
                        assertThat(finding.explanation()).anyMatch(line -> line.endsWith("with only step 3")))
                .extracting(PowercutFinding::cause)
                .isEqualTo("unsynced:rename:other~");
    }
}
