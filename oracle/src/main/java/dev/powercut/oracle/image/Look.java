package dev.powercut.oracle.image;

import java.util.Map;

/** Something that a program has learnt of its directory. The path is as in {@link DirectoryImage}. */
public record Look(String path, Depth depth) {
    public static final Look EVERYTHING = new Look("", Depth.TREE);

    /** How much it learnt of a directory. Of anything else, any look takes in all: bytes, attributes and time. */
    public enum Depth {
        /** That it is one, and who may enter it. */
        PASSAGE,
        /** Also its time, and the names and types of its entries. */
        LISTING,
        /** All that lies below it. */
        TREE
    }

    /** A hash that images share if this look cannot tell them apart. */
    public long valueIn(DirectoryImage image) {
        Inode inode = image.find(path).orElse(null);
        if (inode == null) {
            return 0;
        } else if (!inode.isDirectory() || depth == Depth.TREE) {
            return Hashes.pair(inode.hash() + 1, inode.timesHash());
        }
        long value = Hashes.pair(2, inode.attributes.hash());
        if (depth == Depth.LISTING) {
            value = Hashes.pair(value, inode.modified);
            for (Map.Entry<String, Inode> entry : inode.entries().entrySet()) {
                value += Hashes.pair(
                        Hashes.of(entry.getKey()),
                        Hashes.of(entry.getValue().type().name()));
            }
        }
        return value;
    }
}
