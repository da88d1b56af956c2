package dev.powercut.runner.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.NativeFiles;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a path in a directory's files, links and extended attributes, as UTF-8 or UTF-16.
 *
 * @param skipped globs for the names of files that are left out
 */
public record PathSearch(Path root, List<String> skipped) {
    private static final int CHUNK_BYTES = 1 << 20;

    /** More than any path takes, so that none hides between two chunks. */
    private static final int OVERLAP_BYTES = 1 << 14;

    /** Says where one of the spellings stands; null if none does. */
    public @Nullable String find(List<String> spellings) throws IOException {
        Set<String> needles = new HashSet<>();
        for (String spelling : spellings) {
            needles.add(new String(spelling.getBytes(UTF_8), ISO_8859_1));
            // Without its last zero, it is found in either byte order.
            needles.add(new String(spelling.getBytes(UTF_16LE), ISO_8859_1).replaceFirst("\0$", ""));
        }
        Predicate<byte[]> mentions = bytes -> needles.stream().anyMatch(new String(bytes, ISO_8859_1)::contains);
        for (Path path : FileTrees.all(root)) {
            boolean found = Files.isSymbolicLink(path)
                    ? mentions.test(Files.readSymbolicLink(path).toString().getBytes(UTF_8))
                    : inAttributes(path, mentions) || inContent(path, mentions);
            if (found) {
                return "its " + (path.equals(root) ? "attribute" : root.relativize(path)) + " holds that path";
            }
        }
        return null;
    }

    private static boolean inAttributes(Path path, Predicate<byte[]> mentions) throws IOException {
        if (!Files.getFileStore(path).supportsFileAttributeView(UserDefinedFileAttributeView.class)) {
            return false;
        }
        return Files.readAttributes(path, "user:*").values().stream().anyMatch(value -> mentions.test((byte[]) value));
    }

    private boolean inContent(Path file, Predicate<byte[]> mentions) throws IOException {
        if (!Files.isRegularFile(file)
                || skipped.stream()
                        .anyMatch(glob -> file.getFileSystem()
                                .getPathMatcher("glob:" + glob)
                                .matches(file.getFileName()))) {
            return false;
        }
        long[] extents = NativeFiles.current().extentsOf(file);
        try (FileChannel in = FileChannel.open(file)) {
            for (int i = 0; i < extents.length; i += 2) {
                for (long at = extents[i]; at < extents[i + 1]; at += CHUNK_BYTES) {
                    if (mentions.test(
                            Channels.newInputStream(in.position(at)).readNBytes(CHUNK_BYTES + OVERLAP_BYTES))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }
}
