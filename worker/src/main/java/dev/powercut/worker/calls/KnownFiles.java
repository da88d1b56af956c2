package dev.powercut.worker.calls;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.powercut.oracle.image.FileType;
import dev.powercut.oracle.trace.FileEvent;
import dev.powercut.worker.linux.FileStatus;
import dev.powercut.worker.linux.RawFiles;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gives the directory's inodes their numbers, and tells the runner of each. */
final class KnownFiles {
    /** Of the files that were written last, so many stay open. */
    private static final int MOST_OPEN = 128;

    private final Host host;
    private final RawFiles files;
    private final Territory territory;
    private final PathFinder paths;
    private final Map<FileStatus.Id, KnownFile> known = new HashMap<>();
    private final Map<KnownFile, RealFile> open = new LinkedHashMap<>(16, 0.75f, true);
    private int lastNumber;
    private long clock;

    KnownFiles(Host host, RawFiles files, Territory territory, PathFinder paths) {
        this.host = host;
        this.files = files;
        this.territory = territory;
        this.paths = paths;
    }

    /** For a descriptor whose status is known. Null if it has been closed since. */
    @Nullable
    KnownFile behind(String handle, FileStatus status) {
        KnownFile inode = known.get(status.id());
        ResolvedPath target = inode == null ? paths.behind(handle) : null;
        return target == null ? inode : at(target);
    }

    /** Call it before a name goes, so that the runner knows the inode when it is used without. */
    KnownFile at(ResolvedPath target) {
        FileStatus status = requireNonNull(target.status());
        KnownFile inode = known.get(status.id());
        String path = territory.recorded(target.path());
        if (inode != null) {
            return inode;
        } else if (path == null || !status.isStored() || status.links() == 0) {
            inode = new KnownFile(status.id(), FileEvent.NO_FILE, target.path(), territory.isGuarded(target));
        } else {
            inode = new KnownFile(status.id(), ++lastNumber, path, territory.isGuarded(target));
            host.post(new FileEvent.Found(inode.number, path));
        }
        // With no recording, nobody tells us when a directory is made anew.
        if (territory.recorded(target.path()) != null || !territory.isFree(target.path())) {
            known.put(status.id(), inode);
        }
        return inode;
    }

    /** A new inode in the directory, whose name or directory is {@code path}. */
    KnownFile created(String path, boolean named, String handle, FileStatus status, boolean guarded) {
        forget(status.id());
        KnownFile inode = new KnownFile(status.id(), ++lastNumber, path, guarded);
        known.put(status.id(), inode);
        stamp(status);
        FileType type = status.isLink() ? FileType.SYMLINK : status.isFile() ? FileType.FILE : FileType.DIRECTORY;
        String target = status.isLink() ? requireNonNullElse(files.linkTarget(handle), "") : "";
        host.post(new FileEvent.Created(inode.number, path, named, type, target, metadataOf(handle, status)));
        return inode;
    }

    FileEvent.Metadata metadataOf(String handle, FileStatus status) {
        return new FileEvent.Metadata(status.permissions(), status.isLink() ? Map.of() : files.xattrs(handle));
    }

    /** The events that follow have the time that the kernel gave this inode. */
    void stamp(@Nullable FileStatus status) {
        if (status != null && status.modified() != clock) {
            clock = status.modified();
            host.post(new FileEvent.Clock(clock));
        }
    }

    /** Ours to read until the next call of this. Null if the thread that had it open is gone. */
    @Nullable
    RealFile open(KnownFile inode, String handle) {
        RealFile file = open.get(inode);
        if (file == null && (file = RealFile.open(files, handle, RealFile.READ_ONLY)) != null) {
            if (open.size() == MOST_OPEN) {
                close(open.keySet().iterator().next());
            }
            open.put(inode, file);
        }
        return file;
    }

    /** Or we would keep a removed file's space in use. */
    void close(KnownFile inode) {
        RealFile file = open.remove(inode);
        if (file != null) {
            file.close();
        }
    }

    /** It has moved out of the directory, or about outside it. */
    void forget(FileStatus.Id id) {
        KnownFile inode = known.remove(id);
        if (inode != null) {
            close(inode);
        }
    }

    /** Between lives, the directory may be written anew. */
    void forgetAllBut(Predicate<KnownFile> kept) {
        List.copyOf(open.keySet()).forEach(this::close);
        known.values().removeIf(kept.negate());
        clock = 0;
    }
}
