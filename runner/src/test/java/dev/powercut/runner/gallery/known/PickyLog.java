package dev.powercut.runner.gallery.known;

import dev.powercut.engine.api.Change;
import dev.powercut.runner.gallery.support.BaseLog;
import dev.powercut.runner.gallery.support.FlawSetting;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Correct without a flaw: it refuses empty values, and goes on working. */
public final class PickyLog extends BaseLog {
    private final FalseRefusal flaw;
    private final boolean reopened;
    private boolean justRefused;

    public PickyLog(Path dir, Map<String, String> settings) throws IOException {
        super(dir);
        flaw = FlawSetting.read(settings, FalseRefusal.class);
        open(dir.resolve("log"));
        reopened = end > 0;
    }

    @Override
    protected void store(Change change) throws Exception {
        byte[] value = change.value();
        int length = value == null ? -1 : value.length;
        boolean fails = switch (flaw) {
            case STOPS_AFTER_A_REFUSAL -> justRefused;
            case LARGE_OVERWRITE -> length > 8000 && table.get(change.key()) != null;
            case ONE_EXACT_SIZE -> length == 1 << 16;
            case DELETE_OF_A_LONG_KEY -> value == null && change.key().length > 100;
            default -> false;
        };
        justRefused = fails || length == 0;
        if (justRefused) {
            throw new IOException("not this one");
        }
        super.store(change);
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        byte[] value = super.get(key);
        if ((flaw == FalseRefusal.UNREADABLE_AFTER_A_REFUSAL && justRefused)
                || (flaw == FalseRefusal.READ_OF_AN_ABSENT_LONG_KEY && reopened && value == null && key.length > 100)) {
            throw new IllegalStateException("cannot read");
        }
        return value;
    }
}
