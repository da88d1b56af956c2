package dev.powercut.runner.record;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.trace.IncompleteRecordingException;
import dev.powercut.oracle.trace.RecordAgainException;
import java.io.IOException;

/** Records one subject the quick way, until that misses something. From then on, every recording is watched closely. */
public final class Retakes {
    private boolean watched;

    /** Makes a recording with those options. */
    public interface Attempt<T> {
        T with(TraceOptions trace) throws IOException;
    }

    /** Throws {@link CannotRunException} if no verdict can rest on the recording. */
    public <T> T record(TraceOptions trace, Attempt<T> attempt) throws IOException {
        try {
            return attempt.with(watched ? trace.watched() : trace);
        } catch (RecordAgainException | IncompleteRecordingException e) {
            if (watched || e instanceof IncompleteRecordingException) {
                throw new CannotRunException(
                        "the recording is incomplete, so there is no verdict: " + e.getMessage(), e);
            }
            watched = true;
            return record(trace, attempt);
        }
    }
}
