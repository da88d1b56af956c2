package dev.powercut.runner.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.DSYNC;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileCall.Change;
import dev.powercut.oracle.files.FileCall.Chmod;
import dev.powercut.oracle.files.FileCall.Erase;
import dev.powercut.oracle.files.FileCall.Link;
import dev.powercut.oracle.files.FileCall.NameChange;
import dev.powercut.oracle.files.FileCall.Rename;
import dev.powercut.oracle.files.FileCall.Resize;
import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.files.FileCall.Write;
import dev.powercut.oracle.files.FileCall.Xattr;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.Node;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.FileType;
import dev.powercut.oracle.image.NativeFiles;
import dev.powercut.oracle.image.Page;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.image.Times;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;

/** Makes the first calls of a recording again, on real disks that hold its starting image. */
final class RealCalls implements Closeable {
    private static final int PAGE = Profile.EXT4.unit();

    final boolean pageByPage;

    private final FileSystemModel model;
    private final List<FileCall> calls;
    private final SteeredDisks disks;
    private final Map<Node, Integer> lastUses = new HashMap<>();
    private final Map<Node, OpenInode> open = new LinkedHashMap<>();

    private boolean splitAWrite;

    /** With {@code pageByPage}, the kernel gets each page of a write by itself, and so can write it back by itself. */
    RealCalls(FileSystemModel model, int point, SteeredDisks disks, boolean pageByPage) {
        this.model = model;
        this.calls = model.calls().subList(0, point);
        this.disks = disks;
        this.pageByPage = pageByPage;
        for (int call = 0; call < point; call++) {
            if (calls.get(call) instanceof Sync sync) {
                lastUses.put(sync.node(), call);
            } else if (calls.get(call) instanceof Change change && !(change instanceof NameChange)) {
                lastUses.put(change.node(), call);
            }
        }
    }

    /** Each call is made once, and in order, but that a sync may be made as early as it began. */
    void make(int index) throws IOException {
        FileCall call = calls.get(index);
        if (call instanceof NameChange change) {
            changeName(index, change);
        } else if (call instanceof Write write) {
            write(index, write);
        } else if (call instanceof Sync sync) {
            sync(sync);
        } else if (call instanceof FileCall.Touch touch && touch.node().type() == FileType.SYMLINK) {
            Times.set(nameOf(touch.node(), index), touch.modified());
        } else if (call instanceof Change change) {
            change(change, inode(change.node(), index).path());
        }
    }

    private void changeName(int index, NameChange change) throws IOException {
        Path path = inside(change.node(), change.path(), change);
        if (change instanceof Link link) {
            link(index, link, path);
        } else if (change instanceof Rename rename) {
            if (rename.exchange()) {
                throw new UnsteerableException(rename, "Java has no such call");
            }
            if (rename.replaced() != null) {
                holdIfUsedLater(rename.replaced(), index);
            }
            Files.move(inside(rename.node(), rename.from().path(), rename), path, StandardCopyOption.ATOMIC_MOVE);
        } else {
            holdIfUsedLater(change.node(), index);
            Files.delete(path);
        }
    }

    private void link(int index, Link link, Path path) throws IOException {
        Node node = link.node();
        if (!link.creates()) {
            Files.createLink(path, nameOf(node, index));
        } else if (node.type() == FileType.SYMLINK) {
            FileTrees.symlink(node.target(), path);
        } else {
            Path made = node.isFile() ? Files.createFile(path) : Files.createDirectory(path);
            if (node.mode() != Node.ANY_MODE && node.mode() != ((int) Files.getAttribute(made, "unix:mode") & 07777)) {
                Files.setAttribute(made, "unix:mode", node.mode());
            }
            if (lastUses.containsKey(node)) {
                open.put(node, OpenInode.open(made));
            }
        }
    }

    /** Whether it is a write with {@code O_SYNC} or {@code O_DSYNC} that ends before the cut. */
    boolean isSynchronous(int index) {
        return index + 1 < calls.size() && calls.get(index + 1) instanceof Sync sync && sync.endsAWrite();
    }

    private void write(int index, Write write) throws IOException {
        if (!isSynchronous(index)) {
            writePart(index, write.offset(), write.end());
            return;
        }
        boolean full = ((Sync) calls.get(index + 1)).kind() == Sync.Call.FSYNC;
        try (FileChannel file = FileChannel.open(inode(write.node(), index).path(), WRITE, full ? SYNC : DSYNC)) {
            write(file, write, write.offset(), write.end());
        }
    }

    /** What the write has for those bytes of its file. */
    void writePart(int index, long from, long to) throws IOException {
        Write write = (Write) calls.get(index);
        long end = Math.min(to, write.end());
        splitAWrite |= pageByPage && Page.startOf(write.offset()) + PAGE < write.end();
        for (long at = Math.max(from, write.offset()), next; at < end; at = next) {
            next = pageByPage ? Math.min(end, at - at % PAGE + PAGE) : end;
            write(inode(write.node(), index).channel(), write, at, next);
        }
    }

