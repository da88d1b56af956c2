package dev.powercut.oracle.image;

import static dev.powercut.oracle.image.Page.PAGE;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * A file of a starting image. Its bytes stay on the disk, and the heap holds twelve for each page that is no hole. Those
 * pages are counted from 0, in their order.
 */
final class StoredFile {
    private final Path path;
    private final long size;
    /** For each of its pages, the number that it has in the file. */
    private final int[] numbers;
    /** For each, the sum of the hashes of those before it. */
    private final long[] sums;

    private final int pagesWithData;

    private StoredFile(Path path, long size, int[] numbers) throws IOException {
        this.path = path;
        this.size = size;
        this.numbers = numbers;
        sums = new long[numbers.length + 1];
        ByteBuffer buffer = ByteBuffer.allocate((int) Math.min(size, PAGE));
        try (FileChannel file = FileChannel.open(path)) {
            for (int page = 0; page < numbers.length; page++) {
                int count = (int) Math.min(PAGE, size - startOf(page));
                fill(file, buffer.clear().limit(count), startOf(page));
                sums[page + 1] = sums[page] + Hashes.mix(Hashes.of(buffer, 0, count), startOf(page));
            }
        }
        pagesWithData = (int) IntStream.range(0, numbers.length)
                .filter(page -> !isZeros(page))
                .count();
    }

    static StoredFile read(Path path) throws IOException {
        long size = Files.size(path);
        long[] extents = size == 0 ? new long[0] : NativeFiles.current().extentsOf(path);
        BitSet numbers = new BitSet();
        for (int i = 0; i < extents.length; i += 2) {
            numbers.set(Math.toIntExact(extents[i] / PAGE), Page.countFor(Math.min(size, extents[i + 1])));
        }
        return new StoredFile(path, size, numbers.stream().toArray());
    }

    int pages() {
        return numbers.length;
    }

    private long startOf(int page) {
        return (long) numbers[page] * PAGE;
    }

    private boolean isZeros(int page) {
        return hash(page, page + 1) == 0;
    }

    /** Whether the page that starts there is no hole. */
    boolean has(long start) {
        return start < size && Arrays.binarySearch(numbers, (int) (start / PAGE)) >= 0;
    }

    /** How many of its pages start before that offset. */
    int pagesBefore(long offset) {
        int index = Arrays.binarySearch(numbers, Page.countFor(Math.min(offset, size)));
        return index < 0 ? -index - 1 : index;
    }

    BitSet numbersOf(BitSet pages) {
        BitSet inFile = new BitSet();
        pages.stream().forEach(page -> inFile.set(numbers[page]));
        return inFile;
    }

    private IOException changed() {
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
        return Page.of(Bytes.of(bytes));
    }

    /** Reads what the file has of that range. */
    void read(long offset, byte[] target, int at, int count) {
        ByteBuffer buffer = ByteBuffer.wrap(target, at, (int) Math.max(0, Math.min(count, size - offset)));
        try (FileChannel file = FileChannel.open(path)) {
            fill(file, buffer.slice(), offset);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void fill(FileChannel file, ByteBuffer buffer, long offset) throws IOException {
        while (buffer.hasRemaining()) {
            if (file.read(buffer, offset + buffer.position()) < 0) {
                throw changed();
            }
        }
    }

    /** Copies those pages to their places in an empty file. Pages of zeros become holes, which is quicker. */
    void copyTo(FileChannel target, BitSet pages) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            for (int page = pages.nextSetBit(0); page >= 0; page = pages.nextSetBit(page + 1)) {
                if (!isZeros(page)) {
                    long start = startOf(page);
                    while (pages.get(page + 1) && numbers[page + 1] == numbers[page] + 1 && !isZeros(page + 1)) {
                        page++;
                    }
                    FileTrees.transfer(file, target, start, Math.min(size, startOf(page) + PAGE));
                }
            }
        }
    }
}
