package dev.powercut.oracle.files;

import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.FileType;

/**
 * An inode: what a descriptor keeps hold of while names come and go.
 *
 * @param target where a symbolic link points; empty for the other types
 * @param attributes those that it was made with
 * @param volume its file system: 0 for the directory's own, and from 1 on those of {@link FileSystemModel#disks}
 */
public record Node(int id, FileType type, String target, Attributes attributes, int volume) {
    /** The mode of what was made with none given. It is neither set nor checked. */
    public static final int ANY_MODE = Attributes.ANY_MODE;

    public static final Node ROOT = new Node(0, FileType.DIRECTORY, "", Attributes.of(ANY_MODE), 0);

    /** Any directory above the root. On ext4, a sync of it commits the same journal. */
    public static final Node ABOVE = new Node(-1, FileType.DIRECTORY, "", Attributes.of(ANY_MODE), 0);

    public int mode() {
        return attributes.mode();
    }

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
