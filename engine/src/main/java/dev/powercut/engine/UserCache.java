package dev.powercut.engine;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;

/** Where files that only make a start faster are kept between runs. */
public final class UserCache {
    /** Fills an empty file. */
    public interface Maker {
        void write(Path draft) throws IOException;
    }

    private UserCache() {}

    /** Makes the file unless it is there. Its name is all that a later run checks, so it appears whole or not at all. */
    public static Path provide(Path file, Maker maker) throws IOException {
        if (!Files.exists(file)) {
            Path directory = Files.createDirectories(Objects.requireNonNull(file.getParent()));
            Path draft = Files.createTempFile(directory, String.valueOf(file.getFileName()), ".tmp");
            try {
                maker.write(draft);
                try (FileChannel written = FileChannel.open(draft)) {
                    written.force(true);
                }
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        }
        return file;
    }

    /** Returns the directory, which may not exist yet. Throws if the user has no place for it. */
    public static Path directory() throws IOException {
        try {
            Path chosen = Path.of(Objects.requireNonNullElse(System.getenv("XDG_CACHE_HOME"), ""));
            if (chosen.isAbsolute()) {
                return chosen.resolve("powercut");
            }
            // For a user who has no entry in /etc/passwd, the JVM says "?".
            Path home = Path.of(System.getProperty("user.home"));
            if (home.isAbsolute() && Files.isDirectory(home)) {
                return home.resolve(".cache").resolve("powercut");
            }
            throw new IOException("no home directory");
        } catch (InvalidPathException e) {
            throw new IOException(e);
        }
    }
}
