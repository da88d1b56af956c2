package dev.powercut.oracle.image;

import java.io.IOException;
import java.nio.file.Path;

/** Says where a real file has data, so that a sparse one is not read whole. */
@FunctionalInterface
public interface Holes {
    Holes UNKNOWN = file -> new long[] {0, Long.MAX_VALUE};

    /** Pairs of a start and an end, outside of which the file is all holes. */
    long[] extentsOf(Path file) throws IOException;
}
