package dev.powercut.oracle.image;

import static dev.powercut.oracle.image.Page.PAGE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** The size and bytes of one file in one state. Each page is in memory, in a {@link StoredFile}, or a hole. */
public final class FileImage {
    public static final FileImage EMPTY = new FileImage(0, null, new BitSet(0), new long[0], new Page[0], 0);

    private static final int RUN = 64;
    private static final long LARGEST_BLOCK = 2 << 20;
    private static final ThreadLocal<ByteBuffer> BUFFER =
            ThreadLocal.withInitial(() -> ByteBuffer.allocateDirect(RUN * PAGE));

    private final long size;
    private final @Nullable StoredFile stored;
    /** Which of the pages that {@code stored} has are still there. */
    private final BitSet inherited;

    private final long[] starts;
    private final Page[] pages;
    private final int count;
    private final long hash;

    private FileImage(
            long size, @Nullable StoredFile stored, BitSet inherited, long[] starts, Page[] pages, int count) {
        this.size = size;
        this.stored = stored;
        this.inherited = inherited;
        this.starts = starts;
        this.pages = pages;
        this.count = count;
        long sum = Hashes.mix(size + 1, -1);
        for (int i = 0; i < count; i++) {
            sum += Hashes.mix(pages[i].hash(), starts[i]);
        }
        for (int first = inherited.nextSetBit(0); stored != null && first >= 0; ) {
            int end = inherited.nextClearBit(first);
            sum += stored.hash(first, end);
            first = inherited.nextSetBit(end);
        }
        this.hash = sum;
    }

    static FileImage of(StoredFile stored) {
        BitSet all = new BitSet();
        all.set(0, stored.pages());
        return new FileImage(stored.size(), stored, all, EMPTY.starts, EMPTY.pages, 0);
    }

    /** Begins a later state of this file, which has its stored pages and at most {@code mostPages} others. */
    public Builder later(long newSize, int mostPages) {
        return new Builder(newSize, mostPages);
    }

    /** Makes one {@link #later} state. */
    public final class Builder {
        private final long newSize;
        private final BitSet stillInherited = inherited.get(0, inherited.length());
        private final long[] newStarts;
        private final Page[] newPages;
        private int newCount;

        private Builder(long newSize, int mostPages) {
            this.newSize = newSize;
            newStarts = new long[mostPages];
            newPages = new Page[mostPages];
        }

        /** Every stored page that reaches into that range becomes a hole. */
        public void disinherit(long from, long to) {
            if (stored != null && !stillInherited.isEmpty() && from < Math.min(to, size)) {
                stillInherited.clear(stored.pagesBefore(Page.startOf(from)), stored.pagesBefore(to));
            }
        }

        /** In ascending order. The page holds nothing past the file's end. */
        public void put(long start, Page page) {
            disinherit(start, start + PAGE);
            if (page.length() > 0) {
                newStarts[newCount] = start;
                newPages[newCount++] = page;
            }
        }

        public FileImage build() {
            return new FileImage(newSize, stored, stillInherited, newStarts, newPages, newCount);
        }
    }

    public void forEachPageInMemory(ObjLongConsumer<Page> action) {
        for (int i = 0; i < count; i++) {
            action.accept(pages[i], starts[i]);
        }
    }

    long hash() {
        return hash;
    }

    public long size() {
        return size;
    }

    private boolean inherits(long start) {
        return stored != null && stored.has(start) && inherited.get(stored.pagesBefore(start));
    }

    public Page pageAt(long start) {
        if (stored != null && inherits(start)) {
            return stored.page(start);
        }
        int index = Arrays.binarySearch(starts, 0, count, start);
        return index < 0 ? Page.ZEROS : pages[index];
    }

    public byte[] read(long offset, int length) {
        byte[] bytes = new byte[length];
        if (stored != null) {
            stored.read(offset, bytes, 0, length);
        }
        for (int done = 0, step; done < length; done += step) {
            long start = Page.startOf(offset + done);
            int within = (int) (offset + done - start);
            step = Math.min(length - done, PAGE - within);
            if (stored == null || !inherits(start)) {
                Arrays.fill(bytes, done, done + step, (byte) 0);
                pageAt(start).copyTo(within, bytes, done, step);
            }
        }
        return bytes;
    }

