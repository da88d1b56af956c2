package dev.powercut.engine.heap;

import dev.powercut.engine.api.Mark;
import dev.powercut.engine.block.Allocator;
import dev.powercut.engine.block.BackgroundJob;
import dev.powercut.engine.block.Folding;
import dev.powercut.engine.block.InOrder;
import dev.powercut.engine.block.RequestBatch;
import dev.powercut.engine.block.StoreContext;
import dev.powercut.engine.block.StoreDesign;
import dev.powercut.engine.block.StoreRecovery;
import dev.powercut.engine.block.Version;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every version is an entry somewhere in the heap, linked to the one before it by its sequence, the LSN. Objects do not
 * wait for each other. A stabilize sets a flag in an entry and a rollback erases one, so neither needs room.
 */
final class HeapDesign implements StoreDesign {
    private static final int FORMAT = 3;

    final StoreContext context;
    final Heap heap;
    final Allocator buffer;
    final Mark basesWritten;
    final Mark compacted;
    final Mark tombstoneErased;
    final Mark grew;
    final Mark superseded;
    final Mark orphan;

    /** The highest LSN that this instance has compacted. */
    long compactedSequence;

    private final Mark heapFull;
    private final Mark bufferFull;

    HeapDesign(StoreContext context) {
        this.context = context;
        heap = new Heap(context);
        buffer = new Allocator("buffer sector", context.layout.journalSectors);
        basesWritten = context.mark("bases-written");
        compacted = context.mark("compacted");
        tombstoneErased = context.mark("tombstone-erased");
        grew = context.mark("grew");
        superseded = context.mark("recovery-erased-superseded");
        orphan = context.mark("recovery-erased-orphan");
        heapFull = context.mark("full");
        bufferFull = context.mark("buffer-full");
    }

    @Override
    public StoreContext context() {
        return context;
    }

    @Override
    public int formatNumber() {
        return FORMAT;
    }

    @Override
    public void format(RequestBatch batch) {
        heap.writeHeader(Heap.FIRST_BLOCKS, batch);
    }

    @Override
    public StoreRecovery recovery() {
        return new HeapRecovery(this);
    }

    @Override
    public boolean reserve(Version version) {
        if (heap.slots.available() == 0) {
            if (!canGrow()) {
                heapFull.hit();
            }
            return false;
        }
        if (version.placement == Version.Placement.PATCH) {
            version.location = buffer.allocate(0, version.payloadSectors());
            if (version.location == Allocator.FULL) {
                bufferFull.hit();
                return false;
            }
        }
        version.place = heap.allocate();
        return true;
    }

    @Override
    public void append(Version version, byte[] data, Runnable logged) {
        version.sequence = context.commits.nextSequence();
        InOrder.Ticket ticket = context.commits.begin(null);
        RequestBatch batch = context.device.writes(() -> {
            ticket.run();
            logged.run();
        });
        if (version.placement == Version.Placement.PATCH) {
            context.data.write(version, data, batch);
        }
        heap.blocks.put(version.place, version);
        heap.blocks.write(batch);
    }

    @Override
    public void stabilize(List<Version> newestStable, Runnable logged) {
        for (Version version : newestStable) {
            heap.blocks.put(version.place, version.stabilized());
        }
        heap.blocks.write(logged);
    }

    @Override
    public void rollBack(List<Version> oldestDropped, Runnable logged) {
        // Erasing one link is atomic, and makes orphans of the versions over it.
        for (Version version : oldestDropped) {
            heap.blocks.clear(version.place);
        }
        heap.blocks.write(logged);
    }

    @Override
    public void discard(List<Version> dropped) {
        for (Version version : dropped) {
            heap.erase(version);
            freePayload(version);
        }
        // The orphans are harmless, so their erasure goes to the disk with the next write to the heap.
    }

    void freePayload(Version version) {
        if (version.placement == Version.Placement.PATCH) {
            buffer.free(version.location, version.payloadSectors());
        }
    }

    @Override
    public @Nullable BackgroundJob backgroundJob(boolean urgent) {
        if (heap.slots.available() == 0 && canGrow()) {
            return new Growth(this);
        }
        int foldable = context.index.foldableVersions();
        boolean pressed = urgent || buffer.used() > buffer.available();
        return foldable >= Folding.BACKLOG || (pressed && foldable > 0) ? new Compaction(this) : null;
    }

    private boolean canGrow() {
        return heap.blocks.size() < context.layout.entrySectors;
    }

    @Override
    public long metadataEntries() {
        return heap.slots.used();
    }

    @Override
    public long journalSectorsUsed() {
        return buffer.used();
    }

    @Override
    public String diagnostics() {
        return "LSN completed " + context.commits.completedSequence() + ", fsynced " + context.commits.durableSequence()
                + ", compacted " + compactedSequence + "; compaction queue " + context.index.foldableVersions()
                + " versions; " + heap.slots.available() + " free heap slots, " + buffer.available()
                + " free buffer sectors";
    }
}
