package dev.powercut.oracle.image;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Makes an image of a real directory. */
final class ImageReader {
    private record FirstName(String path, Inode inode) {}

    private final Map<Object, FirstName> files = new HashMap<>();
    private final Map<String, String> hardLinks = new LinkedHashMap<>();

    private ImageReader() {}

    static DirectoryImage read(Path directory) throws IOException {
        ImageReader reader = new ImageReader();
        FileTrees.requireNoMountIn(directory);
        return new DirectoryImage(reader.directory(directory.toRealPath(), ""), reader.hardLinks, List.of(), 0);
    }

    private Inode directory(Path directory, String path) throws IOException {
        SortedMap<String, Inode> entries = new TreeMap<>();
        for (Map.Entry<String, Path> entry : RawNames.list(directory).entrySet()) {
            Path real = entry.getValue();
            String below = RawNames.join(path, entry.getKey());
            BasicFileAttributes kind = Files.readAttributes(real, BasicFileAttributes.class, NOFOLLOW_LINKS);
            if (kind.isDirectory()) {
                entries.put(entry.getKey(), directory(real, below));
            } else if (kind.isSymbolicLink()) {
                entries.put(
                        entry.getKey(), Inode.symlink(RawNames.exactly(Files.readSymbolicLink(real)), Times.of(kind)));
            } else if (kind.isRegularFile()) {
                entries.put(entry.getKey(), file(real, below, kind));
            }
        }
        return Inode.directory(
                Attributes.read(directory),
                Times.of(Files.readAttributes(directory, BasicFileAttributes.class)),
                entries);
    }

    private Inode file(Path real, String path, BasicFileAttributes kind) throws IOException {
        FirstName first = files.get(kind.fileKey());
        if (first != null) {
            hardLinks.put(path, first.path());
            return first.inode();
        }
        Inode inode = Inode.file(Attributes.read(real), Times.of(kind), FileImage.of(StoredFile.read(real)));
        files.put(kind.fileKey(), new FirstName(path, inode));
        return inode;
    }
}