    /** Fills an empty file, with one write for each run of adjacent pages. */
    void writeTo(FileChannel file) throws IOException {
        if (stored != null) {
            stored.copyTo(file, inherited);
        }
        ByteBuffer buffer = BUFFER.get().clear();
        long runStart = 0;
        for (int i = 0; i < count; i++) {
            if (starts[i] != runStart + buffer.position() || buffer.remaining() < PAGE) {
                flush(file, buffer, runStart);
                runStart = starts[i];
            }
            pages[i].putInto(buffer);
        }
        long end = runStart + buffer.position();
        flush(file, buffer, runStart);
        if (end < size) {
            resize(file, size);
        }
    }

    /** Java makes a file longer only by writing, so the byte goes into a block that the truncation then frees. */
    static void resize(FileChannel file, long size) throws IOException {
        if (file.size() < size) {
            write(file, ByteBuffer.allocate(1), size - size % LARGEST_BLOCK + LARGEST_BLOCK);
        }
        file.truncate(size);
    }

    private static void flush(FileChannel file, ByteBuffer buffer, long position) throws IOException {
        write(file, buffer.flip(), position);
        buffer.clear();
    }

    static void write(FileChannel file, ByteBuffer buffer, long position) throws IOException {
        while (buffer.hasRemaining()) {
            file.write(buffer, position + buffer.position());
        }
    }

    int pagesWithData() {
        return count + (stored == null ? 0 : Math.min(inherited.cardinality(), stored.pagesWithData()));
    }

    /** Where those pieces of that many bytes start which are not all hole. It must be a multiple of a page. */
    public long[] chunksWithData(int bytes) {
        return dataPages().stream()
                .mapToLong(page -> (long) page * PAGE / bytes * bytes)
                .distinct()
                .toArray();
    }

    /** By number, those that are no holes. */
    BitSet dataPages() {
        BitSet data = inheritedPages();
        forEachPageInMemory((page, start) -> data.set(Page.countFor(start)));
        return data;
    }

    private BitSet inheritedPages() {
        return stored == null ? new BitSet() : stored.numbersOf(inherited);
    }

    /** By number. */
    BitSet pagesThatMayDifferFrom(FileImage other) {
        BitSet differ = inheritedPages();
        if (Objects.equals(stored, other.stored)) {
            differ.xor(other.inheritedPages());
        } else {
            differ.or(other.inheritedPages());
        }
        ObjLongConsumer<Page> compare = (page, start) -> {
            if (!differ.get(Page.countFor(start))
                    && pageAt(start).hash() != other.pageAt(start).hash()) {
                differ.set(Page.countFor(start));
            }
        };
        forEachPageInMemory(compare);
        other.forEachPageInMemory(compare);
        return differ;
    }

    /** The offset of the first byte that differs, or -1. */
    long mismatch(Path path) throws IOException {
        try (FileChannel real = FileChannel.open(path)) {
            long common = Math.min(size, real.size());
            BitSet data = dataPages();
            boolean dense = size - (long) PAGE * data.cardinality() <= RUN * PAGE;
            long[] extents =
                    dense ? new long[] {0, size} : NativeFiles.current().extentsOf(path);
            for (int i = 0; i < extents.length && extents[i] < common; i += 2) {
                data.set((int) (extents[i] / PAGE), Page.countFor(Math.min(extents[i + 1], common)));
            }
            for (int page = data.nextSetBit(0);
                    page >= 0 && (long) page * PAGE < common;
                    page = data.nextSetBit(page + RUN)) {
                long at = (long) page * PAGE;
                int length = (int) Math.min(RUN * PAGE, common - at);
                int differs = Arrays.mismatch(
                        read(at, length),
                        Channels.newInputStream(real.position(at)).readNBytes(length));
                if (differs >= 0) {
                    return at + differs;
                }
            }
            return size == real.size() ? -1 : common;
        }
    }
}
