package dev.powercut.oracle.trace;

import static dev.powercut.oracle.image.RawNames.quote;

import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.files.Node;
import dev.powercut.oracle.trace.Syscall.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls that change a file's bytes or size, or sync it. */
final class DataCalls {
    private static final Set<String> KNOWN_FALLOCATE_MODES = Set.of(
            "0", "FALLOC_FL_ALLOCATE_RANGE", "FALLOC_FL_KEEP_SIZE", "FALLOC_FL_PUNCH_HOLE", "FALLOC_FL_ZERO_RANGE");

    private final RecordedDirectory directory;
    private final LiveFiles files;
    private final PathResolver paths;
    private final OutsideFiles outside;

    DataCalls(RecordedDirectory directory, PathResolver paths, OutsideFiles outside) {
        this.directory = directory;
        this.files = directory.files;
        this.paths = paths;
        this.outside = outside;
    }

    void transfer(TracedThread thread, Syscall call, Transfer transfer) {
        int count = (int) call.result().number();
        OpenFile source = transfer.isCopy() ? thread.file(transfer.from().number()) : null;
        long from = transfer.fromOffset();
        if (source != null && from == Transfer.CURRENT) {
            from = source.offset;
            source.offset += count;
        }
        OpenFile file = count == 0 ? null : changed(transfer.target(thread), transfer.to());
        if (file == null) {
            return;
        }
        long start = transfer.start(file, files.size(file.node));
        byte[] data = transfer.isCopy()
                ? copied(source, from, count)
                : call.argument(1).bytes(count);
        data = data == null ? readBack(thread.filled, start, count) : data;
        if (data != null) {
            put(file, start, data, transfer);
        } else if (transfer.isCopy()) {
            directory.needsWatching(
                    file.node,
                    "is filled by " + call.name() + " from "
                            + quote(transfer.from().path()));
        } else {
            directory.needsWatching(file.node, "gets a single write that is too long for the trace");
        }
    }

    /** The trace does not show the bytes that the kernel copies, but the model has them if their file is its own. */
    private byte @Nullable [] copied(@Nullable OpenFile source, long from, int count) {
        return source == null || directory.gaps.isIn(source.node) ? null : files.read(source.node, from, count);
    }

    private static byte @Nullable [] readBack(Kernel.@Nullable RealFile file, long start, int count) {
        if (file == null) {
            return null;
        }
        ByteBuffer data = ByteBuffer.allocate(count);
        try {
            file.read(data, start);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return data.array();
    }

    private void put(OpenFile file, long start, byte[] data, Transfer transfer) {
        files.write(file.node, start, data);
        if (transfer.toOffset() == Transfer.CURRENT) {
            file.offset = start + data.length;
        }
        Sync.Kind sync = OpenFile.syncKind(transfer.flags(), "RWF_SYNC", "RWF_DSYNC");
        sync = sync == null || file.syncsWrites == Sync.Kind.FSYNC ? file.syncsWrites : sync;
        if (sync != null) {
            files.syncRange(sync, file.node, start, start + data.length);
        }
    }

    /** {@code FICLONE}, with which {@code cp} begins where the file system can share blocks. */
    void cloneFile(TracedThread thread, Syscall call) {
        OpenFile file = changed(thread.subject, call.argument(0));
        if (file == null) {
            return;
        }
        OpenFile source = thread.file(call.argument(2).number());
        long size = source == null ? 0 : files.size(source.node);
        byte[] data = size > Integer.MAX_VALUE ? null : copied(source, 0, (int) size);
        if (data == null) {
            directory.refuse(file.node, "is written by cloning another file's blocks");
        } else {
            files.write(file.node, 0, data);
        }
    }

    void truncate(TracedThread thread, Syscall call) {
        Node node = paths.node(thread, Value.NONE, call.argument(0), true);
        if (node != null) {
            files.resize(node, "truncate", call.argument(1).number());
        }
    }

    void ftruncate(TracedThread thread, Syscall call) {
        OpenFile file = changed(thread.subject, call.argument(0));
        if (file != null) {
            files.resize(file.node, "truncate", call.argument(1).number());
        }
    }

    void fallocate(TracedThread thread, Syscall call) {
        OpenFile file = changed(thread.subject, call.argument(0));
        if (file == null) {
            return;
        }
        Value mode = call.argument(1);
        long from = call.argument(2).number();
        long to = from + call.argument(3).number();
        if (!KNOWN_FALLOCATE_MODES.containsAll(Set.of(mode.text().split("\\|")))) {
            directory.refuse(file.node, "gets a fallocate with " + mode.text() + ", which is not modelled");
            return;
        }
        if (mode.has("FALLOC_FL_PUNCH_HOLE") || mode.has("FALLOC_FL_ZERO_RANGE")) {
            files.erase(file.node, from, to);
        }
        if (!mode.has("FALLOC_FL_KEEP_SIZE") && to > files.size(file.node)) {
            files.resize(file.node, "fallocate", to);
        }
    }

    /** {@code fsync}, {@code fdatasync} or {@code syncfs}. */
    void sync(TracedThread thread, Syscall call) {
        Sync.Kind kind = syncKind(call);
        Node node = synced(thread, call);
        if (node != null) {
            files.sync(kind, kind == Sync.Kind.EVERYTHING ? Node.ROOT : node, thread.began);
        } else if (kind != Sync.Kind.EVERYTHING) {
            outside.synced(call.argument(0).path());
        }
    }

    static Sync.Kind syncKind(Syscall call) {
        return switch (call.name()) {
            case "fsync" -> Sync.Kind.FSYNC;
            case "fdatasync" -> Sync.Kind.FDATASYNC;
            default -> Sync.Kind.EVERYTHING;
        };
    }

    /** A sync needs no offset, so any descriptor will do, even one from an earlier recording. */
    @Nullable
    Node synced(TracedThread thread, Syscall call) {
        String absolute = call.argument(0).path();
        String path = directory.inside(absolute);
        if (path == null) {
            return directory.isAbove(absolute) ? Node.ABOVE : null;
        }
        if (thread.subject != null) {
            return thread.subject.node;
        }
        return call.argument(0).isDeleted() ? null : directory.existing(path);
    }

    void submit(Syscall call) {
        Value requests = call.argument(2);
        if (requests.text().matches(".*IOCB_CMD_(PWRITE|FSYNC|FDSYNC).*")) {
            for (String absolute : requests.paths()) {
                String path = directory.inside(absolute);
                if (path != null) {
                    directory.gaps.refuse(path, "is written through io_submit, whose order strace cannot see");
                }
            }
        }
    }

    private @Nullable OpenFile changed(@Nullable OpenFile file, Value descriptor) {
        if (directory.inside(descriptor.path()) == null && !descriptor.isDeleted()) {
            outside.changed(descriptor.path());
        }
        return directory.known(file, descriptor);
    }
}
