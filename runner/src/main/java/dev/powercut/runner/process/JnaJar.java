package dev.powercut.runner.process;

import dev.powercut.engine.UserCache;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;

/**
 * Where a worker finds JNA. Its native code knows its classes by name, so powercut-junit cannot rename them as it does
 * our other libraries. It holds JNA's jar as a plain file instead, which a user's class path does not see.
 */
final class JnaJar {
    private JnaJar() {}

    /** What a worker needs besides {@code ours}. */
    static List<Path> besides(List<Path> ours) {
        if (ours.size() == 1 && Files.isRegularFile(ours.get(0))) {
            return List.of(); // The runnable jar has it inside.
        }
        try (InputStream packed = JnaJar.class.getResourceAsStream("jna.jar")) {
            return packed != null
                    ? List.of(unpack(packed.readAllBytes()))
                    : WorkerJvm.locationsOf(
                            Class.forName("com.sun.jna.Platform", false, JnaJar.class.getClassLoader()));
        } catch (IOException | ClassNotFoundException e) {
            throw new CannotRunException("cannot give workers the library JNA: " + Texts.explain(e), e);
        }
    }

    private static Path unpack(byte[] jar) throws IOException {
        CRC32 checksum = new CRC32();
        checksum.update(jar);
        try {
            Path cached = UserCache.directory().resolve("jna-" + Long.toHexString(checksum.getValue()) + ".jar");
            return UserCache.provide(cached, draft -> Files.write(draft, jar));
        } catch (IOException noCache) {
            Path own = Files.createTempFile("powercut-jna-", ".jar");
            own.toFile().deleteOnExit();
            return Files.write(own, jar);
        }
    }
}
