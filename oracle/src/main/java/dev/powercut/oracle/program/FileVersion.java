package dev.powercut.oracle.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileType;
import dev.powercut.oracle.image.Inode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one name leads to, without what a directory holds.
 *
 * @param type null if there is no such name
 * @param text where a link points, or the bytes of a short file, held one to a char
 */
public record FileVersion(
        @Nullable FileType type, long size, long contentHash, int mode, Map<String, String> xattrs, String text) {
    public static final int SHORT_FILE = 40;

    static final FileVersion ABSENT = new FileVersion(null, 0, 0, 0, Map.of(), "");

    public static FileVersion of(DirectoryImage image, String path) {
        return image.find(path).map(FileVersion::of).orElse(ABSENT);
    }

    private static FileVersion of(Inode inode) {
        boolean isShort = inode.size() > 0 && inode.size() <= SHORT_FILE;
        String text = isShort ? new String(inode.read(0, (int) inode.size()), ISO_8859_1) : inode.target();
        return new FileVersion(inode.type(), inode.size(), inode.contentHash(), inode.mode(), inode.xattrs(), text);
    }

    public boolean exists() {
        return type != null;
    }

    public boolean hasContentOf(FileVersion other) {
        return type == other.type && contentHash == other.contentHash;
    }

    boolean is(@Nullable Inode inode) {
        return inode == null
                ? !exists()
                : type == inode.type()
                        && contentHash == inode.contentHash()
                        && mode == inode.mode()
                        && xattrs.equals(inode.xattrs());
    }
}
