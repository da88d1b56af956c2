package dev.powercut.worker.calls;

import dev.powercut.oracle.trace.FileEvent;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.NativeBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** One mapped file, compared with a copy of what the recording says that it holds. Holes cost nothing. */
final class MappedFile {
    static final int CHUNK = 1 << 15;

    private static final int PAGE = 4096;

    /** Up to this size, reading the holes is quicker than asking where they are. */
    private static final int SMALL = 8 * CHUNK;

    /** Changes on either side of a page boundary that are closer than this are taken for one store. */
    private static final int NEAR = 64;

    private static final NativeBuffer ZEROS = new NativeBuffer(CHUNK);

    final KnownFile inode;
    final RealFile real;

    /** What was last seen, by offset. A chunk that has only ever held zeros is left out. */
    private final NavigableMap<Long, NativeBuffer> seen = new TreeMap<>();

    /** What the recording has of the pages that have changed since. */
    private final NavigableMap<Long, byte[]> recorded = new TreeMap<>();

    MappedFile(KnownFile inode, RealFile real, NativeBuffer buffer) {
        this.inode = inode;
        this.real = real;
        compare(real.status().size(), buffer);
        recorded.clear();
    }

    /** How many bytes a look reads, roughly. */
    long weight() {
        return (seen.size() + 1L) * CHUNK;
    }

    /** Says whether anything differs from when it was last seen. */
    boolean compare(long size, NativeBuffer buffer) {
        boolean differs = false;
        long dataEnd = size <= SMALL ? size : 0;
        for (long at = 0; at < size; at += CHUNK) {
            if (at >= dataEnd) {
                // What was seen is read even in a hole, which madvise can punch.
                long data = real.dataFrom(at);
                Long known = seen.ceilingKey(at);
                at = Math.min(data < 0 ? size : data / CHUNK * CHUNK, known == null ? size : known);
                dataEnd = at + CHUNK > data && data >= 0 ? real.holeFrom(data) : at;
            }
            int length = at < size ? (int) real.read(buffer.address, CHUNK, at) : 0;
            if (length > 0 && !Linux.areEqual(buffer.address, seen.getOrDefault(at, ZEROS).address, length)) {
                takeOver(at, buffer, length);
                differs = true;
            }
        }
        return differs;
    }

    private void takeOver(long at, NativeBuffer now, int length) {
        NativeBuffer chunk = chunkAt(at);
        for (int within = 0; within < length; within += PAGE) {
            int part = Math.min(PAGE, length - within);
            if (!Linux.areEqual(now.address + within, chunk.address + within, part)) {
                recorded.putIfAbsent(at + within, bytesAt(at + within, PAGE));
                chunk.bytes.put(within, now.bytes, within, part);
            }
        }
    }

    /** Each store runs from the first byte of a page that has changed to the last. */
    void postStores(Host host) {
        long start = 0;
        long end = 0;
        for (Map.Entry<Long, byte[]> page : recorded.entrySet()) {
            byte[] before = page.getValue();
            byte[] now = bytesAt(page.getKey(), PAGE);
            int first = Arrays.mismatch(before, now);
            if (first >= 0) {
                int last = PAGE - 1;
                while (before[last] == now[last]) {
                    last--;
                }
                if (end == 0 || page.getKey() + first - end > NEAR || end - start > 256 * CHUNK) {
                    postStore(host, start, end);
                    start = page.getKey() + first;
                }
                end = page.getKey() + last + 1;
            }
        }
        postStore(host, start, end);
        recorded.clear();
    }

    private void postStore(Host host, long start, long end) {
        if (end > start) {
            host.post(new FileEvent.Wrote(
                    inode.number, start, bytesAt(start, (int) (end - start)), FileEvent.Wrote.Source.MAPPING));
        }
    }

    /** The recording has got these bytes by a call. */
    void noteWrite(long offset, byte[] data) {
        for (int done = 0, part; done < data.length; done += part) {
            int within = (int) ((offset + done) % CHUNK);
            part = Math.min(data.length - done, CHUNK - within);
            chunkAt(offset + done - within).bytes.put(within, data, done, part);
        }
    }

    void noteZeros(long from, long to) {
        seen.subMap(from / CHUNK * CHUNK, to).forEach((at, chunk) -> {
            int start = (int) Math.max(0, from - at);
            chunk.bytes.put(start, ZEROS.bytes, 0, (int) Math.min(CHUNK, to - at) - start);
        });
    }

    private byte[] bytesAt(long offset, int length) {
        byte[] data = new byte[length];
        for (int done = 0, part; done < length; done += part) {
            int within = (int) ((offset + done) % CHUNK);
            part = Math.min(length - done, CHUNK - within);
            seen.getOrDefault(offset + done - within, ZEROS).bytes.get(within, data, done, part);
        }
        return data;
    }

    private NativeBuffer chunkAt(long at) {
        return seen.computeIfAbsent(at, unused -> new NativeBuffer(CHUNK));
    }
}
