package dev.powercut.oracle.disk;

import org.jspecify.annotations.Nullable;

/** One sector that has been written to. Null bytes are zeros. */
final class Sector {
    final long offset;

    @Nullable
    SectorBytes durable;

    /** The bytes of the newest cached write, which owns them. */
    @Nullable
    SectorBytes cached;

    @Nullable
    PendingWrite inFlight;

    Sector(long offset) {
        this.offset = offset;
    }
}
