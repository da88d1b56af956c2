package dev.powercut.runner.gallery.known;

import dev.powercut.engine.api.Change;
import dev.powercut.runner.gallery.support.BaseLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Broken: a large value is staged in a file that recovery does not remove, so each later one throws like a refusal. */
public final class LeftoverBlocksLargeValues extends BaseLog {
    public LeftoverBlocksLargeValues(Path dir) throws IOException {
        super(dir);
        open(dir.resolve("log"));
    }

    @Override
    protected void store(Change change) throws Exception {
        Path staged =
                change.value() != null && change.value().length > 8000 ? Files.createFile(dir.resolve("staged")) : null;
        super.store(change);
        if (staged != null) {
            Files.delete(staged);
        }
    }
}
