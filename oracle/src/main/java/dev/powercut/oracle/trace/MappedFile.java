package dev.powercut.oracle.trace;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.files.Node;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.trace.Kernel.RealFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One mapped file, compared page by page with what the recording says that it holds. Holes cost nothing. */
final class MappedFile {
    static final int PAGE = 4096;

    /** Up to this size, reading the holes is quicker than asking where they are. */
    private static final int SMALL = 64 * PAGE;
    /** Changes on either side of a page boundary that are closer than this are taken for one store. */
    private static final int NEAR = 64;

    private static final String UNNAMED = "(unnamed)";

    final Node node;
    private final LiveFiles files;
    private final RealFile real;
    /** The pages as they were last seen, by their offset. */
    private final Map<Long, ByteBuffer> seen = new HashMap<>();

    private final NavigableSet<Long> changed = new TreeSet<>();
    private @Nullable String name;
    private boolean removed;
    private int compared;

    MappedFile(LiveFiles files, Node node, RealFile real) {
        this.files = files;
        this.node = node;
        this.real = real;
    }

    /** Not if it is scratch, or has no name. Java keeps a removed file mapped until its garbage is collected. */
    boolean matters() {
        if (name == null ? !removed || isAt(files.pathOf(node)) : !isAt(name)) {
            name = files.model().intactAt(files.point()).paths().stream()
                    .filter(this::isAt)
                    .findFirst()
                    .orElse(null);
            removed = name == null;
        }
        // One that never had a name may be about to get its first.
        return name != null
                ? !files.model().isScratch(name)
                : files.pathOf(node).equals(UNNAMED);
    }

    boolean isStillIn(String root) {
        return name != null && real.isAt(RawNames.path(root + "/" + name));
    }

    private boolean isAt(String path) {
        return node.equals(files.find(path));
    }

    /** The recording has a change that was no store. */
    void forget(FileCall.ContentChange change) {
        if (change instanceof FileCall.Write write) {
            for (long page = write.offset() / PAGE * PAGE; page < write.end(); page += PAGE) {
                seen.remove(page);
            }
        } else {
            long from = change instanceof FileCall.Resize resize ? resize.size() : 0;
            seen.keySet().removeIf(page -> page + PAGE > from);
        }
    }

    /** Says whether a page differs from when it was last seen. */
    boolean compare(ByteBuffer buffer) throws IOException {
        long size = files.size(node);
        long[] extents = size <= SMALL ? new long[] {0, size} : real.extents();
        compared = 0;
        boolean differs = compare(extents, size, buffer);
        if (compared < seen.size()) {
            // madvise has punched a hole.
            long[] pages = seen.keySet().stream()
                    .flatMapToLong(page -> LongStream.of(page, page + PAGE))
                    .toArray();
            differs |= compare(pages, size, buffer);
        }
        return differs;
    }

    private boolean compare(long[] extents, long size, ByteBuffer buffer) throws IOException {
        boolean differs = false;
        for (int i = 0; i < extents.length; i += 2) {
            long end = Math.min(extents[i + 1], size);
            for (long at = extents[i] / PAGE * PAGE; at < end; at += buffer.capacity()) {
                real.read(buffer.clear().limit((int) Math.min(buffer.capacity(), end - at)), at);
                for (int within = 0; within < buffer.position(); within += PAGE) {
                    differs |= compare(at + within, buffer.slice(within, Math.min(PAGE, buffer.position() - within)));
                }
            }
        }
        return differs;
    }

    private boolean compare(long offset, ByteBuffer now) {
        compared++;
        ByteBuffer before = seen.computeIfAbsent(offset, page -> ByteBuffer.wrap(files.read(node, page, PAGE)));
        if (now.mismatch(before.limit(now.limit())) < 0) {
            return false;
        }
        now.get(0, before.array(), 0, now.limit());
        changed.add(offset);
        return true;
    }

    /** Each store runs from the first byte of a page that has changed to the last. */
    void recordStores() {
        long start = 0;
        long end = 0;
        for (long page : changed) {
            byte[] before = files.read(node, page, PAGE);
            byte[] now = lastSeen(page);
            int first = Arrays.mismatch(before, now);
            if (first >= 0) {
                int last = PAGE - 1;
                while (before[last] == now[last]) {
                    last--;
                }
                if (end == 0 || page + first - end > NEAR) {
                    store(start, end);
                    start = page + first;
                }
                end = page + last + 1;
            }
        }
        store(start, end);
        changed.clear();
    }

    private void store(long start, long end) {
        ByteBuffer data = ByteBuffer.allocate(Math.toIntExact(end - start));
        while (data.hasRemaining()) {
            long at = start + data.position();
            int within = (int) (at % PAGE);
            data.put(lastSeen(at - within), within, Math.min(data.remaining(), PAGE - within));
        }
        files.store(node, start, data.array());
    }

    private byte[] lastSeen(long page) {
        return requireNonNull(seen.get(page)).array();
    }

    void close() throws IOException {
        real.close();
    }
}
