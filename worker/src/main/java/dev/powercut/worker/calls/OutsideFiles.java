package dev.powercut.worker.calls;

import dev.powercut.oracle.image.RawNames;
import dev.powercut.worker.linux.FileStatus;
import java.io.File;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tells data that is kept outside the directory, where no power is cut, from the temporary files, caches and logs that
 * every program writes. It goes by what the program does, and never by a name. A file out there is data if
 *
 * <ul>
 *   <li>a link in the directory leads to it;
 *   <li>it appears beside the directory, and stays;
 *   <li>it is synced, and stays or is synced again: nobody pays for that on what they can afford to lose;
 *   <li>or several operations change it, and a later life reads it.
 * </ul>
 */
public final class OutsideFiles {
    /**
     * What was written outside.
     *
     * @param data for each path that holds data, how that shows
     * @param written the other files that were written, and are still there
     */
    public record Report(Map<String, String> data, Set<String> written) {}

    private static final class Changed {
        int life;
        long operation;
        boolean byOperations;
        int syncs;
        boolean unsynced;
    }

    private final boolean recorded;
    private final Territory territory;
    private final Function<String, @Nullable FileStatus> statusOf;
    private final String parent;

    /** What lies beside the directory at first is the runner's, such as a place for temporary files. */
    private final Set<String> notSiblings;

    private final Map<String, Changed> changed = new LinkedHashMap<>();
    private final Map<String, String> data = new LinkedHashMap<>();

    /** The paths that were changed in any way, whether or not they stayed. */
    private final NavigableSet<String> touched = new TreeSet<>();

    private int life;
    private long operation;
    private boolean awaitsReads;

    OutsideFiles(Rules rules, Territory territory, Function<String, @Nullable FileStatus> statusOf) {
        this.territory = territory;
        this.statusOf = statusOf;
        recorded = rules.recording() != null;
        parent = rules.directory().substring(0, Math.max(0, rules.directory().lastIndexOf('/')));
        String[] names = recorded ? new File(RawNames.text(parent + "/")).list() : null;
        notSiblings = names == null ? Set.of() : Set.of(names);
    }

    void beginLife() {
        life++;
    }

    void noteMark() {
        operation++;
    }

    /** Whether a file that is opened for reading could turn out to be data. */
    boolean awaitsReads() {
        return awaitsReads;
    }

    void opened(ResolvedPath target, boolean reads, boolean truncates) {
        Changed file = changed.get(target.path());

        if (file != null && truncates) {
            file.life = life;
        } else if (file != null && reads && file.byOperations && file.life < life) {
            keeps(target.path(), "is written and, after a restart, read");
        }
    }

    /** A name is made, removed or moved. */
    void named(ResolvedPath target) {
        if (recorded) {
            touched.add(target.path());
        }
    }

    void changed(String path) {
        if (!recorded || territory.holds(path) || path.startsWith("/proc/") || path.startsWith("/sys/")) {
            return;
        }
        Changed file = changed.get(path);
        if (file == null) {
            file = new Changed();
            changed.put(path, file);
            touched.add(path);
        } else if (file.life == life && file.operation != operation) {
            file.byOperations = true;
            awaitsReads = true;
        }
        file.life = life;
        file.operation = operation;
        file.unsynced = true;
    }

    void synced(String path) {
        Changed file = changed.get(path);
        if (file != null && file.unsynced) {
            file.unsynced = false;
            if (++file.syncs > 1) {
                keeps(path, "is written and synced");
            }
        }
    }

    /** A file that the program has not written is taken to be on the disk. */
    boolean isUnsynced(String path) {
        Changed file = changed.get(path);
        return file != null && file.unsynced;
    }

    void renamed(String from, String to) {
        Changed file = changed.remove(from);
        Changed replaced = file == null ? null : changed.put(to, file);
        if (file != null && replaced != null && replaced.life == life && replaced.operation != operation) {
            file.byOperations = true;
            awaitsReads = true;
        }
    }

    void removed(String path) {
        changed.remove(path);
    }

    private void keeps(String path, String sign) {
        if (recorded && !territory.isPermitted(path)) {
            data.putIfAbsent(path, sign);
        }
    }

    /** @param linkTargets where the symbolic links in the directory lead */
    Report report(Set<String> linkTargets) {
        for (String target : linkTargets) {
            touched.subSet(target, target + "0").stream()
                    .filter(path -> Territory.isWithin(path, target) && !territory.holds(path))
                    .forEach(path -> keeps(path, "is linked from the directory, and changed"));
        }
        Set<String> written = new LinkedHashSet<>();
        changed.forEach((path, file) -> {
            if (statusOf.apply(path) != null && !territory.isPermitted(path)) {
                written.add(path);
                if (file.syncs > 0 || isSibling(path)) {
                    keeps(path, file.syncs > 0 ? "is written and synced" : "is written beside the directory");
                }
            }
        });
        return new Report(new LinkedHashMap<>(data), written);
    }

    private boolean isSibling(String path) {
        return Territory.isWithin(path, parent)
                && !notSiblings.contains(path.substring(parent.length() + 1).split("/", 2)[0]);
    }
}
