package dev.powercut.oracle.image;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whole directories: their files, their size, a copy, their removal. */
public final class FileTrees {
    private FileTrees() {}

    /** The root and all below it, each directory before what it holds. Links are not followed. */
    public static List<Path> all(Path root) throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            return tree.toList();
        }
    }

    /** Returns the regular files under {@code root}, sorted. */
    public static List<Path> files(Path root) throws IOException {
        return all(root).stream().filter(Files::isRegularFile).sorted().toList();
    }

    public static long bytes(Path root) throws IOException {
        long bytes = 0;
        for (Path file : files(root)) {
            bytes += Files.size(file);
        }
        return bytes;
    }

    /**
     * Copies a directory with its hard links, modes, times and extended attributes, into {@code to}, which may exist.
     * Symbolic links are copied as they are, so one may lead back to the original. Sockets and pipes are left out.
     */
    public static void copy(Path from, Path to, Runnable afterEachFile) throws IOException {
        Path root = from.toRealPath();
        Map<Object, Path> copies = new HashMap<>();
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path source, BasicFileAttributes kind) throws IOException {
                Files.createDirectories(copyOf(source));
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path source, BasicFileAttributes kind) throws IOException {
                Path copy = copyOf(source);
                if (kind.isSymbolicLink()) {
                    Files.createSymbolicLink(copy, Files.readSymbolicLink(source));
                } else if (kind.isRegularFile()) {
                    Path first = copies.putIfAbsent(kind.fileKey(), copy);
                    if (first != null) {
                        Files.createLink(copy, first);
                    } else {
                        Files.copy(source, copy);
                        copyAttributes(source, copy);
                    }
                    afterEachFile.run();
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path source, IOException failure) throws IOException {
                if (!source.equals(root.resolve("lost+found"))) { // Only root may list that of a mounted disk.
                    throw failure;
                }
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path source, @Nullable IOException failure) throws IOException {
                if (failure != null) {
                    throw failure;
                }
                copyAttributes(source, copyOf(source));
                return FileVisitResult.CONTINUE;
            }

            private Path copyOf(Path source) {
                int depth = source.getNameCount();
                return source.equals(root) ? to : to.resolve(source.subpath(root.getNameCount(), depth));
            }
        });
    }

    private static void copyAttributes(Path source, Path copy) throws IOException {
        Files.setLastModifiedTime(copy, Files.getLastModifiedTime(source));
        Attributes attributes = Attributes.read(source);
        if (!attributes.xattrs().isEmpty()) {
            Attributes.setMode(copy, Attributes.OWNER_ONLY);
        }
        attributes.writeTo(copy);
    }

    /** Links are removed, never followed. A directory that we may not list or change is opened up first. */
    public static void delete(Path root) throws IOException {
        if (Files.readAttributes(root, BasicFileAttributes.class, NOFOLLOW_LINKS)
                .isDirectory()) {
            if (!Files.isWritable(root) || !Files.isReadable(root) || !Files.isExecutable(root)) {
                Attributes.setMode(root, Attributes.OWNER_ONLY);
            }
            for (Path entry : RawNames.list(root).values()) {
                try {
                    delete(entry);
                } catch (NoSuchFileException goneMeanwhile) {
                    // A process that is ending may still remove its own files.
                }
            }
        }
        Files.deleteIfExists(root);
    }
}
