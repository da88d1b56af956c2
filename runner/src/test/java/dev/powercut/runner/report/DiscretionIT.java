package dev.powercut.runner.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.runner.cli.ShellCommand;
import dev.powercut.runner.testing.Manual;
import dev.powercut.runner.testing.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Reports go to CI artifacts, which many people can read. */
class DiscretionIT {
    private static final String REPORTS = " --states 10 --jobs 1 --json r.json --html r.html --junit-xml r.xml";

    @TempDir
    Path dir;

    @Test
    void aPasswordIsInNoOutputAndThePrintedCommandTakesItFromTheEnvironment() throws IOException {
        Files.writeString(dir.resolve("Lossy.java"), """
                import java.nio.file.*;
                import java.util.*;
                public class Lossy implements dev.powercut.engine.api.KeyValueEngine {
                    final Path dir;
                    final String password;
                    public Lossy(Path dir, Map<String, String> set) { this.dir = dir; password = set.get("password"); }
                    Path file(byte[] key) { return dir.resolve(UUID.nameUUIDFromBytes(key).toString()); }
                    public void put(byte[] key, byte[] value) throws Exception { Files.write(file(key), value); }
                    public byte[] get(byte[] key) throws Exception {
                        if (!password.equals("s3cr3t x")) System.exit(9);
                        byte[] value = Files.exists(file(key)) ? Files.readAllBytes(file(key)) : null;
                        if (value != null && value.length == 0) throw new Exception("login with " + password);
                        return value;
                    }
                    public void delete(byte[] key) throws Exception { Files.deleteIfExists(file(key)); }
                    public void close() {}
                }
                """);
        Run run = shell(
                        "torture powercut --engine Lossy.java --set 'password=s3cr3t x' --set url=db://u:s3cr3t-y@h --ops 4 --value-size 9"
                                + REPORTS)
                .expect(1);

        assertThat(run.output()).contains("login with ${POWERCUT_SECRET_1}").doesNotContain("s3cr3t");
        assertThat(Manual.run("! grep -rl s3cr3t r.* powercut-out", dir).out()).isEmpty();
        String reopen = run.out().replaceFirst("(?s).*?open it again: +(.*?)\n.*", "$1");
        assertThat(Manual.run(reopen, dir).expect(2).err()).contains("POWERCUT_SECRET_1 is not set");
        assertThat(Manual.run("POWERCUT_SECRET_1='s3cr3t x' POWERCUT_SECRET_2=y " + reopen, dir)
                        .expect(1)
                        .out())
                .contains("still fails")
                .doesNotContain("s3cr3t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        true                 | echo new > f            | r--
        chmod 600 start/f    | echo new > f            | ---
        chmod 700 start      | echo new > f            | ---
        true                 | umask 077; echo new > g | ---
        """)
    void whatWeWriteIsNoMoreReadableThanWhatItQuotes(String before, String step, String others) throws IOException {
        Manual.run("umask 022; mkdir start; echo old > start/f; " + before, dir).expect(0);
        shell("torture program --from start --step '" + step + "'" + REPORTS).expect(1);
        shell("report r.json --html merged.html").expect(1);

        for (String output : List.of("r.json", "r.html", "r.xml", "merged.html", "powercut-out/finding-1")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(dir.resolve(output)))
                            .replace('x', '-'))
                    .as(output)
                    .endsWith(others + others);
        }
    }

    @Test
    void twoProgramsHaveTwoNamesInTheXml() throws IOException {
        List<String> names = new ArrayList<>();
        for (String options :
                List.of("--setup 'echo a > f'", "--setup 'echo a > f' --random 1", "--setup 'echo b > f'")) {
            shell("torture program --step 'echo new > f' " + options + REPORTS).expect(1);
            names.add(Files.readString(dir.resolve("r.xml")).replaceFirst("(?s).*?classname=\"(.*?)\".*", "$1"));
        }

        assertThat(names.get(0)).contains("echo new").isEqualTo(names.get(1)).isNotEqualTo(names.get(2));
    }

    private Run shell(String arguments) throws IOException {
        // A copy of the jar would make class archives of its own.
        return Manual.run("umask 022; " + ShellCommand.line(Run.jarCommand()) + " " + arguments, dir);
    }
}
