package dev.powercut.runner.gallery.known;

import dev.powercut.engine.api.Change;
import dev.powercut.runner.gallery.support.BaseLog;
import java.io.IOException;
import java.nio.file.Path;

/** Correct: it refuses every empty value, and a large one once its log is long. */
public final class RefusesWhatDoesNotFit extends BaseLog {
    public RefusesWhatDoesNotFit(Path dir) throws IOException {
        super(dir);
        open(dir.resolve("log"));
    }

    @Override
    protected void store(Change change) throws Exception {
        byte[] value = change.value();
        if (value != null && (value.length == 0 || (value.length > 8000 && end > 50_000))) {
            throw new IOException("no room for " + value.length + " bytes");
        }
        super.store(change);
    }
}
