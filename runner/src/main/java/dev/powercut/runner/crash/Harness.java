package dev.powercut.runner.crash;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A kind of subject, as the {@link Pipeline} needs it: an engine, or a program. It lasts from seed to seed. Whenever
 * there can be no verdict, it throws {@link CannotRunException}.
 */
public interface Harness extends AutoCloseable {
    /** The subject's name. */
    String title();

    Workplace workplace();

    Trial<?, ?> begin(Trial.Context context) throws IOException;

    /** Judges a copy of a kept finding's data again, and returns the promise that is broken there, if any is. */
    Optional<String> brokenIn(KeptFinding kept) throws IOException;

    /** Throws unless the subject, as it is given now, works in the directory in which that finding's recording began. */
    void requireSoundStart(KeptFinding kept, Path start) throws IOException;

    @Override
    void close();
}
