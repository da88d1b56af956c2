package dev.powercut.oracle.image;

import static dev.powercut.oracle.image.Page.PAGE;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.stream.IntStream;

/** A file of a starting image. Its bytes stay on the disk, and the heap holds eight for each page. */
final class StoredFile {
    private final Path path;
    private final long size;
    /** For each page, the sum of the hashes of those before it. */
    private final long[] sums;

    private final int pagesWithData;

    private StoredFile(Path path, long size, long[] sums) {
        this.path = path;
        this.size = size;
        this.sums = sums;
        pagesWithData = (int) IntStream.range(1, sums.length)
                .filter(i -> sums[i] != sums[i - 1])
                .count();
    }

    static StoredFile read(Path path) throws IOException {
        long size = Files.size(path);
        long[] sums = new long[Page.countFor(size) + 1];
        byte[] buffer = new byte[(int) Math.min(size, 16 * PAGE)];
        try (InputStream in = Files.newInputStream(path)) {
            for (int page = 0; page < sums.length - 1; ) {
                int count = in.readNBytes(buffer, 0, buffer.length);
                if (count != Math.min(buffer.length, size - (long) page * PAGE)) {
                    throw changed(path);
                }
                for (int at = 0; at < count; at += PAGE, page++) {
                    long hash = Hashes.of(buffer, at, Math.min(PAGE, count - at));
                    sums[page + 1] = sums[page] + Hashes.mix(hash, (long) page * PAGE);
                }
            }
        }
        return new StoredFile(path, size, sums);
    }

    private static IOException changed(Path path) {
        return new EOFException(path + " changed while it was in use");
    }

    long size() {
        return size;
    }

    int pagesWithData() {
        return pagesWithData;
    }

    /** What the pages from {@code first} to before {@code end} add to a file's hash. */
    long hash(int first, int end) {
        return sums[end] - sums[first];
    }

    Page page(long start) {
        byte[] bytes = new byte[(int) Math.min(PAGE, size - start)];
        read(start, bytes, 0, bytes.length);
        return Page.of(bytes, 0, bytes.length);
    }

    /** Reads what the file has of that range. */
    void read(long offset, byte[] target, int at, int count) {
        ByteBuffer buffer = ByteBuffer.wrap(target, at, (int) Math.max(0, Math.min(count, size - offset)));
        try (FileChannel file = FileChannel.open(path)) {
            while (buffer.hasRemaining()) {
                if (file.read(buffer, offset + buffer.position() - at) < 0) {
                    throw changed(path);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Copies those pages to their places in an empty file. Pages of zeros stay holes. */
    void copyTo(FileChannel target, BitSet pages) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            for (int page = pages.nextSetBit(0); page >= 0; page = pages.nextSetBit(page + 1)) {
                long at = (long) page * PAGE;
                while (pages.get(page) && hash(page, page + 1) != 0) {
                    page++;
                }
                for (long end = Math.min(size, (long) page * PAGE); at < end; ) {
                    long copied = file.transferTo(at, end - at, target.position(at));
                    if (copied == 0) {
                        throw changed(path);
                    }
                    at += copied;
                }
            }
        }
    }
}
