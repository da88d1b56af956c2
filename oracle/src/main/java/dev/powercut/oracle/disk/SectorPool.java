package dev.powercut.oracle.disk;

import static dev.powercut.engine.api.Disk.SECTOR;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The memory of one disk after another. It is cut from large arrays, which a worker's collector never copies. Old
 * content stays in it.
 */
public final class SectorPool {
    public static final int CHUNK_BYTES = 64 * SECTOR;

    /** 32 MiB wait for the next disk, and no more, so that one large seed leaves room for the next. */
    private static final int KEPT_CHUNKS = 128;

    private final List<byte[]> chunks = new ArrayList<>();
    private long cutBytes;
    private @Nullable SectorBytes free;

    SectorBytes take() {
        SectorBytes bytes = free;
        if (bytes != null) {
            free = bytes.nextFree;
            return bytes;
        }
        int chunk = (int) (cutBytes / CHUNK_BYTES);
        if (chunk == chunks.size()) {
            chunks.add(new byte[CHUNK_BYTES]);
        }
        bytes = new SectorBytes(chunks.get(chunk), (int) (cutBytes % CHUNK_BYTES));
        cutBytes += SECTOR;
        return bytes;
    }

    void give(SectorBytes bytes) {
        bytes.nextFree = free;
        free = bytes;
    }

    void takeAllBack() {
        free = null;
        cutBytes = 0;
        chunks.subList(Math.min(chunks.size(), KEPT_CHUNKS), chunks.size()).clear();
    }
}
