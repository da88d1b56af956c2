package dev.powercut.oracle.image;

import static dev.powercut.oracle.image.RawNames.quote;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Compares what a recording says with the real directory, byte for byte. */
final class ImageCheck {
    private final DirectoryImage image;
    private final Predicate<String> scratch;

    private final Map<Object, String> firstNames = new HashMap<>();

    private ImageCheck(DirectoryImage image, Predicate<String> scratch) {
        this.image = image;
        this.scratch = scratch;
    }

    static Optional<String> firstDifference(DirectoryImage image, Path directory, Predicate<String> scratch)
            throws IOException {
        return Optional.ofNullable(new ImageCheck(image, scratch).compare("", image.root, directory.toRealPath()));
    }

    private @Nullable String compare(String path, Inode inode, Path real) throws IOException {
        String own = ownDifference(path, inode, real);
        if (own != null) {
            return quote(path) + own;
        }
        return inode.isDirectory() ? compareEntries(path, inode, real) : null;
    }

    private @Nullable String compareEntries(String path, Inode directory, Path real) throws IOException {
        SortedMap<String, Path> found = RawNames.list(real);
        for (Map.Entry<String, Inode> entry : directory.entries().entrySet()) {
            String below = RawNames.join(path, entry.getKey());
            Path match = found.remove(entry.getKey());
            String difference = match == null
                    ? quote(below) + " is gone, but no recorded call removed it"
                    : compare(below, entry.getValue(), match);
            if (difference != null && !scratch.test(below)) {
                return difference;
            }
        }
        for (Map.Entry<String, Path> extra : found.entrySet()) {
            String below = RawNames.join(path, extra.getKey());
            // A socket or a pipe holds no data, and is in no image.
            if (!scratch.test(below) && !kindOf(extra.getValue()).isOther()) {
                return quote(below) + " exists, but no recorded call created it";
            }
        }
        return null;
    }

    private @Nullable String ownDifference(String path, Inode inode, Path real) throws IOException {
        BasicFileAttributes kind = kindOf(real);
        if (kind.isOther() || inode.isFile() != kind.isRegularFile() || inode.isDirectory() != kind.isDirectory()) {
            return " is not the kind of file that the recorded calls made";
        }
        if (kind.isSymbolicLink()) {
            boolean same = RawNames.exactly(Files.readSymbolicLink(real)).equals(inode.target());
            return same ? null : " does not point where the recorded calls made it point";
        }
        if (inode.isFile()) {
            long at = inode.content.mismatch(real);
            if (at >= 0) {
                return " differs from its recorded writes at byte " + at;
            }
            if (!firstNames
                    .computeIfAbsent(kind.fileKey(), unused -> path)
                    .equals(image.hardLinks.getOrDefault(path, path))) {
                return " does not have the hard links that the recorded calls made";
            }
        }
        Attributes attributes = inode.attributes.readToCompare(real);
        if (inode.mode() != Attributes.ANY_MODE && inode.mode() != attributes.mode()) {
            return " has mode " + Integer.toOctalString(attributes.mode()) + ", but the recorded calls gave it "
                    + Integer.toOctalString(inode.mode());
        }
        return attributes.xattrs().equals(inode.attributes.xattrs())
                ? null
                : " does not have the extended attributes that the recorded calls gave it";
    }

    private static BasicFileAttributes kindOf(Path real) throws IOException {
        return Files.readAttributes(real, BasicFileAttributes.class, NOFOLLOW_LINKS);
    }
}
