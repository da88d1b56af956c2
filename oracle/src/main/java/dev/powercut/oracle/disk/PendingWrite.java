package dev.powercut.oracle.disk;

import dev.powercut.engine.api.Disk;
import org.jspecify.annotations.Nullable;

/** The bytes of one write, from its submission until they are on the medium or lost. */
final class PendingWrite {
    final Object request;
    final Sector[] sectors;

    /** Null where a sector's bytes are lost. */
    final @Nullable SectorBytes[] bytes;

    /** Its place among completed writes. */
    long completionOrder;

    long offset() {
        return sectors[0].offset;
    }

    PendingWrite(Object request, int length) {
        this.request = request;
        sectors = new Sector[length / Disk.SECTOR];
        bytes = new SectorBytes[sectors.length];
    }
}
