package dev.powercut.engine.block;

import static dev.powercut.engine.api.BlockStore.GRANULE;
import static dev.powercut.engine.api.BlockStore.OBJECT_SIZE;

import java.util.zip.CRC32C;

/**
 * Checksums of data. The sum of some granules adds up each one's CRC32C, weighted by its position. So one pass over a
 * write serves its payload and its checksum blocks, and a write to part of a block takes out the terms that it replaces
 * and leaves the others alone. Stored bytes are never summed afresh: damage stays detectable wherever they are moved.
 *
 * <p>All buffers hold their granules at the same offsets as in the object.
 */
final class Checksums {
    /** The checksum blocks in an object; 0 if data has no checksums. */
    final int blocks;

    private final int granulesPerBlock;

    Checksums(int blockBytes) {
        if (blockBytes != 0 && (blockBytes < 0 || blockBytes % GRANULE != 0 || OBJECT_SIZE % blockBytes != 0)) {
            throw new IllegalArgumentException(
                    "a checksum block of " + blockBytes + " bytes does not divide an object");
        }
        granulesPerBlock = blockBytes / GRANULE;
        blocks = blockBytes == 0 ? 0 : OBJECT_SIZE / blockBytes;
    }

    static int crc(byte[] bytes, int from, int length) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, from, length);
        return (int) crc.getValue();
    }

    static int sum(byte[] data, int granules) {
        int sum = 0;
        for (int left = granules; left != 0; left &= left - 1) {
            int granule = Granules.first(left);
            // Neither step loses a bit of the CRC. With weights alone, granules ABBA would have the sum of BAAB.
            int weighted = crc(data, granule * GRANULE, GRANULE) * (2 * granule + 1);
            sum += weighted ^ (weighted >>> 16);
        }
        return sum;
    }

    /** All the granules of the checksum blocks that these granules touch. */
    int blocksAround(int granules) {
        int around = 0;
        for (int block = 0; block < blocks; block++) {
            if ((granulesOf(block) & granules) != 0) {
                around |= granulesOf(block);
            }
        }
        return around;
    }

    /** Turns the sums that a new version inherited into its own, from the granules it replaces and those it brings. */
    void update(Version version, int replacedGranules, byte[] replaced, byte[] data) {
        if (blocks == 0 && version.placement == Version.Placement.PATCH) {
            version.payloadSum = sum(data, version.granules);
        }
        for (int block = 0; block < blocks; block++) {
            int brought = granulesOf(block) & version.granules;
            if (brought != 0) {
                boolean keepsSome = (granulesOf(block) & version.written) != brought;
                int kept = keepsSome ? version.sums[block] - sum(replaced, brought & replacedGranules) : 0;
                int added = sum(data, brought);
                version.sums[block] = kept + added;
                version.payloadSum += added;
            }
        }
    }

    /** Throws unless every checksum block in the range is right. Its granules outside the range are in {@code edges}. */
    void verify(Version version, int range, byte[] data, byte[] edges) {
        for (int block = 0; block < blocks; block++) {
            if ((granulesOf(block) & range) != 0) {
                int stored = granulesOf(block) & version.written;
                int actual = sum(data, stored & range) + sum(edges, stored & ~range);
                if (actual != version.sums[block]) {
                    throw new CorruptionException(
                            "checksum of " + version + " at offset " + block * granulesPerBlock * GRANULE,
                            Integer.toUnsignedLong(version.sums[block]),
                            Integer.toUnsignedLong(actual));
                }
            }
        }
    }

    private int granulesOf(int block) {
        return Granules.range(block * granulesPerBlock, granulesPerBlock);
    }
}
