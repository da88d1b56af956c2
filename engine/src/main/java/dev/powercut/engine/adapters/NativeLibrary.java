package dev.powercut.engine.adapters;

import dev.powercut.engine.UserCache;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.jar.JarEntry;
import org.jspecify.annotations.Nullable;

/**
 * Unpacks a jar's native library once per user. Left to itself, a library unpacks up to 15 MB at every start, and each
 * killed JVM leaves that copy in the temporary directory.
 */
final class NativeLibrary {
    private NativeLibrary() {}

    /** Returns a directory that holds {@code resource} as {@code name}, or null if the library must see to it. */
    static @Nullable Path unpack(String resource, String name) {
        URL url = NativeLibrary.class.getClassLoader().getResource(resource);
        try {
            if (url == null || !(url.openConnection() instanceof JarURLConnection jar)) {
                return null;
            }
            JarEntry entry = jar.getJarEntry();
            Path directory = UserCache.directory().resolve("native-" + entry.getSize() + "-" + entry.getCrc());
            UserCache.provide(directory.resolve(name), draft -> {
                try (InputStream in = jar.getInputStream()) {
                    Files.copy(in, draft, StandardCopyOption.REPLACE_EXISTING);
                }
            });
            return directory;
        } catch (IOException e) {
            return null;
        }
    }
}
