package dev.powercut.runner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.runner.testing.Manual;
import dev.powercut.runner.testing.Programs;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jar alone, renamed and read-only, under an awkward path, for a user who has no cache directory. */
class PackagingIT {
    private static Path jar;

    @TempDir
    Path work;

    @BeforeAll
    static void copyTheJar(@TempDir Path parent) throws IOException {
        Path home = Files.createDirectory(parent.resolve("Ann's tools, 100% #1 + more"));
        jar = Files.copy(Project.jar(), home.resolve("power cut.jar"));
        assertThat(jar.toFile().setReadOnly() && home.toFile().setReadOnly()).isTrue();
    }

    /** Permissions do not stop root, so this looks. */
    @AfterAll
    static void nothingWasWrittenThere() {
        assertThat(jar.getParent().toFile().list()).containsExactly("power cut.jar");
        assertThat(jar).hasSameBinaryContentAs(Project.jar());
        assertThat(jar.getParent().toFile().setWritable(true)).isTrue();
    }

    @Test
    void runsChaosWithItsReportsAndTheCommandsThatItPrints() {
        assertThat(run(0, "--version")).containsPattern("\\d+\\.\\d+\\.\\d+");
        String failure = run(1, "--seeds 3 --steps 2000 --faults lying-fsync --json a.jsonl");
        for (String label : List.of("reproduce: ", "replay: ")) {
            String command =
                    failure.substring(failure.indexOf(label) + label.length()).split("\n", 2)[0];
            assertThat(command).contains("power cut.jar");
            assertThat(inWork("sh", "-c", command).expect(1).out()).contains("FAIL: ");
        }
        run(1, "report a.jsonl --html a.html --junit-xml a.xml");
        assertThat(work.resolve("a.html")).content().contains("lying-fsync");
        assertThat(work.resolve("a.xml")).content().contains("<failure");
    }

    @Test
    void runsTheTortureCommands() {
        run(0, "torture fill --dir store --seed 1 --ops 50");
        run(0, "torture verify --dir store");
        assertThat(run(0, "torture inspect --dir store")).contains("superblock");
        run(0, "torture corrupt --dir store --flip superblock:9");
        run(1, "torture verify --dir store");
        assertThat(run(0, "torture kill --dir kills --rounds 1")).contains("PASS");
        assertThat(run(0, "torture bitflip --dir flips --flips 1 --ops 500")).contains("PASS");
    }

    @Test
    void compilesAndRecordsAnEngine() throws IOException {
        Files.writeString(
                work.resolve("MyEngine.java"),
                Manual.blocks("your-engine.md", "java").get(0));

        assertThat(run(1, "torture powercut --engine MyEngine.java --ops 10 --states 30"))
                .contains("lost: ");
    }

    @Test
    void cutsThePowerOfALoopDevice() {
        Programs.assumeRuns("test $(id -u) = 0 && losetup -f && xfs_io -V && mkfs.ext4 -V");

        assertThat(run(0, "torture flakey --dir cuts --rounds 1")).contains("PASS");
    }

    @Test
    void bashCompletesCommandsAndOptions() throws IOException {
        String complete = """
                completer=$(complete -p powercut | sed 's/.*-F \\([^ ]*\\).*/\\1/')
                for COMP_LINE in 'powercut tor' 'powercut --reu' 'powercut torture powercut --sta' 'powercut report --ht'
                do
                    COMP_WORDS=($COMP_LINE) COMPREPLY=()
                    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                    $completer
                    echo "${COMPREPLY[*]}"
                done
                """;
        Files.copy(jar, work.resolve("runner.jar"));

        Run bash = inWork("bash", "-c", Manual.blocks("../README.md", "bash").get(0) + complete);

        assertThat(bash.out().lines()).containsExactly("torture", "--reuse-workers", "--states", "--html");
    }

    @Test
    void everyLibraryInsideIsListedWithItsLicence() throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            String list = new String(
                    zip.getInputStream(zip.getEntry("META-INF/THIRD-PARTY.md")).readAllBytes(), UTF_8);
            List<String> rows =
                    list.lines().filter(line -> line.contains("https://")).toList();
            List<String> packages = rows.stream()
                    .map(row -> row.split("\\|", -1)[2].strip().replace('.', '/'))
                    .toList();
            List<String> files = zip.stream().map(ZipEntry::getName).toList();

            assertThat(files)
                    .filteredOn(name -> name.endsWith(".class") && !name.startsWith("dev/powercut/"))
                    .allMatch(name -> packages.stream().anyMatch(name::startsWith));
            assertThat(Pattern.compile("`(.+?)`")
                            .matcher(String.join("\n", rows))
                            .results())
                    .isNotEmpty()
                    .allMatch(named -> files.contains("META-INF/" + named.group(1)));
        }
    }

    private String run(int status, String arguments) {
        return inWork(Project.java(), "-jar", jar, List.of(arguments.split(" ")))
                .expect(status)
                .out();
    }

    private Run inWork(Object... command) {
        ProcessBuilder process = new ProcessBuilder(Run.words(command)).directory(work.toFile());
        process.environment().put("XDG_CACHE_HOME", jar.resolve("no cache").toString());
        return Run.of(process);
    }
}
