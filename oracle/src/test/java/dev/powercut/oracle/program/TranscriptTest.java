package dev.powercut.oracle.program;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.crash.Milestone;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.image.DirectoryImage;
import java.util.List;
import org.junit.jupiter.api.Test;

class TranscriptTest {
    @Test
    void stepsThatThrowAtTheEndOfATestLeaveNoStepRunning() {
        LiveFiles files = new LiveFiles(new FileSystemModel(DirectoryImage.EMPTY, path -> false));
        Transcript transcript = new Transcript(files);
        files.mark(Milestone.Moment.BEGIN.mark(1));
        files.mark(Milestone.Moment.ACKNOWLEDGE.mark(1));
        for (int i = 0; i < 2; i++) {
            files.mark(Milestone.Moment.BEGIN.mark(2));
            files.mark(Milestone.Moment.FAIL.mark(2));
        }

        transcript.adoptMarks(0, "test", List.of("add", "refused", "refused again"));
        transcript.endAcknowledging();

        assertThat(transcript.names()).containsExactly("add");
        assertThat(transcript.stageAt(files.point())).isEqualTo(new StepsSoFar(1, 1));
    }
}
