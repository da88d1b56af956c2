package dev.powercut.oracle.files;

import dev.powercut.oracle.files.FileCall.Entry;
import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.Bytes;
import dev.powercut.oracle.image.FileType;
import dev.powercut.oracle.image.Page;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.image.Times;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The directory as a running program sees it. Takes calls that succeeded, by path or by inode, and adds them to a
 * {@link FileSystemModel}. Paths are relative and normal, with no symbolic link before their last part; the root is
 * the empty path. One that leads nowhere throws {@link NoSuchElementException}.
 */
public final class LiveFiles {
    private FileSystemModel model;
    private final Map<Node, String> lastPaths = new HashMap<>(Map.of(Node.ROOT, "", Node.ABOVE, ".."));
    private int nextId;
    private long now = Times.now();

    public LiveFiles(FileSystemModel model) {
        this.model = model;
        nextId = model.firstFreeId();
        refreshPaths(Node.ROOT, "");
    }

    public FileSystemModel model() {
        return model;
    }

    /** The modification time that the changes from here on give, in nanoseconds since 1970. */
    public void clock(long epochNanos) {
        now = epochNanos;
    }

    private void add(FileCall call) {
        model.add(call, now);
    }

    /** How many calls there have been. */
    public int point() {
        return model.calls().size();
    }

    /** Forgets every call from {@code point} on. */
    public void rewind(int point) {
        model = model.prefix(point);
        refreshPaths(Node.ROOT, "");
    }

    /**
     * Forgets every call after {@code call}, to leave what a SIGKILL there would have. If {@code withinWrite}, a write
     * that {@linkplain FileCall.Write#spansPages spans pages} ends with its first. The kernel syncs what it wrote with
     * {@code O_SYNC} or {@code O_DSYNC} before it lets a process die, however short the write was. Stores that
     * were found in one look at a mapping stay together, since their order is not known.
     */
    public void killAt(int call, boolean withinWrite) {
        List<FileCall> calls = model.calls();
        if (isStore(calls.get(call))) {
            int end = call + 1;
            while (end < calls.size() && isStore(calls.get(end))) {
                end++;
            }
            rewind(end);
            return;
        }
        FileCall next = call + 1 < calls.size() ? calls.get(call + 1) : null;
        Sync attempt = next instanceof FileCall.Failed failed ? failed.sync() : next instanceof Sync sync ? sync : null;
        boolean synchronous = attempt != null && attempt.endsAWrite();
        if (withinWrite && calls.get(call) instanceof FileCall.Write write && write.spansPages()) {
            long end = Page.startOf(write.offset()) + Page.PAGE;
            ByteBuffer part = write.bytes().slice(0, (int) (end - write.offset()));
            clock(model.timeOf(call));
            rewind(call);
            write(write.node(), write.offset(), part);
            if (attempt != null && synchronous) {
                syncRange(attempt.kind(), write.node(), write.offset(), end);
            }
        } else {
            rewind(synchronous ? call + 2 : call + 1);
        }
    }

    private static boolean isStore(FileCall call) {
        return call instanceof FileCall.Write write && write.mapped();
    }

    /** Removes the scratch files, which no directory built from the model has. */
    public void unlinkScratch() {
        unlinkScratch(Node.ROOT, "");
    }

    private void unlinkScratch(Node directory, String prefix) {
        for (String name : model.namesNow(directory).in(directory).keySet()) {
            unlinkScratch(get(prefix + name), prefix + name + "/");
            if (model.isScratch(prefix + name)) {
                unlink(prefix + name);
            }
        }
    }

    public @Nullable Node find(String path) {
        if (path.isEmpty()) {
            return Node.ROOT;
        }
        int slash = path.lastIndexOf('/');
        Node directory = find(path.substring(0, Math.max(slash, 0)));
        return directory == null ? null : model.namesNow(directory).at(directory, path.substring(slash + 1));
    }

    public Node get(String path) {
        Node node = find(path);
        if (node == null) {
            throw new NoSuchElementException(RawNames.quote(path));
        }
        return node;
    }

