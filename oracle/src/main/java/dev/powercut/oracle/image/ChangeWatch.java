package dev.powercut.oracle.image;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Tells a {@link WorkingDirectory} which inodes a program may have changed, so that it need not look at them all. */
public interface ChangeWatch extends Closeable {
    int UNWATCHED = -1;

    /** Watches nothing, so that everything is looked at. */
    ChangeWatch NONE = new ChangeWatch() {
        @Override
        public int[] watch(List<Path> paths) {
            return paths.stream().mapToInt(path -> UNWATCHED).toArray();
        }

        @Override
        public Optional<int[]> touched() {
            return Optional.empty();
        }

        @Override
        public void close() {}
    };

    /** Returns a key, or {@link #UNWATCHED}, for the inode of each path. All that has happened so far is forgotten. */
    int[] watch(List<Path> paths) throws IOException;

    /** The keys of the inodes that were changed or opened for writing, or are still open. Empty if any might be. */
    Optional<int[]> touched() throws IOException;

    /** Forgets all inodes. It may be used again. */
    @Override
    void close() throws IOException;
}
