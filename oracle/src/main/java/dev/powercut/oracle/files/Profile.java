package dev.powercut.oracle.files;

import static dev.powercut.oracle.image.Page.PAGE;
import static dev.powercut.oracle.image.Page.SECTOR;

import java.util.List;
import java.util.Locale;

/** Which file system loses power. {@link FileSystemModel} has the table of their rules. */
public enum Profile {
    EXT4,
    XFS,
    BTRFS,
    /** Only what the standard promises. */
    POSIX;

    /** Those that Linux has, with default mount options. */
    public static final List<Profile> REAL = List.of(EXT4, XFS, BTRFS);

    static final int SECTORS_PER_PAGE = PAGE / SECTOR;

    public boolean isReal() {
        return this != POSIX;
    }

    /** The number of bytes that reach the disk whole or not at all. */
    public int unit() {
        return tearsWithinAPage() ? SECTOR : PAGE;
    }

    public boolean tearsWithinAPage() {
        return this == POSIX;
    }

    /** Whether a lost name, attribute or truncation takes later ones with it. */
    public boolean ordersRecords() {
        return this != POSIX;
    }

    /** Whether a sync of an inode writes it to a log of its own, ahead of the others' earlier records. */
    boolean logsInodesAlone() {
        return this == BTRFS;
    }

    /** Whether a page that has a block reaches the disk without any record. */
    boolean overwritesInPlace() {
        return this != BTRFS;
    }

    /** Whether an append's new size can reach the disk before any of the file's pages. */
    boolean growsAheadOfData() {
        return this == EXT4 || this == POSIX;
    }

    /** If not: whether a page that is written takes the file's size no further than its own end. */
    boolean growsByThePage() {
        return this == XFS;
    }

    /** Whether a truncation's size can reach the disk before the zeros for the rest of its page. */
    boolean truncatesAheadOfZeros() {
        return this != EXT4;
    }

    /** Whether it writes those zeros before a truncation makes the file longer again. */
    boolean zeroesBeforeGrowing() {
        return this == XFS;
    }

    /** Whether a file that moves to another directory can end up with both names. */
    boolean tearsMoves() {
        return this == BTRFS || this == POSIX;
    }

    /** Whether a file that is renamed over another gets its full size with its new name. */
    boolean sizesWhatReplaces() {
        return this == EXT4;
    }

    /** Whether an fsync of any directory commits every record. */
    boolean commitsForAnyDirectory() {
        return this == EXT4;
    }

    RecordRules newRules() {
        return logsInodesAlone() ? new InodeLog(this) : ordersRecords() ? new Journal(this) : new PosixRules();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
