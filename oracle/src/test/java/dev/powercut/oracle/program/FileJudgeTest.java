package dev.powercut.oracle.program;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.crash.Explorer;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.files.Node;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.Attributes;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The rules by which files are judged, on recordings that are written by hand. */
class FileJudgeTest {
    private final LiveFiles files = new LiveFiles(new FileSystemModel(path -> false));
    private final Transcript transcript = new Transcript(files);

    private void step(Runnable calls) {
        transcript.begin("step");
        calls.run();
        transcript.finish();
    }

    private void syncedStep(Runnable calls) {
        step(() -> {
            calls.run();
            files.sync(FileCall.Sync.Call.EVERYTHING, Node.ROOT, files.point());
        });
    }

    /** All or nothing, but not durable. */
    private void save(String path, String text) {
        Node file = files.create("tmp", Attributes.of(0644));
        files.write(file, 0, text.getBytes(UTF_8));
        files.sync(FileCall.Sync.Call.FSYNC, file, files.point());
        files.rename("tmp", path, false);
    }

    private List<String> findings(Promise promise) {
        Explorer<ProgramSubject<IntactFiles>, ProgramViolation> explorer =
                new Explorer<>(new FileJudge(promise), List.of(Profile.values()), 1);
        explorer.add(new ProgramSubject<>(transcript, new IntactFiles(transcript), false, null), 500);
        explorer.explore(500, false, () -> {});
        explorer.explainFailures();
        return explorer.causes().stream()
                .map(cause -> cause.example().violation())
                .map(wrong -> wrong instanceof ProgramViolation.WrongFile file
                        ? wrong.verdict().label() + " " + file.path()
                        : "both gone")
                .distinct()
                .toList();
    }

    @Test
    void temporaryNamesAreIgnored() {
        syncedStep(() -> save("a", "one"));
        syncedStep(() -> save("a", "two"));

        assertThat(findings(Promise.DURABLE)).isEmpty();
    }

    @Test
    void aFinishedStepMayBeLostOnlyUnderAtomic() {
        syncedStep(() -> save("a", "one"));
        step(() -> save("a", "two"));

        assertThat(findings(Promise.DURABLE)).containsExactly("lost a");
        assertThat(findings(Promise.ATOMIC)).isEmpty();
    }

    @Test
    void aRemovedFileThatComesBackIsALostStep() {
        syncedStep(() -> save("a", "one"));
        step(() -> files.unlink("a"));

        assertThat(findings(Promise.DURABLE)).containsExactly("lost a");
        assertThat(findings(Promise.ATOMIC)).isEmpty();
    }

    @Test
    void aRemovedNameMayServeAsATemporaryOneLater() {
        syncedStep(() -> files.create("lock", Attributes.of(0644)));
        syncedStep(() -> files.unlink("lock"));
        step(() -> {
            files.write(files.create("lock", Attributes.of(0644)), 0, new byte[] {1});
            files.unlink("lock");
        });

        assertThat(findings(Promise.DURABLE)).isEmpty();
    }

    @Test
    void whatOnlyALaterStepLeavesIsNotLegalYet() {
        syncedStep(() -> save("a", "one"));
        syncedStep(() -> {
            save("a", "three");
            save("a", "two");
        });
        syncedStep(() -> save("a", "three"));

        assertThat(findings(Promise.DURABLE)).containsExactly("corrupt a");
    }

    @Test
    void aModeIsPartOfAFile() {
        syncedStep(() -> {
            save("a", "one");
            files.chmod(files.get("a"), 0600);
        });

        assertThat(findings(Promise.ATOMIC)).containsExactly("corrupt a");
    }

    @Test
    void filesNeedNotAgreeWithEachOther() {
        syncedStep(() -> {
            save("a", "one");
            save("b", "one");
        });

        assertThat(findings(Promise.DURABLE)).isEmpty();
    }

    @Test
    void aFileMayGoOnlyOnceItsSuccessorIsThere() {
        syncedStep(() -> save("a", "one"));
        syncedStep(() -> {
            files.unlink("a");
            save("b", "packed");
        });
        assertThat(findings(Promise.DURABLE)).containsExactly("both gone");
        assertThat(findings(Promise.ATOMIC))
                .as("before the first step, neither was there")
                .isEmpty();
    }

    @Test
    void aFileMayGoOnceItsSuccessorIsSynced() {
        syncedStep(() -> save("a", "one"));
        syncedStep(() -> {
            save("b", "one");
            files.sync(FileCall.Sync.Call.FSYNC, Node.ROOT, files.point());
            files.unlink("a");
        });
        assertThat(findings(Promise.DURABLE)).isEmpty();
    }
}