    boolean hasSplitAWrite() {
        return splitAWrite;
    }

    private static void write(FileChannel file, Write write, long from, long to) throws IOException {
        for (long at = from; at < to; ) {
            at += file.write(write.bytes().slice((int) (at - write.offset()), (int) (to - at)), at);
        }
    }

    private void change(Change change, Path inode) throws IOException {
        if (change instanceof Resize resize && resize.how().equals("fallocate")) {
            XfsIo.run(List.of("falloc " + Files.size(inode) + " " + (resize.size() - Files.size(inode))), inode);
        } else if (change instanceof Resize resize) {
            try (RandomAccessFile file = new RandomAccessFile(inode.toFile(), "rw")) {
                file.setLength(resize.size());
            }
        } else if (change instanceof Erase erase) {
            XfsIo.run(List.of("fpunch " + erase.from() + " " + (erase.to() - erase.from())), inode);
        } else if (change instanceof Chmod chmod) {
            Files.setAttribute(inode, "unix:mode", chmod.mode());
        } else if (change instanceof FileCall.Touch touch && !touch.ofAWrite()) {
            Files.setLastModifiedTime(inode, FileTime.from(touch.modified(), TimeUnit.NANOSECONDS));
        } else if (change instanceof Xattr xattr && Attributes.ACLS.contains(xattr.name())) {
            Map<String, String> acls = new HashMap<>(NativeFiles.current().aclsOf(inode));
            acls.compute(xattr.name(), (name, before) -> xattr.value());
            NativeFiles.current().setAcls(inode, acls);
            if (xattr.mode() != Node.ANY_MODE) {
                Attributes.setMode(inode, xattr.mode());
            }
        } else if (change instanceof Xattr xattr) {
            UserDefinedFileAttributeView view = Files.getFileAttributeView(inode, UserDefinedFileAttributeView.class);
            String name = RawNames.text(xattr.name().substring(xattr.name().indexOf('.') + 1));
            if (xattr.value() == null) {
                view.delete(name);
            } else {
                view.write(name, ISO_8859_1.encode(xattr.value()));
            }
        }
    }

    private void sync(Sync sync) throws IOException {
        if (sync.coversAVolume()) {
            IntStream.range(0, disks.volumes()).filter(sync::reaches).forEach(disks::sync);
        } else if (sync.kind() == Sync.Call.MSYNC) {
            OpenInode inode = inode(sync.node(), sync.began());
            long from = sync.from() - sync.from() % PAGE;
            long length = Math.min(sync.to(), inode.channel().size()) - from;
            if (length > 0) {
                XfsIo.run(List.of("mmap -rw " + from + " " + length, "msync -s"), inode.path());
            }
        } else if (!sync.endsAWrite()) {
            inode(sync.node(), sync.began()).channel().force(sync.kind() == Sync.Call.FSYNC);
        }
    }

    private void holdIfUsedLater(Node node, int index) throws IOException {
        if (lastUses.getOrDefault(node, index) > index) {
            inode(node, index);
        }
    }

    /** Opens it, unless it is open, by a name that it has after the first {@code point} calls. */
    OpenInode inode(Node node, int point) throws IOException {
        if (!open.containsKey(node)) {
            open.put(
                    node,
                    OpenInode.open(node.equals(Node.ABOVE) ? disks.directory(0).resolve("..") : nameOf(node, point)));
        }
        return open.get(node);
    }

    private Path nameOf(Node node, int point) throws IOException {
        FileCall call = calls.get(point);
        return inside(
                node,
                model.pathAt(node, point).orElseThrow(() -> new UnsteerableException(call, "Java has no O_TMPFILE")),
                call);
    }

    /** The calls come from a file, and are made as root. */
    private Path inside(Node node, String raw, FileCall call) throws IOException {
        Path directory = disks.directory(node.volume());
        Path path = RawNames.resolve(directory, raw);
        Path parent = raw.isEmpty() ? directory : path.resolveSibling("");
        if (!path.equals(path.normalize())
                || !path.startsWith(directory)
                || !parent.toRealPath().equals(parent)) {
            throw new UnsteerableException(call, "its path may lead out of the image");
        }
        return path;
    }

    /** Closes the inodes that no call from {@code point} on uses, as their program would. */
    void closeUnusedFrom(int point) throws IOException {
        for (Node node : List.copyOf(open.keySet())) {
            if (lastUses.getOrDefault(node, -1) < point) {
                Objects.requireNonNull(open.remove(node)).channel().close();
            }
        }
    }

    @Override
    public void close() throws IOException {
        closeUnusedFrom(Integer.MAX_VALUE);
    }
}
