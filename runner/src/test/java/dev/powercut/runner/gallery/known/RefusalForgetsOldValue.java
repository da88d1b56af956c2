package dev.powercut.runner.gallery.known;

import dev.powercut.engine.api.Change;
import dev.powercut.runner.gallery.support.BaseLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Broken: a put that it refuses has already taken the old value out of memory. The files stay right. */
public final class RefusalForgetsOldValue extends BaseLog {
    public RefusalForgetsOldValue(Path dir) throws IOException {
        super(dir);
        open(dir.resolve("log"));
    }

    @Override
    public void put(byte[] key, byte[] value) throws Exception {
        table.apply(List.of(new Change(key, null)));
        if (value.length > 8000) {
            throw new IOException("too large");
        }
        super.put(key, value);
    }
}
