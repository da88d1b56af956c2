package dev.powercut.oracle.image;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one {@code lstat} says about a real file. */
record FileStamp(long device, long inode, int typeAndMode, int owner, int group, FileTime changed, FileTime accessed) {
    private static final int TYPE_BITS = 0170000;
    private static final int DIRECTORY = 0040000;
    private static final int REGULAR = 0100000;

    /** Null if there is no such file. */
    static @Nullable FileStamp find(Path path) throws IOException {
        try {
            return of(path);
        } catch (NoSuchFileException e) {
            return null;
        }
    }

    static FileStamp of(Path path) throws IOException {
        Map<String, Object> all =
                Files.readAttributes(path, "unix:dev,ino,mode,uid,gid,ctime,lastAccessTime", NOFOLLOW_LINKS);
        return new FileStamp(
                (long) field(all, "dev"),
                (long) field(all, "ino"),
                (int) field(all, "mode"),
                (int) field(all, "uid"),
                (int) field(all, "gid"),
                (FileTime) field(all, "ctime"),
                (FileTime) field(all, "lastAccessTime"));
    }

    private static Object field(Map<String, Object> all, String name) {
        return Objects.requireNonNull(all.get(name));
    }

    int mode() {
        return typeAndMode & Attributes.PERMISSION_BITS;
    }

    boolean isDirectory() {
        return (typeAndMode & TYPE_BITS) == DIRECTORY;
    }

    boolean isFile() {
        return (typeAndMode & TYPE_BITS) == REGULAR;
    }

    /** No program can set {@link #changed}, and every call that changes an inode moves it. */
    boolean isUnchangedSince(FileStamp earlier) {
        return isOfSameInodeAs(earlier) && changed.equals(earlier.changed);
    }

    boolean isOfSameInodeAs(FileStamp other) {
        return device == other.device && inode == other.inode;
    }

    boolean hasOwnersOf(FileStamp other) {
        return owner == other.owner && group == other.group;
    }
}
