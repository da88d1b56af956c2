package dev.powercut.worker.calls;

import dev.powercut.oracle.image.PathGlobs;
import dev.powercut.worker.linux.FileStatus;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Says whose a place is: the subject's, ours or the user's. */
final class Territory {
    /** In place of a volume's number: none of the subject's. */
    static final int ELSEWHERE = -1;

    private static final List<String> KERNELS = List.of("/proc", "/sys");

    /** The inodes that a supervised command has made outside, on any machine. */
    private static final Set<FileStatus.Id> MADE = ConcurrentHashMap.newKeySet();

    /** The user's inodes that have got a name in a place where all may be changed. */
    private static final Set<FileStatus.Id> LINKED_IN = ConcurrentHashMap.newKeySet();

    private final Rules rules;
    private final PathGlobs permitted;

    Territory(Rules rules) {
        this.rules = rules;
        permitted = new PathGlobs("--outside", rules.permitted());
    }

    static boolean isWithin(String inner, String outer) {
        return inner.startsWith(outer) && (inner.length() == outer.length() || inner.charAt(outer.length()) == '/');
    }

    /** Whether it is the subject's directory, or lies in it. */
    boolean holds(String path) {
        return !rules.directory().isEmpty() && isWithin(path, rules.directory());
    }

    /** The path relative to the directory, if calls on it are recorded. */
    @Nullable
    String recorded(String path) {
        return rules.recording() == null || !holds(path) ? null : relative(path);
    }

    /** For a path that the directory {@link #holds}. */
    String relative(String path) {
        return path.substring(Math.min(path.length(), rules.directory().length() + 1));
    }

    boolean isAbove(String path) {
        return !holds(path) && (path.equals("/") || isWithin(rules.directory(), path));
    }

    /** The way to our own directories has no link in it, which saves looking. */
    boolean isKnownToBeReal(String path) {
        for (String directory : rules.ours()) {
            if (isWithin(directory, path)) {
                return true;
            }
        }
        return isWithin(rules.directory(), path);
    }

    boolean isOwnFileSystem() {
        return rules.ownFileSystem();
    }

    boolean isHidden(String path) {
        return rules.hidden().contains(path);
    }

    /** Names on different volumes cannot be renamed or linked to each other. */
    int volumeOf(String path) {
        if (!holds(path)) {
            return rules.ownFileSystem() ? ELSEWHERE : 0;
        }
        int volume = 0;
        int longest = 0;
        for (int disk = 0; disk < rules.disks().size(); disk++) {
            String name = rules.disks().get(disk);
            if (name.length() > longest && isWithin(path, rules.directory() + "/" + name)) {
                volume = disk + 1;
                longest = name.length();
            }
        }
        return volume;
    }

    /** Whether a disk is mounted there, or below. */
    boolean isBusy(String path) {
        return holds(path) && rules.disks().stream().anyMatch(disk -> isWithin(rules.directory() + "/" + disk, path));
    }

    /** Whether the user has said that it may be changed, and is no data. */
    boolean isPermitted(String path) {
        return permitted.test(path);
    }

    /** Whether anything there may be changed, whoever made it. */
    boolean isFree(String path) {
        return holds(path) || isWithinAny(path, rules.ours()) || isWithinAny(path, KERNELS) || isPermitted(path);
    }

    private static boolean isWithinAny(String path, List<String> directories) {
        for (String directory : directories) {
            if (isWithin(path, directory)) {
                return true;
            }
        }
        return false;
    }

    /** Whether it is a file of the user's, which nothing may overwrite, truncate, remove or move. */
    boolean isGuarded(ResolvedPath target) {
        FileStatus status = target.status();
        return status != null
                && (status.isStored() || status.isBlockDevice())
                && status.links() > 0
                && (LINKED_IN.contains(status.id()) || !(isFree(target.path()) || MADE.contains(status.id())));
    }

    /** The same for one of its names: a link that a command has made may go again. */
    boolean isNameGuarded(ResolvedPath target) {
        return isGuarded(target) && !isFree(target.path());
    }

    void made(FileStatus status) {
        MADE.add(status.id());
    }

    void removed(FileStatus status) {
        if (status.links() == 1 || status.isDirectory()) {
            MADE.remove(status.id());
        }
    }

    void linkedIn(FileStatus status) {
        LINKED_IN.add(status.id());
    }
}
