package dev.powercut.oracle.image;

import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Whole directories: their files, their size, a copy, their removal. No copy or removal follows a link or crosses a mount. */
public final class FileTrees {
    private static final Path MOUNTS = Path.of("/proc/self/mounts");
    private static final Pattern ESCAPE = Pattern.compile("\\\\([0-7]{3})");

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
     * Copies a directory with its holes, hard links, modes, times and extended attributes, into {@code to}, which may exist.
     * Symbolic links are copied as they are, so one may lead back to the original. Sockets and pipes are left out.
     */
    public static void copy(Path from, Path to) throws IOException {
        copy(from, to, Set.of());
    }

    /** The same, without the paths in {@code leftOut}, which are relative to {@code from}. */
    public static void copy(Path from, Path to, Set<Path> leftOut) throws IOException {
        Path root = from.toRealPath();
        requireNoMountIn(root, leftOut);
        Map<Object, Path> copies = new HashMap<>();
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path source, BasicFileAttributes kind) throws IOException {
                if (leftOut.contains(root.relativize(source))) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                Files.createDirectories(copyOf(source));
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path source, BasicFileAttributes kind) throws IOException {
                Path copy = copyOf(source);
                if (kind.isSymbolicLink() && !leftOut.contains(root.relativize(source))) {
                    Files.createSymbolicLink(copy, Files.readSymbolicLink(source));
                    Times.set(copy, Times.of(kind));
                } else if (kind.isRegularFile()) {
                    Path first = copies.putIfAbsent(kind.fileKey(), copy);
                    if (first != null) {
                        Files.createLink(copy, first);
                    } else {
                        copyData(source, copy);
                        copyAttributes(source, copy);
                    }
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

    private static void copyData(Path source, Path copy) throws IOException {
        try (FileChannel from = FileChannel.open(source);
                FileChannel to = FileChannel.open(copy, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            long[] extents = NativeFiles.current().extentsOf(source);
            for (int i = 0; i < extents.length; i += 2) {
                transfer(from, to, extents[i], extents[i + 1]);
            }
            FileImage.resize(to, from.size());
        }
    }

    static void transfer(FileChannel from, FileChannel to, long start, long end) throws IOException {
        for (long at = start, copied; at < end; at += copied) {
            copied = from.transferTo(at, end - at, to.position(at));
            if (copied == 0) {
                throw new EOFException("a file got shorter while it was being copied");
            }
        }
    }

    private static void copyAttributes(Path source, Path copy) throws IOException {
        Files.setLastModifiedTime(copy, Files.getLastModifiedTime(source));
        Attributes.read(source).writeTo(copy);
    }

    /** The {@code target} is raw, and comes back byte for byte. */
    public static void symlink(String target, Path link) throws IOException {
        if (target.contains("//") || target.endsWith("/")) {
            NativeFiles.current().symlink(target, link);
        } else {
            Files.createSymbolicLink(link, RawNames.path(target));
        }
    }

    /** Throws if anything is mounted below the directory. */
    public static void requireNoMountIn(Path directory) throws IOException {
        requireNoMountIn(directory.toRealPath(), Set.of());
    }

    /** Device numbers would not show a bind mount. */
    private static void requireNoMountIn(Path root, Set<Path> leftOut) throws IOException {
        String mounts = Files.exists(MOUNTS) ? Files.readString(MOUNTS, StandardCharsets.ISO_8859_1) : "";
        for (String line : mounts.split("\n", -1)) {
            String[] fields = line.split(" ", -1);
            Path mount = fields.length < 2
                    ? root
                    : RawNames.path(ESCAPE.matcher(fields[1])
                            .replaceAll(octal ->
                                    Matcher.quoteReplacement(Character.toString(Integer.parseInt(octal.group(1), 8)))));
            if (mount.startsWith(root)
                    && !mount.equals(root)
                    && leftOut.stream().noneMatch(root.relativize(mount)::startsWith)) {
                throw new FileSystemException(
                        mount.toString(), null, "something is mounted there, and a mount is never crossed");
            }
        }
    }

    /**
     * Links are removed, never followed. A directory that we may not list or change is opened up first. Throws at a mount,
     * after all else is gone.
     */
    public static void delete(Path root) throws IOException {
        try {
            // Of a mount point the kernel says that it is busy, and not that it holds something. So none is ever
            // entered.
            Files.delete(root);
        } catch (DirectoryNotEmptyException notYet) {
            deleteEntries(root);
            Files.deleteIfExists(root);
        }
    }

    private static void deleteEntries(Path directory) throws IOException {
        if (!Files.isWritable(directory) || !Files.isReadable(directory) || !Files.isExecutable(directory)) {
            Attributes.setMode(directory, Attributes.OWNER_ONLY);
        }
        IOException failure = null;
        for (Path entry : RawNames.list(directory).values()) {
            try {
                delete(entry);
            } catch (NoSuchFileException goneMeanwhile) {
                // A process that is ending may still remove its own files.
            } catch (IOException e) {
                failure = e;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
