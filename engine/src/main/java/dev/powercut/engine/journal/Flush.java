package dev.powercut.engine.journal;

import dev.powercut.engine.block.BackgroundJob;
import dev.powercut.engine.block.Fold;
import dev.powercut.engine.block.Folding;
import dev.powercut.engine.block.StoreContext;
import dev.powercut.engine.block.Version;

/** One round of the flusher: data blocks, then the table, then the journal's tail, each durable before the next. */
final class Flush extends BackgroundJob {
    private enum Stage {
        SYNCING_JOURNAL,
        COPYING,
        SYNCING_DATA,
        WRITING_TABLE,
        SYNCING_TABLE,
        WRITING_HEADER,
        SYNCING_HEADER,
        WAITING_FOR_READERS
    }

    private final JournalDesign store;
    private final StoreContext context;
    private final Folding folding;
    private final long newTail;
    private Stage stage = Stage.SYNCING_JOURNAL;

    Flush(JournalDesign store) {
        this.store = store;
        context = store.context;
        folding = new Folding(context);
        newTail = store.journal.trimPoint();
    }

    @Override
    protected void start() {
        // If a block were patched in place and the patch then lost, the version under it would be gone too.
        context.commits.sync(this::copy);
    }

    private void copy() {
        stage = Stage.COPYING;
        folding.copy(this::syncData);
    }

    private void syncData() {
        stage = Stage.SYNCING_DATA;
        // Replay skips the patches that the table covers, so their data must be in place first.
        context.commits.sync(this::writeTable);
    }

    private void writeTable() {
        stage = Stage.WRITING_TABLE;
        for (Fold fold : folding.folds) {
            Version oldest = fold.versions.get(0);
            if (oldest.placement == Version.Placement.BASE) {
                store.table.remove(oldest);
            }
            if (!fold.isDelete()) {
                store.table.put(fold.result);
            }
        }
        store.table.sectors.write(this::syncTable);
    }

    private void syncTable() {
        stage = Stage.SYNCING_TABLE;
        store.tableWritten.hit();
        // After the trim, only the table knows about these versions and deletes.
        context.commits.sync(this::writeHeader);
    }

    private void writeHeader() {
        stage = Stage.WRITING_HEADER;
        store.journal.header.tail = newTail;
        store.writeHeader(context.commits.durableSequence(), context.device.writes(this::syncHeader));
    }

    private void syncHeader() {
        stage = Stage.SYNCING_HEADER;
        // Replay from the old tail would stop at the first record that has been overwritten.
        context.commits.sync(this::switchReaders);
    }

    private void switchReaders() {
        stage = Stage.WAITING_FOR_READERS;
        folding.switchReaders(this::freeSpace);
    }

    private void freeSpace() {
        folding.freeBlocks();
        store.journal.trim();
        store.trimmed.hit();
        finish();
    }

    @Override
    public String toString() {
        return "flush of " + folding.folds.size() + " objects " + stage;
    }
}
