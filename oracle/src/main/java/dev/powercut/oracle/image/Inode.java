package dev.powercut.oracle.image;

import java.util.Collections;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A file, directory or symbolic link of a {@link DirectoryImage}. It never changes, so states share those that their
 * recording did not touch. The names of a hard-linked file lead to the same object.
 */
public final class Inode {
    private static final SortedMap<String, Inode> NONE = Collections.emptySortedMap();

    private final FileType type;
    private final String target;
    public final Attributes attributes;
    /** See {@link Times}. */
    public final long modified;

    public final FileImage content;
    /** A directory holds these, but for the names in {@code changed}, where null means that the name is gone. */
    final SortedMap<String, Inode> shared;

    public final SortedMap<String, @Nullable Inode> changed;
    private final long entriesHash;
    private final long bytes;
    private final long hash;
    private final long entryTimesHash;

    private Inode(
            FileType type,
            String target,
            Attributes attributes,
            long modified,
            FileImage content,
            @Nullable Inode earlier,
            SortedMap<String, @Nullable Inode> changed) {
        this.type = type;
        this.target = target;
        this.attributes = attributes;
        this.modified = modified;
        this.content = content;
        this.shared = earlier == null ? NONE : earlier.entries();
        this.changed = changed;
        long entries = earlier == null ? 0 : earlier.entriesHash;
        long times = earlier == null ? 0 : earlier.entryTimesHash;
        long total = earlier == null ? content.size() : earlier.bytes;
        for (Map.Entry<String, @Nullable Inode> entry : changed.entrySet()) {
            Inode before = shared.get(entry.getKey());
            Inode after = entry.getValue();
            long name = Hashes.of(entry.getKey());
            entries += (after == null ? 0 : Hashes.pair(name, after.hash))
                    - (before == null ? 0 : Hashes.pair(name, before.hash));
            times += (after == null ? 0 : Hashes.pair(name, after.timesHash()))
                    - (before == null ? 0 : Hashes.pair(name, before.timesHash()));
            total += (after == null ? 0 : after.bytes) - (before == null ? 0 : before.bytes);
        }
        this.entriesHash = entries;
        this.entryTimesHash = times;
        this.bytes = total;
        this.hash = Hashes.pair(Hashes.pair(contentHash(), attributes.hash()), entries);
    }

    public static Inode file(Attributes attributes, long modified, FileImage content) {
        return new Inode(FileType.FILE, "", attributes, modified, content, null, Collections.emptySortedMap());
    }

    public static Inode symlink(String target, long modified) {
        Attributes none = Attributes.of(Attributes.ANY_MODE);
        return new Inode(FileType.SYMLINK, target, none, modified, FileImage.EMPTY, null, Collections.emptySortedMap());
    }

    /** A directory with the entries of {@code earlier}, if there is one, but for those that have {@code changed}. */
    public static Inode directory(
            Attributes attributes, long modified, @Nullable Inode earlier, SortedMap<String, @Nullable Inode> changed) {
        return new Inode(FileType.DIRECTORY, "", attributes, modified, FileImage.EMPTY, earlier, changed);
    }

    /** The same directory with nothing left to merge, so that others can share its entries. */
    public static Inode directory(Attributes attributes, long modified, SortedMap<String, Inode> entries) {
        Inode unmerged = directory(attributes, modified, null, new TreeMap<String, @Nullable Inode>(entries));
        return directory(attributes, modified, unmerged, Collections.emptySortedMap());
    }

    public FileType type() {
        return type;
    }

    /** Where a symbolic link points; empty for the other types. */
    public String target() {
        return target;
    }

    /** The permission bits, or {@link Attributes#ANY_MODE}. */
    public int mode() {
        return attributes.mode();
    }

    /** Names and values, both as bytes held one to a char. */
    public SortedMap<String, String> xattrs() {
        return Collections.unmodifiableSortedMap(attributes.xattrs());
    }

    /** A file's size; 0 for the other types. */
    public long size() {
        return content.size();
    }

    /** Bytes past the end read as zeros. */
    public byte[] read(long offset, int length) {
        return content.read(offset, length);
    }

    /** Of the type, and a file's bytes or a link's target. */
    public long contentHash() {
        return Hashes.pair(Hashes.of(target) + (isDirectory() ? 1 : 0), content.hash());
    }

    /** Of the content, mode and extended attributes, and of all that a directory holds. */
    public long hash() {
        return hash;
    }

    /** Of what {@link #hash} leaves out: its modification time, and those of all that it holds. */
    long timesHash() {
        return Hashes.pair(modified, entryTimesHash);
    }

    /** The size of a file, or of all files below a directory. */
    long bytes() {
        return bytes;
    }

    public boolean isFile() {
        return type == FileType.FILE;
    }

    public boolean isDirectory() {
        return type == FileType.DIRECTORY;
    }

    @Nullable
    public Inode entry(String name) {
        return changed.containsKey(name) ? changed.get(name) : shared.get(name);
    }

    public SortedMap<String, Inode> entries() {
        if (changed.isEmpty()) {
            return shared;
        }
        SortedMap<String, Inode> entries = new TreeMap<>(shared);
        changed.forEach((name, inode) -> entries.compute(name, (unused, before) -> inode));
        return entries;
    }
}
