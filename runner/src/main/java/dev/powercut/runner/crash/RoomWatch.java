package dev.powercut.runner.crash;

import dev.powercut.oracle.CannotRunException;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Notices if the file systems that we work on run full. A subject that fails then is not to blame, and one that copes has
 * not been tested. It looks all the time, since a subject that gives up often removes what it had written.
 */
final class RoomWatch implements AutoCloseable {
    private static final long LEAST_BYTES = 64 << 10;
    private static final long PERIOD_NANOS = 10_000_000;

    private final List<Path> directories;
    private final Thread thread = new Thread(this::watch, "room watch");
    private volatile @Nullable Path full;

    RoomWatch(List<Path> directories) {
        this.directories = directories;
        thread.setDaemon(true);
        thread.start();
    }

    private void watch() {
        while (!Thread.currentThread().isInterrupted()) {
            look();
            LockSupport.parkNanos(PERIOD_NANOS);
        }
    }

    private void look() {
        for (Path directory : directories) {
            File file = directory.toFile();
            // A file system with no limit says that it has no room at all.
            if (file.getUsableSpace() < LEAST_BYTES && file.getTotalSpace() > 0) {
                full = directory;
            }
        }
    }

    /**
     * Throws if one of them has been full.
     *
     * @param complaint what a subject printed when it failed, with no fault of our making. One large request can be
     *     refused without filling anything
     */
    void requireRoom(String complaint) {
        look();
        Path directory = full == null && complaint.contains("No space left on device") ? directories.get(0) : full;
        if (directory != null) {
            throw new CannotRunException("there is no verdict, since " + directory.getParent()
                    + " ran out of room; give --work-dir a place with more");
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}
