package dev.powercut.engine.block;

import dev.powercut.engine.api.Done;
import dev.powercut.engine.api.Reply;
import dev.powercut.engine.api.StoreError;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Opens a store from the disk's bytes alone. This class has the steps that come first and last in both designs; a
 * subclass has those between, and the table of cases that decides what survives.
 */
public abstract class StoreRecovery {
    protected final StoreContext context;

    private final SealedSector header;
    private final StoreSuperblock superblock;
    private final TreeSet<Long> torn = new TreeSet<>();
    private @Nullable Reply<Done> reply;
    private long highestSequence;

    /** The header is read into this sector. */
    protected StoreRecovery(StoreDesign design, SealedSector header) {
        context = design.context();
        this.header = header;
        superblock = new StoreSuperblock(design.formatNumber(), context.config);
    }

    /** Goes on from the verified header, and ends by calling {@link #claimBlocks} and then {@link #finish}. */
    protected abstract void load();

    void start(Reply<Done> opened) {
        reply = opened;
        // What an earlier instance left in the volatile cache reads like the rest. This fsync makes it durable before
        // any repair, or any answer, depends on it.
        context.commits.sync(this::readHeader);
    }

    private void readHeader() {
        RequestBatch batch = context.device.reads(guarded(this::onHeaderRead));
        superblock.read(batch);
        header.read(batch, Layout.HEADER);
    }

    private void onHeaderRead() {
        superblock.verify();
        header.verify(Layout.HEADER);
        load();
    }

    /** The step, with any corruption that it meets made the answer to the open. */
    protected final Runnable guarded(Runnable step) {
        return () -> {
            try {
                step.run();
            } catch (CorruptionException e) {
                context.device.refuse(reply(), StoreError.ECORRUPT, String.valueOf(e.getMessage()));
            }
        };
    }

    /** Finds out which patches are {@link #isTorn}. Those up to the durable sequence cannot be, and are not read. */
    protected final void checkPayloads(List<Version> versions, long durableSequence, Runnable next) {
        ArrayDeque<Version> doubtful = new ArrayDeque<>();
        for (Version version : versions) {
            if (version.placement == Version.Placement.PATCH && version.sequence > durableSequence) {
                doubtful.add(version);
            }
        }
        checkNextPayload(doubtful, Buffers.take(), guarded(next));
    }

    private void checkNextPayload(ArrayDeque<Version> doubtful, byte[] buffer, Runnable next) {
        Version patch = doubtful.poll();
        if (patch == null) {
            Buffers.giveBack(buffer);
            next.run();
            return;
        }
        RequestBatch batch = context.device.reads(() -> {
            if (Checksums.sum(buffer, patch.granules) != patch.payloadSum) {
                context.tornPayload.hit();
                torn.add(patch.sequence);
            }
            checkNextPayload(doubtful, buffer, next);
        });
        context.data.readNewest(List.of(patch), patch.granules, buffer, batch);
    }

    /** Whether the version's entry reached the disk without all of its payload. */
    protected final boolean isTorn(Version version) {
        return torn.contains(version.sequence);
    }

    /** Marks the data blocks of all the versions in the index as used. */
    protected final void claimBlocks() {
        for (Version version : context.index.allVersions()) {
            if (version.hasBlock()) {
                context.dataBlocks.claim(version.location, 1);
            }
        }
    }

    /** New changes will get higher sequences than this. */
    protected final void avoidSequence(long sequence) {
        highestSequence = Math.max(highestSequence, sequence);
    }

    protected final long highestSequence() {
        return highestSequence;
    }

    /** Call when the repairs are written. */
    protected final void finish() {
        // What recovery discarded must not come back after the next power loss, once its space and its version
        // numbers have been used again.
        context.commits.sync(this::onRepairsDurable);
    }

    private void onRepairsDurable() {
        // No sooner: a repair would stamp a torn version's sequence as durable, and might land without its erasure.
        context.commits.resumeAfter(highestSequence);
        reply().ok(Done.DONE);
    }

    private Reply<Done> reply() {
        return Objects.requireNonNull(reply);
    }
}
