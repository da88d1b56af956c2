package dev.powercut.oracle.trace;

import static dev.powercut.oracle.image.RawNames.quote;
import static dev.powercut.oracle.trace.RecordedDirectory.isBelow;

import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.trace.Syscall.Value;
import java.io.File;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Tells data that is kept outside the directory, where no power is cut, from the temporary files, caches and logs that
 * every program writes. A file that the program changes out there is data if
 *
 * <ul>
 *   <li>a link in the directory leads to it;
 *   <li>it appears beside the directory, and stays;
 *   <li>it is synced, and stays or is synced again: nobody pays for that on what they can afford to lose;
 *   <li>or a later life reads it.
 * </ul>
 */
final class OutsideFiles {
    private static final Pattern NO_FILE = Pattern.compile("(?!/).*|/proc/.*|/sys/.*|/dev/(?!shm/).*", Pattern.DOTALL);
    /** Caches, code, locks and PostgreSQL's shared memory, which look like data by every other sign. */
    private static final Pattern DISPENSABLE =
            Pattern.compile(".*/([^/]*[Cc]ache[^/]*|\\.npm|hsperfdata_[^/]*)/.*|/dev/shm/PostgreSQL\\.\\d+|"
                    + ".*\\.(so(\\.\\d+)*|jar|class|jsa|node|pyc|lock|lck|pid)");

    private static final class Changed {
        int life;
        int syncs;
        boolean unsynced;
    }

    private final Map<String, Changed> changed = new LinkedHashMap<>();
    private final Map<String, String> data = new LinkedHashMap<>();
    private final Set<String> linkTargets = new HashSet<>();
    private final Set<String> hardLinks = new HashSet<>();
    private final Set<String> syncedByOpen = new HashSet<>();
    private final Set<String> notSiblings = new HashSet<>();
    private String root = "";
    private String parent = "";
    private int life;

    /** What lies beside a directory when it is first recorded is the caller's, such as a place for temporary files. */
    void beginLife(String directory) {
        life++;
        if (!directory.equals(root)) {
            root = directory;
            parent = directory.substring(0, directory.lastIndexOf('/'));
            String[] names = new File(RawNames.text(parent + "/")).list();
            notSiblings.clear();
            notSiblings.addAll(List.of(Objects.requireNonNullElse(names, new String[0])));
        }
    }

    void linkedTo(String target) {
        linkTargets.add(target);
    }

    void hardLinked(String path) {
        hardLinks.add(path);
    }

    void opened(String path, Value flags) {
        Changed file = changed.get(path);
        boolean reads = flags.has("O_RDONLY") || (flags.has("O_RDWR") && !flags.has("O_APPEND"));
        if (file != null && flags.has("O_TRUNC")) {
            file.life = life;
        } else if (file != null && file.life < life && reads && !flags.has("O_PATH")) {
            keeps(path, "is written and, after a restart, read");
        }
        if (!flags.has("O_RDONLY") && OpenFile.syncKind(flags, "O_SYNC", "O_DSYNC") != null) {
            syncedByOpen.add(path);
        }
    }

    void changed(String path) {
        if (!changed.containsKey(path) && NO_FILE.matcher(path).matches()) {
            return;
        }
        Changed file = changed.computeIfAbsent(path, unused -> new Changed());
        file.life = life;
        file.unsynced = true;
        if (syncedByOpen.contains(path)) {
            synced(path);
        }
        checkLinks(path);
    }

    private void checkLinks(String path) {
        if (hardLinks.contains(path)
                || linkTargets.stream().anyMatch(target -> path.equals(target) || isBelow(path, target))) {
            keeps(path, "is linked from the directory, and written");
        }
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

    /** A file that the program has not written is taken to be on the disk. One without a name is new. */
    boolean isUnsynced(String path) {
        Changed file = changed.get(path);
        return file == null ? NO_FILE.matcher(path).matches() : file.unsynced;
    }

    void renamed(String from, String to) {
        Changed file = changed.remove(from);
        if (file != null) {
            changed.put(to, file);
            checkLinks(to);
        }
    }

    void removed(String path) {
        changed.remove(path);
        syncedByOpen.remove(path);
        hardLinks.remove(path);
    }

    private void keeps(String path, String sign) {
        if (!DISPENSABLE
                .matcher(path.substring(isBelow(path, parent) ? parent.length() : 0))
                .matches()) {
            data.putIfAbsent(path, sign);
        }
    }

    /** At the end of a life. Files whose last name is {@code scratch} may be anywhere. */
    void check(Predicate<String> scratch) {
        changed.forEach((path, file) -> {
            if ((file.syncs > 0 || isSibling(path)) && Files.isRegularFile(RawNames.path(path))) {
                keeps(path, file.syncs > 0 ? "is written and synced" : "is written beside the directory");
            }
        });
        data.forEach((path, sign) -> {
            if (!scratch.test(path.substring(path.lastIndexOf('/') + 1))) {
                throw new IncompleteRecordingException(
                        quote(path) + " " + sign
                                + ": data must be kept in the directory that is given, since only there the power is cut (if it is no data, see --scratch)");
            }
        });
    }

    private boolean isSibling(String path) {
        return isBelow(path, parent)
                && !notSiblings.contains(path.substring(parent.length() + 1).split("/", 2)[0]);
    }
}
