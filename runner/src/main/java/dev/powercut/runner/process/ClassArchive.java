package dev.powercut.runner.process;

import dev.powercut.engine.UserCache;
import dev.powercut.oracle.CannotRunException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * Archives of loaded classes in the user's cache directory, one per jar, JDK and kind of worker: an AOT cache from JDK 25
 * on, and AppCDS before. A worker without one is only slower, so every failure here ends in "no archive".
 */
final class ClassArchive {
    private static final boolean AOT = Runtime.version().feature() >= 25;
    private static final String USE = AOT ? "-XX:AOTCache=" : "-XX:SharedArchiveFile=";
    private static final String WRITE = AOT ? "-XX:AOTCacheOutput=" : "-XX:ArchiveClassesAtExit=";
    private static final String SUFFIX = ".jsa";
    private static final String PREFIX = "classes-";
    private static final int MOST_ARCHIVES = 24;
    private static final String QUIET = AOT ? "-Xlog:cds*=off,aot*=off" : "-Xlog:cds*=off";
    private static final String DIAGNOSTIC = "-XX:+UnlockDiagnosticVMOptions";

    /** Mapped at another address than it was made for, an archive has most of its pages copied and patched. */
    private static final String IN_PLACE = "-XX:ArchiveRelocationMode=0";

    /** They would have every method compiled that the training used, at once. */
    private static final String NO_PROFILES = "-XX:-AOTReplayTraining";

    private static final String[] NONE = {};

    private ClassArchive() {}

    /** The JVM options that use the archive. {@code training} runs a worker with the options that write it. */
    static String[] optionsFor(String kind, Consumer<String[]> training) {
        StringBuilder identity = new StringBuilder(kind + System.getProperty("java.home") + Runtime.version());
        // A JVM does not start with an AOT cache and certain options. Under those, no archive must be found.
        for (String variable : WorkerJvm.OPTION_VARIABLES) {
            identity.append(System.getenv(variable));
        }
        for (Path entry : WorkerJvm.classPath()) {
            File jar = entry.toFile();
            if (!jar.isFile()) {
                return NONE; // The JVM archives classes from jars only.
            }
            identity.append(jar).append(jar.length()).append('@').append(jar.lastModified());
        }
        UUID name = UUID.nameUUIDFromBytes(identity.toString().getBytes(StandardCharsets.UTF_8));
        try {
            Path archive = UserCache.provide(
                    UserCache.directory().resolve(PREFIX + name + SUFFIX), draft -> write(draft, training));
            return AOT
                    ? new String[] {USE + archive, QUIET, DIAGNOSTIC, IN_PLACE, NO_PROFILES}
                    : new String[] {USE + archive, QUIET, DIAGNOSTIC, IN_PLACE};
        } catch (IOException | CannotRunException e) {
            return NONE;
        }
    }

    private static void write(Path draft, Consumer<String[]> training) throws IOException {
        try {
            training.accept(new String[] {WRITE + draft, QUIET});
        } finally {
            Files.deleteIfExists(Path.of(draft + ".config")); // What an AOT cache is made from.
        }
        if (Files.size(draft) == 0) {
            throw new IOException("the JVM wrote no archive");
        }
        dropOldest(UserCache.directory());
    }

    private static void dropOldest(Path directory) throws IOException {
        File[] ours = directory.toFile().listFiles((dir, name) -> name.startsWith(PREFIX) && name.contains(SUFFIX));
        if (ours != null) {
            Arrays.sort(ours, Comparator.comparingLong(File::lastModified));
            for (int i = 0; i < ours.length - MOST_ARCHIVES; i++) {
                Files.deleteIfExists(ours[i].toPath());
            }
        }
    }
}
