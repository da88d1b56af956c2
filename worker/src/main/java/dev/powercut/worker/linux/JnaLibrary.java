package dev.powercut.worker.linux;

import static java.util.Objects.requireNonNull;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import dev.powercut.engine.UserCache;
import dev.powercut.oracle.CannotRunException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Puts JNA's native half where it can be loaded. Left to itself, JNA tries one place, which may be noexec or read-only. */
final class JnaLibrary {
    private static final String NAME = "libjnidispatch.so";

    private JnaLibrary() {}

    static void unpack() {
        // Or JNA would run ldconfig to learn of libraries that we never load.
        System.setProperty("jna.platform.library.path", "");
        try {
            Path cached = UserCache.directory().resolve("jna-" + Native.VERSION + "-" + Platform.RESOURCE_PREFIX);
            // On a noexec mount, the kernel calls no file executable.
            if (Files.isExecutable(UserCache.provide(cached.resolve(NAME), JnaLibrary::write))) {
                System.setProperty("jna.boot.library.path", cached.toString());
                return;
            }
        } catch (IOException noCache) {
            // JNA then unpacks it for this process alone.
        }
        List<String> places = List.of(System.getProperty("java.io.tmpdir"), "/tmp", "/var/tmp", "/dev/shm");
        System.setProperty(
                "jna.tmpdir",
                places.stream()
                        .filter(JnaLibrary::runsPrograms)
                        .findFirst()
                        .orElseThrow(() -> new CannotRunException(
                                "no native library loads from the cache directory or from " + String.join(", ", places)
                                        + ": point XDG_CACHE_HOME at a directory that is writable, and not noexec")));
    }

    private static void write(Path file) throws IOException {
        String resource = "/com/sun/jna/" + Platform.RESOURCE_PREFIX + "/" + NAME;
        try (InputStream library = requireNonNull(Platform.class.getResourceAsStream(resource), resource);
                OutputStream copy = Files.newOutputStream(file)) {
            library.transferTo(copy);
        }
        file.toFile().setExecutable(true);
    }

    private static boolean runsPrograms(String directory) {
        try {
            Path probe = Files.createTempFile(Path.of(directory), "powercut-", null);
            boolean runs = probe.toFile().setExecutable(true) && Files.isExecutable(probe);
            Files.delete(probe);
            return runs;
        } catch (IOException readOnly) {
            return false;
        }
    }
}
