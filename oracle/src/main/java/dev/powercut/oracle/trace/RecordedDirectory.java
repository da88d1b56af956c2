package dev.powercut.oracle.trace;

import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.files.Node;
import dev.powercut.oracle.image.RawNames;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The directory whose calls are recorded: where it is, the files in it, and what is missing from their recording. */
final class RecordedDirectory {
    final LiveFiles files;
    /** Its real path. */
    final String root;

    final Gaps gaps = new Gaps();
    /** Whether the program is held before each change, so that the real files are as the trace says so far. */
    final boolean watched;
    /** Sockets and FIFOs, which hold no data and are no part of a state. */
    final Set<String> special = new HashSet<>();

    RecordedDirectory(LiveFiles files, Path root, boolean watched) {
        this.watched = watched;
        this.files = files;
        this.root = RawNames.of(root);
    }

    /** The part of an absolute, normal path below the directory, or null if it lies elsewhere. */
    @Nullable
    String inside(String absolute) {
        if (absolute.equals(root)) {
            return "";
        }
        return isBelow(absolute, root) ? absolute.substring(root.length() + 1) : null;
    }

    boolean isAbove(String absolute) {
        return absolute.equals("/") || (!absolute.isEmpty() && isBelow(root, absolute));
    }

    static boolean isBelow(String path, String directory) {
        return path.startsWith(directory) && path.startsWith("/", directory.length());
    }

    /** Where the model has no such inode: a gap, unless it is a socket or FIFO. */
    @Nullable
    Node existing(String path) {
        Node node = files.find(path);
        if (node == null && !special.contains(path)) {
            gaps.refuse(path, "is in use, but no recorded call created it");
        }
        return node;
    }

    /** The open file, unless strace's own word on the descriptor shows that it is not, or no longer, in here. */
    @Nullable
    OpenFile known(@Nullable OpenFile file, Syscall.Value descriptor) {
        String path = inside(descriptor.path());
        if (file == null && path != null && !special.contains(path) && !descriptor.isDeleted()) {
            gaps.refuse(path, "is changed through a descriptor that no recorded call opened");
        }
        return path == null ? null : file;
    }

    void refuse(Node file, String reason) {
        gaps.refuse(files.pathOf(file), reason);
        gaps.stickTo(file, files.pathOf(file));
    }

    /** For what only the real file shows. */
    void needsWatching(Node file, String reason) {
        if (watched) {
            refuse(file, reason + ", and cannot be read");
        } else {
            gaps.needsWatching(files.pathOf(file), reason);
            gaps.stickTo(file, files.pathOf(file));
        }
    }
}
