package dev.powercut.oracle.files;

import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.FileType;

/**
 * An inode: what a descriptor keeps hold of while names come and go.
 *
 * @param target where a symbolic link points; empty for the other types
 * @param mode the permission bits that it was made with
 */
public record Node(int id, FileType type, String target, int mode) {
    /** The mode of what was made with none given. It is neither set nor checked. */
    public static final int ANY_MODE = Attributes.ANY_MODE;

    public static final Node ROOT = new Node(0, FileType.DIRECTORY, "", ANY_MODE);

    /** Any directory above the root. On ext4, a sync of it commits the same journal. */
    public static final Node ABOVE = new Node(-1, FileType.DIRECTORY, "", ANY_MODE);

    public boolean isFile() {
        return type == FileType.FILE;
    }

    public boolean isDirectory() {
        return type == FileType.DIRECTORY;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Node node && node.id == id;
    }

    @Override
    public int hashCode() {
        return id;
    }
}
