package dev.powercut.oracle.chaos;

import dev.powercut.oracle.chaos.model.Content;
import dev.powercut.oracle.disk.SectorPool;

/** The memory that one run after another uses again. Nothing in it affects a result. */
final class ReusedMemory {
    final SectorPool sectors = new SectorPool();
    final SectorPool sectorsOfCopies = new SectorPool();
    final CallerBuffers buffers = new CallerBuffers();
    final Content content = new Content();
}
