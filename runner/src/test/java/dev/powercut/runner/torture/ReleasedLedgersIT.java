package dev.powercut.runner.torture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.image.FileTrees;
import dev.powercut.runner.gallery.promises.GroupCommitStore;
import dev.powercut.runner.testing.Project;
import dev.powercut.runner.testing.Run;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Directories that release 0.1.0 filled and, from format-two on, commit 06f44ce, with the verdicts that they gave. They are never written again. */
class ReleasedLedgersIT {
    @TempDir
    Path parent;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            in-doubt   | 4 | 7 operations of 1 fill(s), 1 in doubt | 12 operations of 2 fill(s), 0 in doubt
            settled    | 4 | 7 operations of 3 fill(s)             | 12 operations of 4 fill(s), 0 in doubt
            foreign    | 4 | 12 operations of 2 fill(s), 1 in doubt | 17 operations of 3 fill(s), 0 in doubt
            format-two | 5 | 6 operations of 2 fill(s), 1 in doubt | 11 operations of 3 fill(s), 0 in doubt
            batches    | 8 | 15 operations of 1 fill(s)            | 20 operations of 2 fill(s)
            """)
    void itVerifiesUnchangedAndTakesAnotherFill(String name, int keys, String before, String after) throws Exception {
        Path dir = parent.resolve(name);
        Path fixture =
                Path.of(getClass().getResource("/released/ledgers/" + name).toURI());
        FileTrees.copy(fixture, dir);
        List<String> options = Run.words(
                "--dir",
                dir,
                switch (name) {
                    case "foreign" -> ForeignEngineIT.ENGINE;
                    case "batches" ->
                        Run.words("--engine", GroupCommitStore.class.getName(), "--class-path", Project.testClasses());
                    default -> List.of();
                });

        assertThat(Run.jar("torture", "verify", options).expect(0).out())
                .contains("OK: 0 lost, 0 corrupt, 0 damaged; " + keys + " keys checked against " + before);
        assertThat(dir.resolve("acked.log")).hasSameBinaryContentAs(fixture.resolve("acked.log"));

        Run.jar("torture", "fill", options, "--seed", 1, "--ops", 5).expect(0);
        assertThat(Run.jar("torture", "verify", options).expect(0).out()).contains(after);
    }
}
