package dev.powercut.engine.heap;

import dev.powercut.engine.api.Disk;
import dev.powercut.engine.api.Marks;
import dev.powercut.engine.api.StoreConfig;
import dev.powercut.engine.block.StoreContext;
import dev.powercut.engine.block.VersionedStore;

/** The heap store. Its package describes its format and its recovery rules. */
public final class HeapStore extends VersionedStore {
    /** Touches the disk only when it is formatted or opened. */
    public HeapStore(Disk disk, StoreConfig config, Marks marks) {
        super(new HeapDesign(new StoreContext("heap", disk, config, marks)));
    }
}
