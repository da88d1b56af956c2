package dev.powercut.oracle.trace;

import dev.powercut.oracle.files.Node;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.trace.Syscall.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds where a path led, as the kernel did. Links in the directory come from the model, and others from the disk. */
final class PathResolver {
    /** The kernel gives up after as many. */
    private static final int MOST_SYMLINKS = 40;

    private static final Pattern DESCRIPTOR = Pattern.compile("/(?:proc/(?:thread-)?self|dev)/fd/(\\d{1,9})");

    private final RecordedDirectory directory;
    private final Consumer<String> linksOut;
    private int linksFollowed;

    /** @param linksOut is told the target of each link that leads out of the directory */
    PathResolver(RecordedDirectory directory, Consumer<String> linksOut) {
        this.directory = directory;
        this.linksOut = linksOut;
    }

    /** For the directory and the name that a call has from its argument {@code first} on. */
    String absolute(TracedThread thread, Syscall call, int first, boolean followLast) {
        return absolute(thread, call.argument(first), call.argument(first + 1), followLast);
    }

    /** The inode in the directory that a call names, by a descriptor or a path. */
    @Nullable
    Node node(TracedThread thread, Value from, Value name, boolean followLast) {
        Node node = byDescriptor(thread, from, name);
        String path = node == null ? directory.inside(absolute(thread, from, name, followLast)) : null;
        return path == null ? node : directory.existing(path);
    }

    /** The absolute path of {@code name}, from a descriptor or else the working directory. */
    String absolute(TracedThread thread, Value from, Value name, boolean followLast) {
        linksFollowed = 0;
        return walk(thread, from.paths().isEmpty() ? thread.place.directory : from.path(), name.string(), followLast);
    }

    /** The inode that a call names by a descriptor alone, or as {@code /proc/self/fd/N}: it may have no other name. */
    static @Nullable Node byDescriptor(TracedThread thread, Value from, Value name) {
        Matcher matcher = DESCRIPTOR.matcher(name.string());
        OpenFile file = matcher.matches()
                ? thread.file(Long.parseLong(matcher.group(1)))
                : name.string().isEmpty() && from.isNumber() ? thread.subject : null;
        return file == null ? null : file.node;
    }

    private String walk(TracedThread thread, String start, String path, boolean followLast) {
        String resolved = path.startsWith("/") ? thread.place.root : start.equals("/") ? "" : start;
        String[] parts = path.split("/", -1);
        for (int i = 0; i < parts.length; i++) {
            if (parts[i].equals("..")) {
                resolved = resolved.substring(0, Math.max(0, resolved.lastIndexOf('/')));
            } else if (!parts[i].isEmpty() && !parts[i].equals(".")) {
                boolean follows = followLast || i + 1 < parts.length;
                resolved = follows ? follow(thread, resolved, parts[i]) : resolved + "/" + parts[i];
            }
        }
        return resolved;
    }

    private String follow(TracedThread thread, String parent, String name) {
        String absolute = parent + "/" + name;
        String target = linkTarget(thread, absolute);
        if (target.isEmpty() || ++linksFollowed > MOST_SYMLINKS) {
            return absolute;
        }
        String resolved = walk(thread, parent, target, true);
        if (directory.inside(absolute) != null && directory.inside(resolved) == null) {
            linksOut.accept(resolved);
        }
        return resolved;
    }

    private String linkTarget(TracedThread thread, String absolute) {
        String path = directory.inside(absolute);
        if (path != null) {
            Node node = directory.files.find(path);
            return node == null ? "" : node.target();
        }
        if (!absolute.startsWith("/proc/") && !absolute.startsWith("/dev/fd") && !absolute.startsWith("/dev/std")) {
            return directory.isAbove(absolute) ? "" : realTarget(RawNames.path(absolute));
        }
        // On the disk, these would be our own.
        Node open = byDescriptor(thread, Value.NONE, Value.ofString(absolute));
        if (open != null) {
            return directory.root + "/" + directory.files.pathOf(open);
        }
        return absolute.endsWith("self/cwd") ? thread.place.directory : "";
    }

    private static String realTarget(Path path) {
        try {
            return Files.isSymbolicLink(path) ? RawNames.of(path.toRealPath()) : "";
        } catch (IOException goneOrDangling) {
            return "";
        }
    }
}
