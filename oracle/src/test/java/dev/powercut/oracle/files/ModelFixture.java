package dev.powercut.oracle.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.image.Page;
import org.assertj.core.api.AbstractCollectionAssert;

/** A directory to make calls on, in which one letter stands for {@link #scale} bytes. */
abstract class ModelFixture {
    final LiveFiles files = new LiveFiles(new FileSystemModel(path -> path.endsWith(".scratch")));
    int scale = Page.PAGE;

    Node durable(String path, String contents) {
        Node file = files.create(path);
        write(file, 0, contents);
        syncEverything();
        return file;
    }

    void write(Node file, int at, String contents) {
        files.write(file, (long) at * scale, Outcomes.bytes(contents, scale));
    }

    void rename(String from, String to) {
        files.rename(from, to, false);
    }

    void fsync(Node node) {
        files.sync(Sync.Call.FSYNC, node, files.point());
    }

    void fdatasync(Node node) {
        files.sync(Sync.Call.FDATASYNC, node, files.point());
    }

    void syncEverything() {
        files.sync(Sync.Call.EVERYTHING, Node.ROOT, files.point());
    }

    void assertLeaves(Profile profile, String... outcomes) {
        assertThatOutcomes(profile).containsExactlyInAnyOrder(outcomes);
    }

    AbstractCollectionAssert<?, ?, String, ?> assertThatOutcomes(Profile profile) {
        return assertThat(Outcomes.of(files, profile, scale)).as(profile.toString());
    }
}
