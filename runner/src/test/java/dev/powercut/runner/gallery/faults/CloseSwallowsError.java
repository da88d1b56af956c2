package dev.powercut.runner.gallery.faults;

import dev.powercut.engine.api.Change;
import dev.powercut.runner.gallery.support.BaseLog;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;

/** Broken: it promises only order and writes when it is closed, and that close returns even if the write fails. */
public final class CloseSwallowsError extends BaseLog {
    private final ByteArrayOutputStream buffer = new ByteArrayOutputStream();

    public CloseSwallowsError(Path dir) throws IOException {
        super(dir);
        open(dir.resolve("log"));
    }

    @Override
    protected void store(Change change) {
        buffer.writeBytes(encode(change));
    }

    @Override
    public void close() throws IOException {
        try {
            append(buffer.toByteArray());
            force();
        } catch (IOException ignored) {
            // This is the flaw.
        }
        super.close();
    }
}
