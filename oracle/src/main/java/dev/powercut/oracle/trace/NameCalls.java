package dev.powercut.oracle.trace;

import static java.util.Objects.requireNonNullElse;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.files.Node;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.trace.Syscall.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The calls that open a name, make one or remove one. Each takes a path as two arguments: a directory and a name. */
final class NameCalls {
    private static final int SET_GROUP_ID = 02000;
    private static final int DIRECTORY_MODES = 01777;

    private final RecordedDirectory directory;
    private final LiveFiles files;
    private final PathResolver paths;
    private final OutsideFiles outside;

    NameCalls(RecordedDirectory directory, PathResolver paths, OutsideFiles outside) {
        this.directory = directory;
        this.files = directory.files;
        this.paths = paths;
        this.outside = outside;
    }

    /** Null for what is not a file or directory in the recorded one. */
    @Nullable
    OpenFile open(TracedThread thread, Syscall call) {
        Value flags = call.argument(2);
        Node node = PathResolver.byDescriptor(thread, Value.NONE, call.argument(1));
        if (node == null) {
            // Our own answer comes first: by the time strace asked the kernel, another thread may have renamed it.
            String path = directory.inside(paths.absolute(thread, call, 0, !flags.has("O_NOFOLLOW")));
            path = path != null ? path : directory.inside(call.result().path());
            if (path == null) {
                outside.opened(call.result().path(), flags);
                return null;
            }
            node = open(thread, path, flags, call.argument(3));
        }
        if (node != null && flags.has("O_TRUNC") && node.isFile()) {
            files.resize(node, "O_TRUNC", 0);
        }
        return node == null ? null : new OpenFile(node, flags);
    }

    private @Nullable Node open(TracedThread thread, String path, Value flags, Value mode) {
        if (flags.has("O_TMPFILE")) {
            return files.createUnnamed(permissions(thread, mode));
        }
        if (flags.has("O_CREAT") && files.find(path) == null && !directory.special.contains(path)) {
            return files.create(path, permissions(thread, mode));
        }
        // A reader can be quicker to return than the call that made the name, and changes nothing.
        return flags.has("O_RDONLY") ? files.find(path) : directory.existing(path);
    }

    private static int permissions(TracedThread thread, Value mode) {
        return (int) mode.lastFlag().number() & 07777 & ~thread.place.umask;
    }

    void mkdir(TracedThread thread, Syscall call) {
        String path = directory.inside(paths.absolute(thread, call, 0, false));
        if (path != null && isBelowTheRoot(path)) {
            int parent = files.mode(files.get(path.substring(0, Math.max(0, path.lastIndexOf('/')))));
            int inherited = parent < 0 ? 0 : parent & SET_GROUP_ID;
            files.mkdir(path, (permissions(thread, call.argument(2)) & DIRECTORY_MODES) | inherited);
        }
    }

    void mknod(TracedThread thread, Syscall call) {
        String path = directory.inside(paths.absolute(thread, call, 0, false));
        if (path == null) {
            return;
        }
        Value mode = call.argument(2);
        if (mode.has("S_IFIFO") || mode.has("S_IFSOCK")) {
            directory.special.add(path);
        } else if (mode.has("S_IFCHR") || mode.has("S_IFBLK")) {
            directory.gaps.refuse(path, "is a device, which no crash state can hold");
        } else {
            files.create(path, permissions(thread, mode));
        }
    }

    void bind(TracedThread thread, Value address) {
        boolean makesName = address.has("AF_UNIX")
                && !address.text().contains("@")
                && !address.string().isEmpty();
        String path = makesName ? directory.inside(paths.absolute(thread, Value.NONE, address, false)) : null;
        if (path != null) {
            directory.special.add(path);
        }
    }

    void symlink(TracedThread thread, Syscall call) {
        String path = directory.inside(paths.absolute(thread, call, 1, false));
        if (path != null) {
            files.symlink(call.argument(0).string(), path);
        }
    }

    void unlink(TracedThread thread, Syscall call) {
        String absolute = paths.absolute(thread, call, 0, false);
        String path = directory.inside(absolute);
        if (path == null) {
            outside.removed(absolute);
        } else {
            remove(path);
        }
    }

    private void remove(String path) {
        if (isBelowTheRoot(path) && directory.existing(path) != null) {
            files.unlink(path);
        }
        directory.special.remove(path);
    }

    void rename(TracedThread thread, Syscall call) {
        String source = paths.absolute(thread, call, 0, false);
        String target = paths.absolute(thread, call, 2, false);
        String from = directory.inside(source);
        String to = directory.inside(target);
        boolean exchange = call.argument(4).has("RENAME_EXCHANGE");
        if (from != null && to != null) {
            renameInside(from, to, exchange);
        } else if (exchange && (from != null || to != null)) {
            directory.gaps.refuse(requireNonNullElse(from, to), "is exchanged with a file outside the directory");
        } else if (to != null) {
            arrive(source, to, files::moveIn);
            outside.removed(source);
        } else if (from != null) {
            remove(from);
            outside.changed(target);
        } else if (directory.isAbove(source)) {
            isBelowTheRoot("");
        } else {
            outside.renamed(source, target);
        }
    }

    private void renameInside(String from, String to, boolean exchange) {
        if (directory.special.remove(from)) {
            if (files.find(to) != null) {
                files.unlink(to);
            }
            directory.special.add(to);
        } else if (isBelowTheRoot(from) && isBelowTheRoot(to) && directory.existing(from) != null) {
            files.rename(from, to, exchange);
            directory.special.remove(to);
            directory.gaps.named(files.get(to), to);
        }
    }

    void link(TracedThread thread, Syscall call) {
        String target = paths.absolute(thread, call, 2, false);
        String to = directory.inside(target);
        Node node = PathResolver.byDescriptor(thread, call.argument(0), call.argument(1));
        String source = paths.absolute(thread, call, 0, call.hasFlag("AT_SYMLINK_FOLLOW"));
        String from = directory.inside(source);
        if (to == null) {
            if (node != null || from != null) {
                outside.hardLinked(target);
            }
            return;
        }
        if (node == null && from == null) {
            arrive(source, to, files::link);
            outside.hardLinked(source);
        } else if (node == null && from != null) {
            node = directory.existing(from);
        }
        if (node != null) {
            files.link(node, to);
            directory.gaps.named(node, to);
        }
    }

    /** A file from outside has its bytes all at once, and they are as durable as the program has made them. */
    private void arrive(String source, String path, BiConsumer<Node, String> naming) {
        Path real = RawNames.path(directory.root + "/" + path);
        if (!directory.watched) {
            directory.gaps.needsWatching(path, "comes from outside the directory");
        } else if (!Files.isRegularFile(real, LinkOption.NOFOLLOW_LINKS)) {
            directory.gaps.refuse(path, "comes from outside the directory, and is not a plain file");
        } else {
            Node file = copyOf(real);
            if (!outside.isUnsynced(source)) {
                files.sync(FileCall.Sync.Kind.FSYNC, file, files.point());
            }
            naming.accept(file, path);
        }
    }

    private Node copyOf(Path real) {
        try {
            Node file = files.createUnnamed((int) Files.getAttribute(real, "unix:mode") & 07777);
            files.write(file, 0, Files.readAllBytes(real));
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean isBelowTheRoot(String path) {
        if (path.isEmpty()) {
            directory.gaps.refuse(
                    "the directory itself is removed or renamed; have the program work in a subdirectory");
        }
        return !path.isEmpty();
    }
}
