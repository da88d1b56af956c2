package dev.powercut.runner.chaos;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.powercut.reports.json.JsonFields;
import dev.powercut.runner.testing.Manual;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The chaos run through the built jar. */
class ChaosIT {
    private static final List<Object> SHORT_SWARM = List.of("--swarm", "--steps", 1000, "--json", "-");

    @TempDir
    Path directory;

    @Test
    void everyConfigurationPassesInSeedOrder() {
        List<String> lines = Run.jar("--seeds", "0-23", "--reuse-workers")
                .expect(0)
                .out()
                .lines()
                .toList();
        assertThat(lines.get(14)).isEqualTo("-- chaos v2 seed=7 steps=10000 fsync=0 csum_block=4096 writes=instant");
        assertThat(lines.get(15))
                .matches("OK: \\d{3} writes \\(0 refused with EAGAIN\\), \\d+ deletes, \\d+ syncs, 0 stabilizes,"
                        + " 0 rollbacks, \\d+ crashes, \\d+ clean restarts, \\d+ verified reads, \\d+ disk ops");
        assertThat(lines.get(46)).isEqualTo("-- chaos v1 seed=23 steps=10000 fsync=1 csum_block=16384 writes=instant");
        assertThat(lines).endsWith("Tested: the built-in heap store and journal store", "all ok (24 seed(s))");
    }

    @Test
    void aFaultThatNoSeedCanMeetIsNamedAsNotTested() {
        assertThat(Run.jar("--seed", 1, "--steps", 50, "--faults", "bit-rot,lying-fsync")
                        .expect(0)
                        .out())
                .contains("Not tested: lying-fsync")
                .doesNotContain("Not tested: bit-rot");
    }

    @Test
    void withNoSeedsNamedItRunsTheFixedOnesAndRandomOnes() {
        Run run = Run.jar("--steps", 1, "--reuse-workers").expect(0);
        assertThat(run.out()).contains("--run-seed ", " seed=1 ", " seed=48 ").endsWith("all ok (200 seed(s))\n");
        assertThat(run.out()).doesNotContain(" seed=0 ", " seed=49 ");
    }

    @Test
    void theLargestWorldLeavesAThirdOfTheHeapToTheStore() {
        assertThat(Run.jar("--seeds", 935, "--heap", 170).expect(0).out()).contains(" flood=1 ", "fsync=1");
    }

    @Test
    void aDigestIsTheSameHoweverTheSeedIsRun() {
        List<String> forked = digests(Run.jar("--seeds", "5,16", SHORT_SWARM));
        assertThat(forked).hasSize(2).doesNotHaveDuplicates();
        assertThat(digests(Run.jar("--seeds", "5,16", "--reuse-workers", "--jobs", 1, SHORT_SWARM)))
                .isEqualTo(forked);
        assertThat(digests(Run.jar("--seed", 16, SHORT_SWARM))).containsExactly(forked.get(1));
        Run tracedForked = Run.jar("--seeds", 16, "-v", SHORT_SWARM);
        Run tracedHere = Run.jar("--seed", 16, "-v", SHORT_SWARM);
        assertThat(digests(tracedForked)).isEqualTo(digests(tracedHere)).containsExactly(forked.get(1));
        assertThat(tracedForked.err()).isEqualTo(tracedHere.err()).contains("world: ", "disk write r", ", takes ");
    }

    @Test
    void aDigestIsTheSameOnAnotherJdk() {
        String home = System.getenv("OTHER_JAVA_HOME");
        assumeTrue(home != null, "skipped: set OTHER_JAVA_HOME to a second JDK");
        List<Object> arguments = List.of("--seeds", "0-23", "--reuse-workers", SHORT_SWARM);
        Run other =
                Run.of(new ProcessBuilder(Run.words(Path.of(home, "bin", "java"), "-jar", Project.jar(), arguments)));
        assertThat(digests(other)).hasSize(24).isEqualTo(digests(Run.jar(arguments)));
    }

