package dev.powercut.oracle.disk;

import dev.powercut.engine.api.Disk;
import dev.powercut.engine.api.Geometry;

/**
 * What kind of disk is simulated.
 *
 * @param device the number of the one device that there is
 * @param survivalPercent the chance that a cached write lands at a power loss
 * @param patternPercent the share of power losses at which a pattern decides that instead
 * @param stallsPerThousand the share of requests that take far longer than usual
 * @param longestFsyncTicks how many events an fsync may last beyond the first
 */
public record DiskProfile(
        int device,
        Geometry geometry,
        boolean volatileCache,
        int survivalPercent,
        int patternPercent,
        int longestTransferMicros,
        int longestFsyncMicros,
        int stallsPerThousand,
        int longestFsyncTicks) {

    public static final int SHORTEST_TRANSFER_MICROS = 10;
    public static final int SHORTEST_FSYNC_MICROS = 100;
    public static final int AREAS = 4;

    /** From 0 to 3: the first two sectors, where stores keep their headers; the other metadata; the journal; the data. */
    int area(long offset) {
        if (offset < geometry.journalOffset()) {
            return offset < 2 * Disk.SECTOR ? 0 : 1;
        }
        return offset < geometry.dataOffset() ? 2 : 3;
    }

    /** An offset as its area and the distance into it. */
    public String place(long offset) {
        if (offset < geometry.journalOffset()) {
            return "metadata+" + offset;
        }
        return offset < geometry.dataOffset()
                ? "journal+" + (offset - geometry.journalOffset())
                : "data+" + (offset - geometry.dataOffset());
    }
}
