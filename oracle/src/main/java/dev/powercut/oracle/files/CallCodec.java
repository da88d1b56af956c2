package dev.powercut.oracle.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.oracle.files.FileCall.Chmod;
import dev.powercut.oracle.files.FileCall.Entry;
import dev.powercut.oracle.files.FileCall.Erase;
import dev.powercut.oracle.files.FileCall.Failed;
import dev.powercut.oracle.files.FileCall.Link;
import dev.powercut.oracle.files.FileCall.Mark;
import dev.powercut.oracle.files.FileCall.Rename;
import dev.powercut.oracle.files.FileCall.Resize;
import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.files.FileCall.Unlink;
import dev.powercut.oracle.files.FileCall.Write;
import dev.powercut.oracle.files.FileCall.Xattr;
import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.Bytes;
import dev.powercut.oracle.image.FileType;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A {@link FileCall} as bytes: a letter for its kind, then its fields in their order. Numbers are big-endian, bytes and
 * UTF-8 text follow their count, enums are their names, and a field that may be null follows a flag.
 */
final class CallCodec {
    private final DataInputStream in;
    /** Version 1 has no volumes, no attributes of a new inode but its mode, and no mode with an ACL. */
    private final int version;

    CallCodec(DataInputStream in, int version) {
        this.in = in;
        this.version = version;
    }

    static void write(DataOutputStream out, FileCall call) throws IOException {
        if (call instanceof Write write) {
            put(out, 'w', write.node(), write.path(), write.offset(), write.data(), write.mapped());
        } else if (call instanceof Resize resize) {
            put(out, 't', resize.node(), resize.path(), resize.how(), resize.size());
        } else if (call instanceof Erase erase) {
            put(out, 'e', erase.node(), erase.path(), erase.from(), erase.to());
        } else if (call instanceof Chmod chmod) {
            put(out, 'c', chmod.node(), chmod.path(), chmod.mode());
        } else if (call instanceof Xattr xattr) {
            put(out, 'x', xattr.node(), xattr.path(), xattr.name(), Optional.ofNullable(xattr.value()), xattr.mode());
        } else if (call instanceof FileCall.Touch touch) {
            put(out, 'd', touch.node(), touch.path(), touch.modified(), touch.ofAWrite());
        } else if (call instanceof Link link) {
            put(out, 'l', link.entry(), link.node(), link.creates());
        } else if (call instanceof Unlink unlink) {
            put(out, 'u', unlink.entry(), unlink.node());
        } else if (call instanceof Rename rename) {
            put(
                    out,
                    'r',
                    rename.from(),
                    rename.entry(),
                    rename.node(),
                    Optional.ofNullable(rename.replaced()),
                    rename.exchange());
        } else if (call instanceof Sync sync) {
            put(out, 's', sync);
        } else if (call instanceof Failed failed) {
            put(out, 'f', failed.call(), failed.path(), failed.errno(), Optional.ofNullable(failed.sync()));
        } else {
            put(out, 'm', ((Mark) call).text());
        }
    }

    FileCall read() throws IOException {
        int kind = in.readUnsignedByte();
        return switch (kind) {
            case 'w' ->
                new Write(node(), text(in), in.readLong(), Bytes.spooled(ByteBuffer.wrap(bytes(in))), in.readBoolean());
            case 't' -> new Resize(node(), text(in), text(in), in.readLong());
            case 'e' -> new Erase(node(), text(in), in.readLong(), in.readLong());
            case 'c' -> new Chmod(node(), text(in), in.readInt());
            case 'x' ->
                new Xattr(
                        node(),
                        text(in),
                        text(in),
                        in.readBoolean() ? text(in) : null,
                        version > 1 ? in.readInt() : Node.ANY_MODE);
            case 'd' -> new FileCall.Touch(node(), text(in), in.readLong(), in.readBoolean());
            case 'l' -> new Link(entry(), node(), in.readBoolean());
            case 'u' -> new Unlink(entry(), node());
            case 'r' -> new Rename(entry(), entry(), node(), in.readBoolean() ? node() : null, in.readBoolean());
            case 's' -> sync();
            case 'f' -> new Failed(text(in), text(in), text(in), in.readBoolean() ? sync() : null);
            case 'm' -> new Mark(text(in));
            default -> throw new IOException("no call is of kind " + kind);
        };
    }

    static void put(DataOutputStream out, Object... fields) throws IOException {
        for (Object field : fields) {
            if (field instanceof Character letter) {
                out.writeByte(letter);
            } else if (field instanceof Boolean flag) {
                out.writeBoolean(flag);
            } else if (field instanceof Integer number) {
                out.writeInt(number);
            } else if (field instanceof Long number) {
                out.writeLong(number);
            } else if (field instanceof byte[] bytes) {
                out.writeInt(bytes.length);
                out.write(bytes);
            } else if (field instanceof String text) {
                put(out, (Object) text.getBytes(UTF_8));
            } else if (field instanceof Optional<?> optional) {
                put(out, optional.isPresent());
                put(out, optional.stream().toArray());
            } else if (field instanceof Node node) {
                put(
                        out,
                        node.id(),
                        node.type().name(),
                        node.target(),
                        node.mode(),
                        node.volume(),
                        node.attributes().xattrs().size());
                for (Map.Entry<String, String> xattr :
                        node.attributes().xattrs().entrySet()) {
                    put(out, xattr.getKey(), xattr.getValue());
                }
            } else if (field instanceof Entry entry) {
                put(out, entry.directory(), entry.name(), entry.path());
            } else {
                Sync sync = (Sync) field;
                put(out, sync.kind().name(), sync.node(), sync.path(), sync.began(), sync.from(), sync.to());
            }
        }
    }

    static byte[] bytes(DataInputStream in) throws IOException {
        int count = in.readInt();
        byte[] bytes = in.readNBytes(count);
        if (bytes.length < count) {
            throw new EOFException();
        }
        return bytes;
    }

    static String text(DataInputStream in) throws IOException {
        return new String(bytes(in), UTF_8);
    }

    private Node node() throws IOException {
        int id = in.readInt();
        FileType type = FileType.valueOf(text(in));
        String target = text(in);
        int mode = in.readInt();
        int volume = version > 1 ? in.readInt() : 0;
        SortedMap<String, String> xattrs = new TreeMap<>();
        for (int count = version > 1 ? in.readInt() : 0; count > 0; count--) {
            xattrs.put(text(in), text(in));
        }
        return new Node(id, type, target, new Attributes(mode, xattrs), volume);
    }

    private Entry entry() throws IOException {
        return new Entry(node(), text(in), text(in));
    }

    private Sync sync() throws IOException {
        return new Sync(Sync.Call.valueOf(text(in)), node(), text(in), in.readInt(), in.readLong(), in.readLong());
    }
}
