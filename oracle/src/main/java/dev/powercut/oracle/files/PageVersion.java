package dev.powercut.oracle.files;

import dev.powercut.oracle.image.Page;
import org.jspecify.annotations.Nullable;

/** A page after one write, or as the starting image has it. */
final class PageVersion extends HistoryEntry {
    final Page page;
    /** A bit for each sector that the write touched. */
    final int sectors;
    /** The write that gave the page its block on the disk. */
    final int allocatedBy;

    final @Nullable Durability write;
    int syncedAt = NEVER;

    PageVersion(Durability write, Page page, int sectors, int allocatedBy) {
        super(write.call);
        this.write = write;
        this.page = page;
        this.sectors = sectors;
        this.allocatedBy = allocatedBy;
    }

    PageVersion(Page starting) {
        super(START);
        write = null;
        page = starting;
        sectors = ~0;
        allocatedBy = START;
        syncedAt = 0;
    }
}
