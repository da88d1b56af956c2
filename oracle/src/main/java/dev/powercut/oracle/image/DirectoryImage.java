package dev.powercut.oracle.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.oracle.CannotRunException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A whole directory at one time. Paths are relative {@link RawNames}, and the empty path is the directory itself. */
public final class DirectoryImage {
    public static final DirectoryImage EMPTY = new DirectoryImage(
            Inode.directory(Attributes.of(Attributes.ANY_MODE), Times.UNKNOWN, Collections.emptySortedMap()),
            Map.of(),
            List.of(),
            0);

    private static final int SEARCHED_AT_ONCE = 1 << 20;

    public final Inode root;
    /** For each further name of a hard-linked file, its first name in the order of {@link #paths}. */
    public final Map<String, String> hardLinks;

    private final List<String> disks;
    private final long lastStamps;
    private final long hash;

    /** The {@code lastStamps} are a hash of which calls gave the files their times. */
    public DirectoryImage(Inode root, Map<String, String> hardLinks, List<String> disks, long lastStamps) {
        this.disks = disks;
        this.lastStamps = lastStamps;
        this.root = root;
        this.hardLinks = hardLinks;
        long sum = root.hash();
        for (Map.Entry<String, String> link : hardLinks.entrySet()) {
            sum += Hashes.pair(Hashes.of(link.getKey()), Hashes.of(link.getValue()));
        }
        this.hash = sum;
    }

    /**
     * The image of a real directory. The files' bytes stay there, so it must not change while this image, or a state
     * that starts from it, is in use. Sockets, pipes and devices are left out.
     */
    public static DirectoryImage read(Path directory) throws IOException {
        return ImageReader.read(directory);
    }

    /** The same, in which each of these directories is a file system of its own. */
    public DirectoryImage withDisks(List<String> paths) {
        DirectoryImage image = new DirectoryImage(root, hardLinks, List.copyOf(paths), lastStamps);
        for (String path : paths) {
            CannotRunException.refuseIf(
                    find(path).filter(Inode::isDirectory).isEmpty(),
                    "the disk " + RawNames.quote(path) + " is no directory in the starting state");
        }
        hardLinks.forEach((path, first) -> CannotRunException.refuseIf(
                image.volumeOf(path) != image.volumeOf(first),
                RawNames.quote(path) + " is a hard link to " + RawNames.quote(first) + ", which is on another disk"));
        return image;
    }

    /** 0 for the directory's own file system, and from 1 on for those of {@link #disks}. */
    public int volumeOf(String path) {
        int slash = path.lastIndexOf('/');
        return disks.contains(path) || slash < 0 ? disks.indexOf(path) + 1 : volumeOf(path.substring(0, slash));
    }

    /** The directories that are file systems of their own. */
    public List<String> disks() {
        return disks;
    }

    /** 64 bits that equal directories share, whatever their files' times. */
    public long hash() {
        return hash;
    }

    /** Tells the states of one recording apart by their times too, and in every run alike, whatever the clock read. */
    public long hashWithTimes() {
        return hash + lastStamps;
    }

    /** Sorted by name within each directory, which comes straight before what it holds. */
    public List<String> paths() {
        return List.copyOf(inodes().keySet());
    }

    /** By their {@link #paths}. */
    public Map<String, Inode> inodes() {
        Map<String, Inode> all = new LinkedHashMap<>();
        collect(root, "", all);
        return all;
    }

    private static void collect(Inode directory, String prefix, Map<String, Inode> all) {
        directory.entries().forEach((name, inode) -> {
            all.put(prefix + name, inode);
            collect(inode, prefix + name + "/", all);
        });
    }

    /** Symbolic links are not followed. */
    public Optional<Inode> find(String path) {
        Optional<Inode> found = Optional.of(root);
        for (String name : path.isEmpty() ? new String[0] : path.split("/", -1)) {
            found = found.map(directory -> directory.entry(name));
        }
        return found;
    }

    /**
     * The paths that only one of the two has, or that differ in content, mode or extended attributes. For two states of
     * one model, this costs by what the recording touched.
     */
    public List<String> changedPaths(DirectoryImage other) {
        List<String> paths = new ArrayList<>();
        compare("", root, other.root, paths);
        return paths;
    }

    private static void compare(String path, @Nullable Inode one, @Nullable Inode other, List<String> paths) {
        boolean both = one != null && other != null;
        if (one == null ? other == null : other != null && one.hash() == other.hash()) {
            return;
        }
        Inode first = one == null ? EMPTY.root : one;
        Inode second = other == null ? EMPTY.root : other;
        if (!both || first.contentHash() != second.contentHash() || !first.attributes.equals(second.attributes)) {
            paths.add(path);
        }
        for (String name : namesThatMayDiffer(first, second)) {
            compare(RawNames.join(path, name), first.entry(name), second.entry(name), paths);
        }
    }

    @SuppressWarnings("ReferenceEquality") // Sharing is what makes this cheap.
    static SortedSet<String> namesThatMayDiffer(Inode one, Inode other) {
        SortedSet<String> names = new TreeSet<>(one.changed.keySet());
        names.addAll(other.changed.keySet());
        if (one.shared != other.shared) {
            names.addAll(one.shared.keySet());
            names.addAll(other.shared.keySet());
        }
        return names;
    }

    /** The sum of the files' sizes. */
    public long bytes() {
        return root.bytes();
    }

    /** The files that hold these bytes. */
    public List<String> filesHolding(byte[] wanted) {
        String text = new String(wanted, ISO_8859_1);
        List<String> paths = new ArrayList<>();
        inodes().forEach((path, inode) -> {
            for (long at : inode.content.chunksWithData(SEARCHED_AT_ONCE)) {
                int length = (int) Math.min(SEARCHED_AT_ONCE + wanted.length, inode.size() - at);
                if (new String(inode.read(at, length), ISO_8859_1).contains(text)) {
                    paths.add(path);
                    return;
                }
            }
        });
        return paths;
    }

    /** The bytes of a small file, if it exists. */
    public Optional<byte[]> read(String path) {
        return find(path).map(inode -> inode.read(0, Math.toIntExact(inode.size())));
    }

    /** Creates {@code directory} with these contents, as a program finds them after a restart: see {@link Times}. */
    public void writeTo(Path directory) throws IOException {
        new ImageWriter(this, directory).create("", root);
    }

    /** How a real directory differs from this one, if it does in anything but its {@code scratch} files. */
    public Optional<String> differenceFrom(Path directory, Predicate<String> scratch) throws IOException {
        return ImageCheck.firstDifference(this, directory, scratch);
    }
}
