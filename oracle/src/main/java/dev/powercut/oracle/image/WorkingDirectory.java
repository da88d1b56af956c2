package dev.powercut.oracle.image;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * One real directory that holds one image after another, and that a program may change in between. Only what differs
 * is put back, at the price of one {@code lstat} for each name that no {@link ChangeWatch} vouches for. On tmpfs, such a
 * file has to be compared even if it was only read, and a store goes unseen if the file was opened with {@code
 * O_NOATIME} and only mapped.
 */
public final class WorkingDirectory implements Closeable {
    private static final long CLOCK_POLL_NANOS = 200_000;

    private final Path directory;
    private final WatchedNames watched;
    private final List<PlacedName> visited = new ArrayList<>();
    private final List<PlacedName> written = new ArrayList<>();
    private MappedWriteSigns signs = MappedWriteSigns.NONE;
    private @Nullable PlacedName root;
    private boolean created;
    private boolean vouched;

    /** The directory must not exist yet. */
    public WorkingDirectory(Path directory) {
        this.directory = directory;
        this.watched = new WatchedNames(NativeFiles.current().newWatch());
    }

    public Path path() {
        return directory;
    }

    /** No process may still be changing the directory. */
    public void become(DirectoryImage image) throws IOException {
        if (!created) {
            Files.createDirectory(directory);
            created = true;
            signs = MappedWriteSigns.of(directory);
        }
        PlacedName top = root;
        // After a failure, nothing is known.
        root = null;
        if (top == null) {
            top = new PlacedName(directory);
            watched.close();
        }
        vouched = watched.vouchForTheRest() && image.hardLinks.isEmpty();
        visited.clear();
        written.clear();
        update(top, image.root, new ImageWriter(image, directory));
        // Only now: a new hard link changes the stamp of an older name.
        FileTime newest = FileTime.fromMillis(0);
        for (PlacedName placed : written) {
            placed.stamp = FileStamp.of(placed.real);
            newest = placed.stamp.changed().compareTo(newest) > 0 ? placed.stamp.changed() : newest;
        }
        awaitTickAfter(newest);
        watched.watch(visited, image);
        root = top;
    }

    /** A change within the same tick of the file system's clock would leave a stamp as it is. */
    private void awaitTickAfter(FileTime newest) throws IOException {
        int mode = Attributes.modeOf(directory);
        Attributes.setMode(directory, mode);
        while (FileStamp.of(directory).changed().equals(newest)) {
            LockSupport.parkNanos(CLOCK_POLL_NANOS);
            Attributes.setMode(directory, mode);
        }
    }

    private void update(PlacedName placed, Inode wanted, ImageWriter writer) throws IOException {
        visited.add(placed);
        FileStamp now = FileStamp.find(placed.real);
        String firstName = writer.image().hardLinks.get(placed.path);
        if (wanted.isDirectory()) {
            updateDirectory(placed, now, wanted, writer);
        } else if (now == null || !(firstName == null ? keep(placed, now, wanted) : isLinkTo(firstName, now))) {
            remove(placed, now);
            writer.create(placed.path, wanted);
            disinherit(placed, wanted, writer.image());
            written.add(placed);
        }
        placed.inode = wanted;
        placed.isFurtherName = firstName != null;
        placed.suspects.clear();
    }

    private boolean isLinkTo(String firstName, FileStamp now) throws IOException {
        return now.isOfSameInodeAs(FileStamp.of(RawNames.resolve(directory, firstName)));
    }

    /** What was just made may have got an ACL from its directory that the image does not have. */
    private static void disinherit(PlacedName placed, Inode wanted, DirectoryImage image) throws IOException {
        String parent = placed.path.substring(0, Math.max(0, placed.path.lastIndexOf('/')));
        if (wanted.type() != FileType.SYMLINK
                && image.find(parent).orElseThrow().attributes.passesOnAnAcl()) {
            NativeFiles.current().setAcls(placed.real, wanted.attributes.acls());
        }
    }

    /** Whether the real file is right, or could be patched. */
    private boolean keep(PlacedName placed, FileStamp now, Inode wanted) throws IOException {
        FileStamp before = placed.stamp;
        Inode had = placed.inode;
        if (before == null || had == null || placed.isFurtherName) {
            return false;
        }
        boolean untouched = now.isUnchangedSince(before)
                && (!now.isFile() || (vouched && placed.quiet) || signs.ruleOutAStore(before, now));
        if (untouched && placed.holds(wanted)) {
            return true;
        }
        if (!now.isFile()
                || !FilePatch.paysFor(wanted.content)
                || !Files.getAttribute(placed.real, "unix:nlink").equals(1)
                || !placed.openUp(now, wanted)
                || !FilePatch.apply(placed.real, untouched ? had.content : null, wanted.content)) {
            return false;
        }
        MappedWriteSigns.rearm(placed.real);
        placed.closeUp(wanted, before);
        written.add(placed);
        return true;
    }

    private void updateDirectory(PlacedName placed, @Nullable FileStamp now, Inode wanted, ImageWriter writer)
            throws IOException {
        FileStamp asMade = placed.stamp;
        Inode had = placed.inode;
        Set<String> names = new TreeSet<>();
        if (now == null || asMade == null || had == null || !now.isDirectory() || !placed.openUp(now, wanted)) {
            remove(placed, now);
            Files.createDirectory(placed.real);
            asMade = FileStamp.of(placed.real);
            new Attributes(Attributes.ANY_MODE, wanted.attributes.xattrs()).writeTo(placed.real);
            disinherit(placed, wanted, writer.image());
            names.addAll(wanted.entries().keySet());
        } else {
            names.addAll(vouched ? placed.suspects : placed.entries.keySet());
            names.addAll(DirectoryImage.namesThatMayDiffer(had, wanted));
            // The root serves as the clock, so its own stamp proves nothing.
            if (!(vouched && placed.quiet) && (placed.path.isEmpty() || !now.isUnchangedSince(asMade))) {
                RawNames.list(placed.real).keySet().stream()
                        .filter(name -> !placed.entries.containsKey(name))
                        .forEach(names::add);
            }
        }
        for (String name : names) {
            PlacedName below = placed.entry(name);
            Inode inode = wanted.entry(name);
            if (inode == null) {
                remove(below, FileStamp.find(below.real));
                placed.entries.remove(name);
            } else if (!vouched || placed.suspects.contains(name) || !below.holds(inode)) {
                update(below, inode, writer);
            }
        }
        placed.closeUp(wanted, asMade);
        written.add(placed);
    }

    private void remove(PlacedName placed, @Nullable FileStamp now) throws IOException {
        watched.forget(placed);
        if (now != null) {
            FileTrees.delete(placed.real);
        }
    }

    /** Deletes the directory. It may be used again. */
    @Override
    public void close() throws IOException {
        watched.close();
        if (created) {
            remove(new PlacedName(directory), FileStamp.find(directory));
            created = false;
            root = null;
        }
    }
}
