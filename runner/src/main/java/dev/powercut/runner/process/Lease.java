package dev.powercut.runner.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.oracle.image.FileTrees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Marks a directory as ours, disposable and in use: a locked file beside it. The kernel drops the lock when the run
 * dies, and unlike a process id, a lock means the same in every container that shares the directory.
 */
record Lease(Path directory, FileChannel lock) {
    private static final String SUFFIX = ".powercut-lock";
    private static final String ENDING = "-ending";
    private static final Path MOUNTS = Path.of("/proc/self/mounts");

    /** Closing any channel of a file drops this process's lock on it, so these are never opened again. */
    private static final Set<Path> OPENED = ConcurrentHashMap.newKeySet();

    static Lease take(Path directory) throws IOException {
        Path file = beside(directory, SUFFIX);
        OPENED.add(file);
        FileChannel lock = FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        try {
            lock.lock();
            // Only now is it a mark: another run may have looked at it before it was locked.
            lock.write(ByteBuffer.wrap(new byte[] {'\n'}));
        } catch (IOException noLocksOrNoRoom) {
            // Then nobody else will remove the directory.
        }
        return new Lease(directory, lock);
    }

    /** Removes the directories beside this one whose runs were killed. */
    void removeAbandonedNeighbours() {
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(directory.resolve("..").normalize(), "*" + SUFFIX)) {
            for (Path file : files) {
                if (OPENED.add(file)) {
                    removeIfAbandoned(file);
                    OPENED.remove(file);
                }
            }
        } catch (IOException unlistable) {
            // Tidying up is no reason to stop a run.
        }
    }

    private void removeIfAbandoned(Path file) {
        String name = String.valueOf(file.getFileName());
        Path theirs = file.resolveSibling(name.substring(0, name.length() - SUFFIX.length()));
        try {
            if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                    || !Files.getOwner(file).equals(Files.getOwner(directory))) {
                return;
            }
            try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                if (channel.tryLock() != null && channel.size() == 1 && !holdsAMount(theirs)) {
                    new Lease(theirs, channel).removeDirectory();
                }
            }
        } catch (IOException | OverlappingFileLockException notOursToRemove) {
            // It stays.
        }
    }

    private static boolean holdsAMount(Path directory) throws IOException {
        return Files.exists(MOUNTS)
                && new String(Files.readAllBytes(MOUNTS), UTF_8).contains("/" + directory.getFileName());
    }

    /** If something cannot be removed, the mark stays, and the next run tries again. */
    void removeDirectory() {
        Path moved = beside(directory, ENDING);
        try {
            // Under another name, nothing more can be created in it.
            if (Files.exists(directory, LinkOption.NOFOLLOW_LINKS)) {
                Files.move(directory, moved);
            }
            if (Files.exists(moved, LinkOption.NOFOLLOW_LINKS)) {
                FileTrees.delete(moved);
            }
            end();
        } catch (IOException | UncheckedIOException ignored) {
            // See above.
        }
    }

    /** Leaves the directory to the user. */
    void end() {
        Path file = beside(directory, SUFFIX);
        try (lock) {
            Files.deleteIfExists(file);
            OPENED.remove(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path beside(Path directory, String suffix) {
        return directory.resolveSibling(directory.getFileName() + suffix);
    }
}
