package dev.powercut.engine.journal;

import dev.powercut.engine.api.Disk;
import dev.powercut.engine.api.Marks;
import dev.powercut.engine.api.StoreConfig;
import dev.powercut.engine.block.StoreContext;
import dev.powercut.engine.block.VersionedStore;

/** The journal store. Its package describes its format and its recovery rules. */
public final class JournalStore extends VersionedStore {
    /** Touches the disk only when it is formatted or opened. */
    public JournalStore(Disk disk, StoreConfig config, Marks marks) {
        super(new JournalDesign(new StoreContext("journal", disk, config, marks)));
    }
}
