package dev.powercut.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.powercut.runner.testing.Manual;
import dev.powercut.runner.testing.Programs;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive, unpacked outside the checkout, with a link to its launcher on the PATH. */
class ArchiveIT {
    @TempDir
    static Path directory;

    @BeforeAll
    static void unpack() throws IOException {
        String version = Run.jar("--version").out().strip().replace("Powercut ", "");
        Path archive = Project.root().resolve("runner/target/powercut-" + version + ".tar.gz");
        assumeTrue(Files.exists(archive), "-Dquick made no archive");
        Path home = Files.createDirectory(directory.resolve("my tools"));
        Run.of(new ProcessBuilder(Run.words("tar", "-xzf", archive, "--strip-components=1", "-C", home)))
                .expect(0);
        Files.createSymbolicLink(
                Files.createDirectory(directory.resolve("bin")).resolve("pc"), home.resolve("bin/powercut"));
    }

    @Test
    void printedCommandsUseTheNameThatItWasStartedBy() throws IOException {
        String failing = " --seeds 3 --steps 2000 --faults lying-fsync --shrink-time 0";
        assertThat(shell("pc" + failing + " --html page.html").expect(1).out())
                .contains("reproduce: pc --seed 3")
                .doesNotContain("java");
        assertThat(directory.resolve("page.html"))
                .content()
                .contains("<code>pc ")
                .doesNotContain("java -jar");
        assertThat(shell("'my tools/bin/powercut' torture program -h").expect(0).out())
                .startsWith("Usage: 'my tools/bin/powercut' torture program ");
    }

    @Test
    void aMissingJavaIsNoVerdict() throws IOException {
        assertThat(shell("JAVA_HOME=nowhere pc").expect(2).err()).contains("install a JDK");
    }

    @Test
    void bashLoadsItsCompletion() throws IOException {
        assertThat(shell("bash -c '. my*/share/bash-completion/completions/powercut; complete -p powercut'")
                        .expect(0)
                        .out())
                .endsWith(" powercut\n");
    }

    @Test
    void theManPageHasEveryCommandAndNoWarning() throws IOException {
        Programs.assumeRuns("groff -man -Tascii </dev/null");
        Run page = shell("groff -man -Tascii -ww -P-cbou my*/share/man/man1/powercut.1")
                .expect(0);

        assertThat(page.err()).isEmpty();
        assertThat(page.out())
                .contains("powercut torture program", "powercut run", "--step CMD", "'\"$POWERCUT_CWD\"/save new'");
    }

    private static Run shell(String command) throws IOException {
        return Manual.run("PATH=$PWD/bin:$PATH; " + command, directory);
    }
}
