package dev.powercut.runner.process;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.reports.Texts;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipFile;

/** Tells builds apart by their classes. Dates and places do not count. */
public final class ClassFiles {
    private static final String SUFFIX = ".class";

    private ClassFiles() {}

    /** The CRC-32 of each class in a jar or a directory, by a name such as {@code a/B.class}. */
    public static Map<String, Long> checksums(Path entry) {
        Map<String, Long> checksums = new HashMap<>();
        try {
            if (Files.isDirectory(entry)) {
                Path root = entry.toRealPath();
                for (Path file : FileTrees.files(root)) {
                    if (file.toString().endsWith(SUFFIX)) {
                        CRC32 crc = new CRC32();
                        crc.update(Files.readAllBytes(file));
                        checksums.put(
                                root.relativize(file).toString().replace(File.separatorChar, '/'), crc.getValue());
                    }
                }
            } else {
                try (ZipFile jar = new ZipFile(entry.toFile())) {
                    jar.stream()
                            .filter(file -> file.getName().endsWith(SUFFIX))
                            .forEach(file -> checksums.put(file.getName(), file.getCrc()));
                }
            }
        } catch (IOException | UncheckedIOException e) {
            throw new CannotRunException("cannot read the classes in " + entry + ": " + Texts.explain(e), e);
        }
        return checksums;
    }
}