    /** The name that the inode was last given. */
    public String pathOf(Node node) {
        return lastPaths.getOrDefault(node, "(unnamed)");
    }

    public long size(Node file) {
        return model.historyOf(file).size();
    }

    public byte[] read(Node file, long offset, int length) {
        return model.historyOf(file).read(offset, length);
    }

    /** The permission bits, or {@link Node#ANY_MODE}. */
    public int mode(Node node) {
        return attributes(node).mode();
    }

    public Attributes attributes(Node node) {
        return model.attributes.of(node, point(), new BitSet(0));
    }

    /** A file with no name yet, on that directory's volume, as {@code O_TMPFILE} makes. */
    public Node createUnnamed(Node directory, Attributes attributes) {
        return new Node(nextId++, FileType.FILE, "", attributes, directory.volume());
    }

    public Node create(String path, Attributes attributes) {
        return make(path, FileType.FILE, "", attributes);
    }

    public Node create(String path) {
        return create(path, Attributes.of(Node.ANY_MODE));
    }

    public Node mkdir(String path, Attributes attributes) {
        return make(path, FileType.DIRECTORY, "", attributes);
    }

    public Node mkdir(String path) {
        return mkdir(path, Attributes.of(Node.ANY_MODE));
    }

    public void symlink(String target, String path) {
        make(path, FileType.SYMLINK, target, Attributes.of(Node.ANY_MODE));
    }

    private Node make(String path, FileType type, String target, Attributes attributes) {
        return link(
                new Node(
                        nextId++,
                        type,
                        target,
                        attributes,
                        entry(path).directory().volume()),
                path,
                true);
    }

    public void link(Node node, String path) {
        link(node, path, false);
    }

    private Node link(Node node, String path, boolean creates) {
        add(new FileCall.Link(entry(path), node, creates));
        lastPaths.put(node, path);
        return node;
    }

    public void unlink(String path) {
        add(new FileCall.Unlink(entry(path), get(path)));
    }

    public void rename(String from, String to, boolean exchange) {
        Node node = get(from);
        Node replaced = find(to);
        // Renaming one hard link onto another does nothing.
        if (!node.equals(replaced)) {
            add(new FileCall.Rename(entry(from), entry(to), node, replaced, exchange));
            refreshPaths(node, to);
            if (exchange && replaced != null) {
                refreshPaths(replaced, from);
            }
        }
    }

    /** A rename from a directory outside, of a file that {@link #createUnnamed} stands for. */
    public void moveIn(Node file, String to) {
        Entry outside = new Entry(Node.ABOVE, Integer.toString(file.id()), "(outside)");
        add(new FileCall.Rename(outside, entry(to), file, find(to), false));
        lastPaths.put(file, to);
    }

    private void refreshPaths(Node node, String path) {
        lastPaths.put(node, path);
        String prefix = path.isEmpty() ? "" : path + "/";
        model.namesNow(node).in(node).forEach((name, child) -> refreshPaths(child, prefix + name));
    }

    private Entry entry(String path) {
        int slash = path.lastIndexOf('/');
        return new Entry(get(path.substring(0, Math.max(slash, 0))), path.substring(slash + 1), path);
    }

    public void write(Node file, long offset, byte[] data) {
        write(file, offset, ByteBuffer.wrap(data));
    }

    /** Copies what remains in the buffer. */
    public void write(Node file, long offset, ByteBuffer data) {
        write(file, offset, data, false);
    }

    /** Bytes that were found stored in a shared mapping. */
    public void store(Node file, long offset, byte[] data) {
        write(file, offset, ByteBuffer.wrap(data), true);
    }

    private void write(Node file, long offset, ByteBuffer data, boolean mapped) {
        // An overwrite needs no record, so even an fdatasync can leave the old time. The first shows what that does.
        if (data.hasRemaining() && model.times.isAsAtStart(file) && offset + data.remaining() <= size(file)) {
            add(new FileCall.Touch(file, pathOf(file), now, true));
        }
        if (data.hasRemaining()) {
            add(new FileCall.Write(file, pathOf(file), offset, Bytes.spooled(data), mapped));
        }
    }

