package dev.powercut.engine.heap;

import dev.powercut.engine.api.ObjectId;
import dev.powercut.engine.block.StoreRecovery;
import dev.powercut.engine.block.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;

/** Reads the heap, orders its entries by LSN, keeps each object's complete chain, and erases everything else. */
final class HeapRecovery extends StoreRecovery {
    /**
     * The recovery rules: what each entry turns out to be. The first match decides. Before any of them, a heap block
     * with a wrong checksum is damage, and the store does not open.
     */
    private enum Case {
        /** Older than its object's root. Erased. */
        SUPERSEDED,
        /** The object's newest entry that needs no other: a delete, a version 1, or a stable one with a block. Kept. */
        ROOT,
        /** Its predecessor was lost, torn or rolled back. Erased. */
        ORPHAN,
        /** A patch whose payload is incomplete. Erased. */
        TORN,
        /** The object's next version. Kept. A patch covers its granules of the block, whatever compaction left there. */
        NEXT
    }

    private final HeapDesign store;
    private final Heap heap;
    private final List<Version> entries = new ArrayList<>();
    private final TreeMap<ObjectId, Version> roots = new TreeMap<>();

    HeapRecovery(HeapDesign store) {
        super(store, store.heap.header);
        this.store = store;
        heap = store.heap;
    }

    private static boolean canBeRoot(Version entry) {
        return entry.previous == Version.NO_PREVIOUS || (entry.stable && entry.hasBlock());
    }

    private Case classify(Version entry) {
        Version root = roots.get(entry.object);
        if (root != null && entry.sequence <= root.sequence) {
            return entry.equals(root) ? Case.ROOT : Case.SUPERSEDED;
        }
        if (entry.previous != context.index.latestSequence(entry.object)) {
            return Case.ORPHAN;
        }
        return isTorn(entry) ? Case.TORN : Case.NEXT;
    }

    @Override
    protected void load() {
        heap.adoptHeader();
        heap.blocks.read(guarded(this::onHeapRead));
    }

    private void onHeapRead() {
        entries.addAll(heap.blocks.decode());
        entries.sort(Version.BY_SEQUENCE);
        // The newest entries may have been erased. A new one at or below a stamp would pass for durable.
        avoidSequence(heap.blocks.highestStamp());
        for (Version entry : entries) {
            avoidSequence(entry.sequence);
            if (canBeRoot(entry)) {
                roots.put(entry.object, entry);
            }
        }
        checkPayloads(entries, heap.blocks.highestStamp(), this::rebuild);
    }

    private void rebuild() {
        for (Version entry : entries) {
            Case found = classify(entry);
            if (found == Case.ROOT || found == Case.NEXT) {
                keep(entry);
            } else {
                erase(entry, found);
            }
        }
        claimBlocks();
        // A power loss may keep any of these erasures: the roots stay, tombstones too, so the rules decide the same.
        heap.blocks.write(this::finish);
    }

    private void keep(Version entry) {
        context.index.add(entry);
        heap.slots.claim((int) entry.place, 1);
        if (entry.placement == Version.Placement.PATCH) {
            store.buffer.claim(entry.location, entry.payloadSectors());
        }
    }

    private void erase(Version entry, Case reason) {
        if (reason == Case.SUPERSEDED) {
            store.superseded.hit();
        } else if (reason == Case.ORPHAN) {
            store.orphan.hit();
        }
        heap.blocks.clear(entry.place);
    }
}
