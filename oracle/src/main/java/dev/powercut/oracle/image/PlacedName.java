package dev.powercut.oracle.image;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One name of a {@link WorkingDirectory}, as it was left for the program. */
final class PlacedName {
    final Path real;
    /** In the image. */
    final String path;

    final Map<String, PlacedName> entries = new TreeMap<>();
    /** The entries that a watch cannot vouch for, with all below them. */
    final SortedSet<String> suspects = new TreeSet<>();

    @Nullable
    Inode inode;

    @Nullable
    FileStamp stamp;
    /** Of a hard-linked file. */
    boolean isFurtherName;

    int watchKey = ChangeWatch.UNWATCHED;
    /** Whether a watch has seen nothing happen to this inode itself. */
    boolean quiet;

    private final @Nullable PlacedName parent;
    private final String name;

    PlacedName(Path root) {
        real = root;
        path = "";
        name = "";
        parent = null;
    }

    private PlacedName(PlacedName parent, String name) {
        this.parent = parent;
        this.name = name;
        real = RawNames.resolve(parent.real, name);
        path = RawNames.join(parent.path, name);
    }

    PlacedName entry(String entryName) {
        return entries.computeIfAbsent(entryName, unused -> new PlacedName(this, entryName));
    }

    void suspect() {
        quiet = false;
        for (PlacedName below = this; below.parent != null; below = below.parent) {
            below.parent.suspects.add(below.name);
        }
    }

    boolean holds(Inode wanted) {
        return inode != null && inode.hash() == wanted.hash() && inode.timesHash() == wanted.timesHash();
    }

    /** Lets us change the real inode. False if it differs in more than its contents and mode can put right. */
    boolean openUp(FileStamp now, Inode wanted) throws IOException {
        if (stamp == null || inode == null || !now.isOfSameInodeAs(stamp) || !now.hasOwnersOf(stamp)) {
            return false;
        }
        if ((now.mode() & Attributes.OWNER_ONLY) != Attributes.OWNER_ONLY) {
            Attributes.setMode(real, Attributes.OWNER_ONLY);
        }
        return inode.type() == wanted.type()
                && inode.attributes.acls().equals(wanted.attributes.acls())
                && (wanted.mode() != Attributes.ANY_MODE || inode.mode() == Attributes.ANY_MODE)
                && wanted.attributes.readToCompare(real).xattrs().equals(wanted.attributes.xattrs());
    }

    /** Undoes {@link #openUp}, and what our own changes did to the time. */
    void closeUp(Inode wanted, FileStamp asMade) throws IOException {
        ImageWriter.date(real, wanted);
        Attributes.setMode(real, wanted.mode() == Attributes.ANY_MODE ? asMade.mode() : wanted.mode());
    }
}
