package dev.powercut.engine.block;

import static dev.powercut.engine.api.Disk.SECTOR;

import dev.powercut.engine.api.Geometry;

/**
 * Where things are, in sectors: the superblock, the store's header, its sectors of entries, the journal area, and the
 * data blocks. A granule takes one sector.
 */
public final class Layout {
    /** The sector that a store rewrites to say how much of its metadata and journal is in use. */
    public static final int HEADER = 1;

    static final int SUPERBLOCK = 0;
    static final int FIRST_ENTRY_SECTOR = 2;

    /** A store needs this much metadata space, and this much more for each data block. */
    private static final long METADATA_BASE = 32 * 1024;

    private static final long METADATA_PER_BLOCK = 512;
    private static final long SMALLEST_JOURNAL = 192 * 1024;

    /** Keeps slot and sector numbers within an int. */
    private static final long LARGEST_AREA = 1L << 36;

    /** How many sectors the metadata area has for entries. */
    public final int entrySectors;

    /** How many sectors the journal area has. */
    public final int journalSectors;

    private final long journalStart;
    private final long dataStart;

    Layout(Geometry geometry) {
        if (geometry.dataBlocks() < 1) {
            throw new IllegalArgumentException("a store needs a data block");
        }
        journalStart = sectors(
                "metadata", geometry.metadataBytes(), METADATA_BASE + METADATA_PER_BLOCK * geometry.dataBlocks());
        journalSectors = sectors("journal", geometry.journalBytes(), SMALLEST_JOURNAL);
        entrySectors = (int) journalStart - FIRST_ENTRY_SECTOR;
        dataStart = journalStart + journalSectors;
    }

    private static int sectors(String area, long bytes, long least) {
        if (bytes < least || bytes > LARGEST_AREA || bytes % SECTOR != 0) {
            throw new IllegalArgumentException("the " + area + " area must be whole sectors, from " + least + " to "
                    + LARGEST_AREA + " bytes, not " + bytes);
        }
        return (int) (bytes / SECTOR);
    }

    /** The sector at this position of the journal area, which continues at its start after its end. */
    public long journalSector(long position) {
        return journalStart + position % journalSectors;
    }

    /** The sector that holds one of the version's own granules. */
    long sectorOf(Version version, int granule) {
        return version.placement == Version.Placement.PATCH
                ? journalSector((long) version.location + granule - Granules.first(version.granules))
                : dataStart + (long) version.location * Granules.PER_OBJECT + granule;
    }

    /** Those of the version's granules that one request can carry: the first run, cut where the journal wraps. */
    int firstExtent(Version version, int granules) {
        int run = Granules.firstRun(granules);
        if (version.placement != Version.Placement.PATCH) {
            return run;
        }
        int first = Granules.first(run);
        long beforeWrap = dataStart - sectorOf(version, first);
        return Granules.range(first, (int) Math.min(Integer.bitCount(run), beforeWrap));
    }
}