    public void resize(Node file, String how, long size) {
        if (size != size(file)) {
            add(new FileCall.Resize(file, pathOf(file), how, size));
        }
    }

    /** A punched hole. Only whole pages are freed: the kernel overwrites the rest with zeros, which no record orders. */
    public void erase(Node file, long from, long to) {
        long first = Math.min(to, Page.startOf(from + Page.PAGE - 1));
        long end = Math.max(first, Page.startOf(to));
        if (first < end) {
            add(new FileCall.Erase(file, pathOf(file), first, end));
        }
        overwriteWithZeros(file, from, first);
        overwriteWithZeros(file, end, to);
    }

    private void overwriteWithZeros(Node file, long from, long to) {
        byte[] zeros = new byte[(int) Math.max(0, Math.min(to, size(file)) - from)];
        if (!Arrays.equals(zeros, read(file, from, zeros.length))) {
            write(file, from, zeros);
        }
    }

    public void chmod(Node node, int mode) {
        if (mode != mode(node)) {
            add(new FileCall.Chmod(node, pathOf(node), mode));
        }
    }

    /** Adds a change for each difference from what the inode has. A mode and the ACL that goes with it change as one. */
    public void setAttributes(Node node, Attributes attributes) {
        Map<String, String> before = attributes(node).xattrs();
        SortedSet<String> names = new TreeSet<>(before.keySet());
        names.addAll(attributes.xattrs().keySet());
        for (String name : names) {
            String value = attributes.xattrs().get(name);
            if (!Objects.equals(value, before.get(name))) {
                int mode = Attributes.ACLS.contains(name) ? attributes.mode() : Node.ANY_MODE;
                add(new FileCall.Xattr(node, pathOf(node), name, value, mode));
            }
        }
        chmod(node, attributes.mode());
    }

    /** A modification time that the program set. */
    public void touch(Node node, long epochNanos) {
        add(new FileCall.Touch(node, pathOf(node), epochNanos, false));
    }

    /** A sync of that inode's whole volume. Where there is no other, that is what {@code sync()} does. */
    public void syncfs(Node node, int began) {
        boolean alone = model.disks().isEmpty();
        Node root = get(node.volume() == 0 ? "" : model.disks().get(node.volume() - 1));
        sync(alone ? Sync.Call.EVERYTHING : Sync.Call.SYNCFS, root, began);
    }

    /** A sync of the whole inode, which began at the point {@code began}. */
    public void sync(Sync.Call kind, Node node, int began) {
        add(new Sync(kind, node, pathOf(node), began, 0, Long.MAX_VALUE));
    }

    /** The sync that ends a write with {@code O_SYNC} or {@code O_DSYNC}. */
    public void syncRange(Sync.Call kind, Node file, long from, long to) {
        add(new Sync(kind, file, pathOf(file), point(), from, to));
    }

    /** An {@code msync} with {@code MS_SYNC} of that range of the file. */
    public void msync(Node file, long from, long to, int began) {
        add(new Sync(Sync.Call.MSYNC, file, pathOf(file), began, from, to));
    }

    /** A call, other than a sync, that returned an error and did not happen. */
    public void failed(String call, String path, String errno) {
        add(new FileCall.Failed(call, path, errno, null));
    }

    /** A sync that returned an error. A whole file reaches from 0 to {@link Long#MAX_VALUE}. */
    public void failedSync(Sync.Call kind, Node node, int began, long from, long to, String errno) {
        Sync attempt = new Sync(kind, node, pathOf(node), began, from, to);
        String text = attempt.describe();
        add(new FileCall.Failed(text.substring(0, text.indexOf('(')), attempt.path(), errno, attempt));
    }

    public void mark(String text) {
        add(new FileCall.Mark(text));
    }
}
