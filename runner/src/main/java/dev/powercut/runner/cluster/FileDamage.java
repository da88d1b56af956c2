package dev.powercut.runner.cluster;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.crash.FileKinds;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.Inode;
import dev.powercut.oracle.image.Page;
import dev.powercut.oracle.image.RawNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A flipped bit or a cut-off end, in one file of a node.
 *
 * @param kind that of the file
 */
record FileDamage(DirectoryImage image, String kind, boolean flips, String text) {
    /** Null if no file holds anything. */
    static @Nullable FileDamage to(DirectoryImage image, Aim aim) {
        Map<String, List<String>> byKind = new TreeMap<>();
        image.inodes().forEach((path, inode) -> {
            if (inode.isFile() && !usedPages(inode).isEmpty()) {
                byKind.computeIfAbsent(FileKinds.of(path), kind -> new ArrayList<>())
                        .add(path);
            }
        });
        if (byKind.isEmpty()) {
            return null;
        }
        boolean flips = aim.leastTried("damage", List.of("flip", "cut")).equals("flip");
        String kind = aim.leastTried("damage" + flips, byKind.keySet());
        String path = aim.shuffled(requireNonNull(byKind.get(kind))).get(0);
        Inode file = image.find(path).orElseThrow();
        long page = aim.shuffled(usedPages(file)).get(0);
        byte[] bytes = pageOf(file, page);
        int within = aim.random.below(usedLength(bytes));
        LiveFiles files = new LiveFiles(new FileSystemModel(image, scratch -> false));
        if (flips) {
            files.write(
                    files.get(path), page + within, new byte[] {(byte) (bytes[within] ^ (1 << aim.random.below(8)))});
        } else {
            files.resize(files.get(path), "truncate", page + within);
        }
        return new FileDamage(
                files.model().intactAt(files.point()),
                kind,
                flips,
                RawNames.quote(path)
                        + (flips ? " has a flipped bit in byte " : " is cut off at byte ")
                        + (page + within));
    }

    /** A log is often preallocated, and most of it is zeros that nobody reads. */
    private static List<Long> usedPages(Inode file) {
        List<Long> pages = new ArrayList<>();
        for (long at : file.content.chunksWithData(Page.PAGE)) {
            if (usedLength(pageOf(file, at)) > 0) {
                pages.add(at);
            }
        }
        return pages;
    }

    private static byte[] pageOf(Inode file, long at) {
        return file.read(at, (int) Math.min(Page.PAGE, file.size() - at));
    }

    private static int usedLength(byte[] bytes) {
        int length = bytes.length;
        while (length > 0 && bytes[length - 1] == 0) {
            length--;
        }
        return length;
    }
}
