package dev.powercut.oracle.image;

/** The kinds of inode that a state can hold. */
public enum FileType {
    FILE,
    DIRECTORY,
    SYMLINK
}