    @Test
    void theCommandsOfAFailureRepeatItFromAPathWithSpaces() throws IOException {
        Path jar = Files.copy(
                Project.jar(),
                Files.createDirectory(directory.resolve("it's here")).resolve("my runner.jar"));
        List<Object> arguments = List.of("--seeds", "4,6", "--p-delete", 9, "--faults", "lying-fsync");
        Run run = Run.of(new ProcessBuilder(Run.words(Project.java(), "-jar", jar, arguments))
                        .directory(jar.getParent().toFile()))
                .expect(1);
        assertThat(run.out())
                .contains("shrunk from", "power fails", "dropped:")
                .endsWith("Failing seeds: 4\n1 of 2 seed(s) failed\n");
        String check = find(run, "FAIL: (\\S+)");
        assertThat(paste(find(run, "reproduce: (.*)")).out()).contains(find(run, "(?s)(FAIL: .*?)reproduce"));
        assertThat(paste(find(run, "replay: (.*)")).out()).contains("FAIL: " + check, "dropped:");
    }

    @Test
    void theManualsStorePassesAndFailsWithoutAnFsync() throws IOException {
        String example = "docs/examples/SnapshotStore.java";
        String source = Files.readString(Project.root().resolve(example));
        String commands = String.join("", Manual.blocks("block-stores.md", "sh"));
        Files.createSymbolicLink(directory.resolve("runner"), Project.root().resolve("runner"));
        Files.createDirectories(directory.resolve(example).getParent());

        Files.writeString(directory.resolve(example), source);
        assertThat(Manual.run(commands, directory).expect(0).out())
                .endsWith("Tested: SnapshotStore\nall ok (24 seed(s))\n");

        Files.writeString(
                directory.resolve(example),
                source.replace("fsync(() -> commit(reply, version))", "commit(reply, version)"));
        String oneSeed = commands.replace("--seeds 40-63", "--seeds 3 --shrink-time 0");
        assertThat(Manual.run(oneSeed, directory).expect(1).out()).contains("FAIL: torn-object");
    }

    @Test
    void aDamagedScheduleIsNamedWithItsLine() throws IOException {
        Path file = Files.writeString(directory.resolve("x"), "powercut-schedule 1\r\nconfig 3\r\n\r\nsnyc\r\nend\r\n");
        assertThat(Run.jar("--replay", file).expect(2).output())
                .isEqualTo("error: " + file + " line 4: unknown word 'snyc'\n");
    }

    @Test
    void helpHasTheDefaultsAndTheConfigurations() {
        assertThat(Run.jar("-h").expect(0).out())
                .contains("--p-write=W", "Default: 60.", " 7  v2 fsync=0 csum_block=4096 writes=instant", "23  v1");
        assertThat(Run.jar("-h").out().replaceAll("\\s+", " "))
                .as("wrapped between words")
                .contains("give stay fixed.");
        assertThat(Run.jar("--version").expect(0).out()).matches("Powercut \\d+\\.\\d+\\.\\d+\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --config 24                    | from 0 to 23
            --seeds 9-3                    | runs backwards
            --seeds 1,,2                   | a seed is a number
            --seed -1                      | a seed is a number
            --max-inflight 0               | from 1 to
            --steps many                   | --steps
            --faults bad-luck              | unknown fault
            --shard 5/4                    | I/N
            --shard 1/2                    | --run-seed
            --seed 1 --seeds 1-2           | does not go with
            --shrink                       | needs --seed
            --plain --swarm                | does not go with
            --journal-kib 201              | multiple of 4
            --store com.acme.Missing       | no class com.acme.Missing
            --store=                       | --store must not be empty
            --class-path src               | needs --store
            --html no/such/page.html       | no such directory
            --random 0                     | no seed to run
            --frobnicate                   | Unknown option
            --p-wait 0 --p-write 0 --p-delete 0 --p-read 0 --p-sync 0 --p-stabilize 0 --p-rollback 0 --p-restart 0 --p-crash 0 | every weight
            """)
    void aWrongCallGetsOneLineAndLosesNothing(String call, String reason) throws IOException {
        Path earlier = Files.writeString(directory.resolve("results.jsonl"), "earlier");
        Run run = Run.jar(List.of(call.split(" ")), "--json", earlier).expect(2);
        assertThat(run.output()).startsWith("error: ").contains(reason).hasLineCount(1);
        assertThat(earlier).hasContent("earlier");
    }

    private static List<String> digests(Run run) {
        return run.expect(0)
                .out()
                .lines()
                .map(line -> JsonFields.parse(line).text("digest"))
                .toList();
    }

    private static String find(Run run, String regex) {
        Matcher matcher = Pattern.compile(regex).matcher(run.out());
        assertThat(matcher.find()).as(regex + " in " + run).isTrue();
        return matcher.group(1);
    }

    private static Run paste(String command) {
        return Run.of(new ProcessBuilder("sh", "-c", command)).expect(1);
    }
}
