package dev.powercut.oracle.trace;

import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.files.Node;
import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.FileType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Something that a program did to its directory, as the kernel says. A file is a number that stands for its inode, and
 * a path is relative to the directory. Events come in the order in which the kernel made the calls.
 */
public sealed interface FileEvent {
    /** In place of a file: none. */
    int NO_FILE = 0;

    /** In place of a file: a directory above the recorded one, on the same file system. */
    int ABOVE = -1;

    void addTo(Transcriber recording);

    /** Gives a number to an inode that was there before. */
    record Found(int file, String path) implements FileEvent {
        @Override
        public void addTo(Transcriber recording) {
            recording.at(path, files -> recording.number(file, files.get(path)));
        }
    }

    /**
     * A new inode.
     *
     * @param path its name or, unless it is {@code named}, its directory
     * @param target of a symbolic link
     */
    record Created(int file, String path, boolean named, FileType type, String target, Metadata metadata)
            implements FileEvent {
        @Override
        public void addTo(Transcriber recording) {
            recording.at(path, files -> recording.number(file, create(files)));
        }

        private Node create(LiveFiles files) {
            if (type == FileType.SYMLINK) {
                files.symlink(target, path);
                return files.get(path);
            } else if (type == FileType.DIRECTORY) {
                return files.mkdir(path, metadata.attributes());
            }
            return named
                    ? files.create(path, metadata.attributes())
                    : files.createUnnamed(files.get(path), metadata.attributes());
        }
    }

    /** One more name, by {@code link} or, if {@code movedIn}, by a rename from outside. */
    record Linked(int file, String path, boolean movedIn) implements FileEvent {
        @Override
        public void addTo(Transcriber recording) {
            recording.on(file, (files, node) -> {
                if (movedIn) {
                    files.moveIn(node, path);
                } else {
                    files.link(node, path);
                }
            });
            recording.named(path);
        }
    }

    record Unlinked(String path) implements FileEvent {
        @Override
        public void addTo(Transcriber recording) {
            recording.at(path, files -> files.unlink(path));
        }
    }

    record Renamed(String from, String to, boolean exchange) implements FileEvent {
        @Override
        public void addTo(Transcriber recording) {
            recording.at(from, files -> files.rename(from, to, exchange));
            recording.named(to);
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Wrote(int file, long offset, byte[] data, Source source) implements FileEvent {
        public enum Source {
            CALL,
            MAPPING,
            /** What the file holds where a call was to write whose thread was killed in it. */
            KILLED_CALL
        }

        @Override
        public void addTo(Transcriber recording) {
            recording.on(file, (files, node) -> {
                if (source == Source.MAPPING) {
                    files.store(node, offset, data);
                } else if (source == Source.CALL || isNews(files, node)) {
                    files.write(node, offset, data);
                }
            });
        }

        private boolean isNews(LiveFiles files, Node node) {
            return offset + data.length > files.size(node)
                    || !Arrays.equals(data, files.read(node, offset, data.length));
        }
    }

    /** A new size. {@code how} names the call or flag. */
    record Resized(int file, String how, long size) implements FileEvent {
        @Override
        public void addTo(Transcriber recording) {
            recording.on(file, (files, node) -> files.resize(node, how, size));
        }
    }

    record Erased(int file, long from, long to) implements FileEvent {
        @Override
        public void addTo(Transcriber recording) {
            recording.on(file, (files, node) -> files.erase(node, from, to));
        }
    }

    /** A sync is under way that will cover only what has happened so far. */
    record SyncBegan(long ticket) implements FileEvent {
        @Override
        public void addTo(Transcriber recording) {
            recording.beginSync(ticket);
        }
    }

    /** A sync has ended. The ticket is that of its {@link SyncBegan}, or 0 if it began just now. */
    record Synced(int file, Sync.Call kind, long from, long to, long ticket) implements FileEvent {
        public static Synced whole(int file, Sync.Call kind) {
            return new Synced(file, kind, 0, Long.MAX_VALUE, 0);
        }

        public Synced since(long began) {
            return new Synced(file, kind, from, to, began);
        }

        @Override
        public void addTo(Transcriber recording) {
            int began = recording.endSync(ticket);
            recording.on(file, (files, node) -> {
                if (kind == Sync.Call.SYNCFS) {
                    files.syncfs(node, began);
                } else if (kind == Sync.Call.MSYNC) {
                    files.msync(node, from, to, began);
                } else if (to != Long.MAX_VALUE) {
                    files.syncRange(kind, node, from, to);
                } else {
                    files.sync(kind, node, began);
                }
            });
        }
    }

    record MetadataSet(int file, Metadata metadata) implements FileEvent {
        @Override
        public void addTo(Transcriber recording) {
            recording.on(file, (files, node) -> files.setAttributes(node, metadata.attributes()));
        }
    }

    /** A modification time that the program chose. */
    record Touched(int file, long nanos) implements FileEvent {
        @Override
        public void addTo(Transcriber recording) {
            recording.on(file, (files, node) -> files.touch(node, nanos));
        }
    }

    /** The modification time that the kernel gave for the changes that follow. */
    record Clock(long nanos) implements FileEvent {
        @Override
        public void addTo(Transcriber recording) {
            recording.files.clock(nanos);
        }
    }

    record Marked(String text) implements FileEvent {
        @Override
        public void addTo(Transcriber recording) {
            recording.files.mark(text);
        }
    }

    /** Where the program made the call whose events follow, innermost first. */
    record Located(List<String> frames) implements FileEvent {
        @Override
        public void addTo(Transcriber recording) {
            recording.locate(frames);
        }
    }

    /**
     * Something that no crash state can show.
     *
     * @param path for {@link #NO_FILE}: where it happened, or null if that is no one place
     */
    record Refused(int file, @Nullable String path, String reason) implements FileEvent {
        public static Refused because(String reason) {
            return new Refused(NO_FILE, null, reason);
        }

        @Override
        public void addTo(Transcriber recording) {
            recording.refuse(this);
        }
    }

    /** {@link Attributes}, in a form that can travel. */
    record Metadata(int mode, Map<String, String> xattrs) {
        Attributes attributes() {
            return xattrs.isEmpty() ? Attributes.of(mode) : new Attributes(mode, new TreeMap<>(xattrs));
        }
    }
}
