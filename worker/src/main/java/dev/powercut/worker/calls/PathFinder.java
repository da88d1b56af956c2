package dev.powercut.worker.calls;

import dev.powercut.worker.linux.FileStatus;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.RawFiles;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows a thread's path link by link. The kernel cannot do that for us: {@code /proc/self} would be our own. */
final class PathFinder {
    /** The kernel gives up after as many. */
    private static final int MOST_LINKS = 40;

    private static final String DELETED = " (deleted)";

    private final RawFiles files;
    private final Territory territory;
    private final Consumer<String> passed;

    /** Before a path, it leads into the machine's mount namespace. */
    private final String view;

    private int linksFollowed;

    /** The link in {@code /proc} that the path has ended with. Its file need not have a name. */
    private @Nullable String lastDescriptor;

    /** {@code passed} is told of each name on the way. */
    PathFinder(RawFiles files, Territory territory, String view, Consumer<String> passed) {
        this.passed = passed;
        this.files = files;
        this.territory = territory;
        this.view = view;
    }

    /**
     * Null if the kernel will not find it either.
     *
     * @param from a descriptor, or {@link Linux#AT_FDCWD}
     * @param address of the name. With none, or an empty one, the descriptor itself is meant.
     */
    @Nullable
    ResolvedPath find(Caller caller, int from, long address, boolean follow) {
        String name = address == 0 ? "" : caller.tracee.memory.path(address);
        return name == null ? null : find(caller, from, name, follow);
    }

    @Nullable
    ResolvedPath find(Caller caller, int from, String name, boolean follow) {
        String origin = name.startsWith("/")
                ? caller.tracee.proc + "root"
                : from == Linux.AT_FDCWD ? caller.tracee.proc + "cwd" : caller.handle(from);
        if (name.isEmpty()) {
            return behind(origin);
        }
        String start = files.linkTarget(origin);
        if (start == null) {
            return null;
        }
        linksFollowed = 0;

        lastDescriptor = null;
        String path = walk(caller, start.equals("/") ? "" : start, name, follow);
        if (lastDescriptor != null) {
            return behind(lastDescriptor);
        }
        String handle = view + (path.isEmpty() ? "/" : path);
        return new ResolvedPath(path, handle, files.status(handle, false));
    }

    /** For a link in {@code /proc}. */
    @Nullable
    ResolvedPath behind(String handle) {
        String path = files.linkTarget(handle);
        FileStatus status = files.status(handle, true);
        if (path == null || status == null) {
            return null;
        }
        boolean deleted = path.endsWith(DELETED) && files.status(view + path, false) == null;
        return new ResolvedPath(deleted ? path.substring(0, path.length() - DELETED.length()) : path, handle, status);
    }

    String handleOf(String path) {
        return view + path;
    }

    private String walk(Caller caller, String start, String name, boolean followLast) {
        String path = start;
        String[] parts = name.split("/", -1);
        for (int i = 0; i < parts.length; i++) {
            if (parts[i].equals("..")) {
                lastDescriptor = null;
                path = path.substring(0, Math.max(0, path.lastIndexOf('/')));
            } else if (!parts[i].isEmpty() && !parts[i].equals(".")) {
                lastDescriptor = null;
                path = followLast || i + 1 < parts.length ? follow(caller, path, parts[i]) : path + "/" + parts[i];
            }
        }
        return path;
    }

    private String follow(Caller caller, String parent, String name) {
        String path = parent + "/" + name;
        passed.accept(path);
        if (path.equals("/proc/self") || path.equals("/proc/thread-self")) {
            return "/proc/" + caller.tracee.id;
        }
        String target = territory.isKnownToBeReal(path) ? null : files.linkTarget(view + path);
        if (target == null || ++linksFollowed > MOST_LINKS) {
            return path;
        } else if (path.startsWith("/proc/")) {
            lastDescriptor = path;
            return target.equals("/") ? "" : target;
        }

        String root = target.startsWith("/") ? files.linkTarget(caller.tracee.proc + "root") : parent;
        return walk(caller, root == null || root.equals("/") ? "" : root, target, true);
    }
}
