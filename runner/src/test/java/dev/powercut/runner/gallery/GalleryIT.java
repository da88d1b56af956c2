package dev.powercut.runner.gallery;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One engine of the gallery for each kind of verdict, with the least work that shows it. The script runs them all. */
class GalleryIT {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DsyncAppendLog           | powercut | --ops 40 --value-size 100-6000 --states 150
            PidFileLog               | powercut | --ops 12 --value-size 100-6000 --states 30
            XattrChecksumFiles       | powercut | --ops 12 --value-size 100-6000 --states 40
            LogBesideDirectory       | powercut | --ops 12 --value-size 100-6000 --states 30
            HeaderOnlyIfAbsent       | powercut | --ops 12 --value-size 100-6000 --states 80
            CheckpointTruncatesLog   | powercut | --ops 60 --keys 8 --value-size 100-6000 --states 400
            RenameSyncsSourceOnly    | powercut | --ops 12 --value-size 100-6000 --states 40
            LargeValueUnsynced       | powercut | --ops 30 --states 60
            RefusesWhatDoesNotFit    | powercut | --ops 40 --value-size 100-20000 --states 100
            LeftoverBlocksLargeValues | powercut | --ops 20 --value-size 7000-20000 --states 60
            PickyLog stops-after-a-refusal | powercut | --ops 20 --states 10
            PickyLog large-overwrite | powercut | --ops 20 --states 10
            PickyLog                 | powercut | --ops 20 --states 10
            RefusalForgetsOldValue   | powercut | --ops 40 --keys 3 --value-size 1000-12000 --states 10
            CloseSwallowsError --promise ordered --faults write-errors | powercut | --ops 12 --value-size 100-200 --states 20
            StaleReadCache           | powercut | --ops 60 --value-size 100-6000 --states 10
            RecoveryRewritesInPlace  | powercut | --ops 30 --value-size 100-6000 --states 1500
            GroupCommitStore scan-shows-internal-key | powercut | --ops 12 --value-size 100-3000 --states 20
            GroupCommitStore large-batch-split | powercut | --states 400
            GroupCommitStore         | powercut | --ops 100 --value-size 100-3000 --states 300
            SymlinkLog               | kill     | --rounds 1
            XattrChecksumFiles       | verify   | --seed 1
            """)
    void getsItsDueVerdict(String name, String command, String options, @TempDir Path dir) {
        Gallery.Entry entry = Gallery.ENTRIES.stream()
                .filter(each -> each.toString().equals(name))
                .findFirst()
                .orElseThrow();
        GalleryRun.Outcome outcome = GalleryRun.run(entry, command, dir, List.of(options.split(" ", -1)));
        assertThat(outcome.right()).as("%s", outcome.run()).isTrue();
    }
}
