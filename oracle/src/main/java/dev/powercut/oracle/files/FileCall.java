package dev.powercut.oracle.files;

import static dev.powercut.oracle.image.RawNames.quote;

import dev.powercut.oracle.image.Bytes;
import dev.powercut.oracle.image.Page;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One step of a recording. Paths are relative to the engine's directory, as they were at the time. */
public sealed interface FileCall {
    /** The call as an explanation shows it. */
    String describe();

    /** A call that a power loss may undo. */
    sealed interface Change extends FileCall {
        Node node();

        String path();
    }

    /** A change to the bytes or size of one file. */
    sealed interface ContentChange extends Change {}

    /** A change to the mode, the modification time or an extended attribute of one file or directory. */
    sealed interface AttributeChange extends Change {}

    /** A change to directories. */
    sealed interface NameChange extends Change {
        /** The name that it makes or, for an unlink, removes. */
        Entry entry();

        @Override
        default String path() {
            return entry().path();
        }
    }

    /** A name in a directory. */
    record Entry(Node directory, String name, String path) {
        public String directoryPath() {
            return path.substring(0, Math.max(0, path.lastIndexOf('/')));
        }
    }

    /** Bytes that the kernel accepted or, if {@code mapped}, that were found stored in a shared mapping. */
    record Write(Node node, String path, long offset, Bytes bytes, boolean mapped) implements ContentChange {
        public int length() {
            return bytes.length();
        }

        /** A copy. */
        public byte[] data() {
            return bytes.toArray();
        }

        /** Whether a kill can cut it short: Linux looks for a fatal signal between the pages of a write. */
        public boolean spansPages() {
            return !mapped && Page.startOf(offset) + Page.PAGE < end();
        }

        public long end() {
            return offset + length();
        }

        @Override
        public String describe() {
            return (mapped ? "mapped store(" : "write(") + quote(path) + ", " + length() + " bytes at " + offset + ")";
        }
    }

    /** A new size, set by the call that {@code how} names. */
    record Resize(Node node, String path, String how, long size) implements ContentChange {
        @Override
        public String describe() {
            return how + "(" + quote(path) + ", to " + size + " bytes)";
        }
    }

    /** The whole pages of a punched hole or zeroed range. */
    record Erase(Node node, String path, long from, long to) implements ContentChange {
        public Erase {
            if (from % Page.PAGE != 0 || to % Page.PAGE != 0) {
                throw new IllegalArgumentException("not whole pages: " + from + " to " + to);
            }
        }

        @Override
        public String describe() {
            return "fallocate(" + quote(path) + ", zero " + (to - from) + " bytes at " + from + ")";
        }
    }

    /** New permission bits. */
    record Chmod(Node node, String path, int mode) implements AttributeChange {
        @Override
        public String describe() {
            return "chmod(" + quote(path) + ", " + Integer.toOctalString(mode) + ")";
        }
    }

    /** A modification time, in nanoseconds since 1970, that the program chose or that comes with the write after it. */
    record Touch(Node node, String path, long modified, boolean ofAWrite) implements AttributeChange {
        @Override
        public String describe() {
            return (ofAWrite ? "new mtime(" : "utimensat(") + quote(path) + ")";
        }
    }

    /**
     * An extended attribute that is set or, with no {@code value}, removed. Both are bytes, held one to a char.
     *
     * @param mode what changes with it, as the permission bits do with an ACL; otherwise {@link Node#ANY_MODE}
     */
    record Xattr(
            Node node, String path, String name, @Nullable String value, int mode) implements AttributeChange {
        @Override
        public String describe() {
            return (value == null ? "removexattr(" : "setxattr(") + quote(path) + ", " + quote(name) + ")";
        }
    }

    /** The first name of a new inode or, unless it {@code creates}, one more name of an old one. */
    record Link(Entry entry, Node node, boolean creates) implements NameChange {
        @Override
        public String describe() {
            String verb = switch (node.type()) {
                case FILE -> creates ? "create" : "link";
                case DIRECTORY -> "mkdir";
                case SYMLINK -> "symlink";
            };
            return verb + "(" + quote(path()) + ")";
        }
    }

    /** The removal of a name. */
    record Unlink(Entry entry, Node node) implements NameChange {
        @Override
        public String describe() {
            return (node.isDirectory() ? "rmdir(" : "unlink(") + quote(path()) + ")";
        }
    }

    /** A move to {@code entry}. In an {@code exchange}, what it {@code replaced} moves the other way. */
    record Rename(
            Entry from, Entry entry, Node node, @Nullable Node replaced, boolean exchange) implements NameChange {
        /** Whether it gives the inode its first name in the directory. */
        public boolean comesFromOutside() {
            return from.directory().equals(Node.ABOVE);
        }

        @Override
        public String describe() {
            return (exchange ? "exchange(" : "rename(") + quote(from.path()) + ", " + quote(path()) + ")";
        }
    }

    /**
     * A completed sync of the bytes {@code from} to {@code to}.
     *
     * @param began how many calls had finished when it began: it covers no others
     */
    record Sync(Call kind, Node node, String path, int began, long from, long to) implements FileCall {
        /** {@code O_SYNC} and {@code O_DSYNC} count as an fsync and an fdatasync of the range written. */
        public enum Call {
            FSYNC,
            FDATASYNC,
            /** With {@code MS_SYNC}: an fdatasync of a range. */
            MSYNC,
            /** Of the node's whole volume. */
            SYNCFS,
            EVERYTHING
        }

        /** Whether it is part of the write before it, which had {@code O_SYNC} or {@code O_DSYNC}. */
        public boolean endsAWrite() {
            return kind != Call.MSYNC && to != Long.MAX_VALUE;
        }

        public boolean coversAVolume() {
            return kind == Call.SYNCFS || kind == Call.EVERYTHING;
        }

        public boolean reaches(int volume) {
            return kind == Call.EVERYTHING || volume == node.volume();
        }

        /** Whether it is for all of an inode, and not only for what reading its bytes takes. */
        boolean coversAttributes() {
            return kind == Call.FSYNC || coversAVolume();
        }

        @Override
        public String describe() {
            if (kind == Call.EVERYTHING) {
                return "sync()";
            }
            if (to != Long.MAX_VALUE) {
                String name = kind == Call.MSYNC ? "msync(" : kind == Call.FSYNC ? "O_SYNC(" : "O_DSYNC(";
                return name + quote(path) + ", " + (to - from) + " bytes at " + from + ")";
            }
            return kind.name().toLowerCase(Locale.ROOT) + "(" + quote(path) + ")";
        }
    }

    /**
     * A call that returned an error, and changed nothing that a program can see.
     *
     * @param sync what it would have been, if it was a sync: its pages now count as clean without having been written
     */
    record Failed(
            String call,
            String path,
            String errno,
            @Nullable Sync sync) implements FileCall {
        @Override
        public String describe() {
            return (sync == null ? call + "(" + quote(path) + ")" : sync.describe()) + " = " + errno;
        }
    }

    /** A word from whoever drives the engine, in its place among the calls. It changes no file. */
    record Mark(String text) implements FileCall {
        @Override
        public String describe() {
            return text;
        }
    }
}
