package dev.powercut.engine.block;

import static dev.powercut.engine.api.BlockStore.GRANULE;

import dev.powercut.engine.api.ReadResult;
import dev.powercut.engine.api.Reply;
import dev.powercut.engine.api.StoreError;
import java.util.List;

/** Reads a range of an object's latest version straight into the caller's buffer, and verifies it. */
final class ObjectRead implements Runnable {
    private final StoreContext context;
    private final Version version;
    private final int range;
    private final byte[] into;
    private final Reply<ReadResult> reply;
    private final RequestBatch batch;
    private final InOrder.Ticket reader;

    /** For the granules outside the range that share a checksum block with it. */
    private byte[] edges = Buffers.NONE;

    ObjectRead(StoreContext context, Version version, int range, byte[] into, Reply<ReadResult> reply) {
        this.context = context;
        this.version = version;
        this.range = range;
        this.into = into;
        this.reply = reply;
        batch = new RequestBatch(context.device, RequestBatch.Purpose.CLIENT_READS, this);
        reader = context.readers.begin(null);
    }

    void start(List<Version> layers) {
        zeroHoles();
        context.data.readNewest(layers, range & version.written, into, batch);
        int edgeGranules = context.checksums.blocksAround(range) & ~range & version.written;
        if (edgeGranules != 0) {
            edges = Buffers.take();
            context.data.readNewest(layers, edgeGranules, edges, batch);
        }
        batch.await();
    }

    private void zeroHoles() {
        for (int holes = range & ~version.written; holes != 0; holes &= holes - 1) {
            System.arraycopy(SealedSector.ZEROS, 0, into, Granules.first(holes) * GRANULE, GRANULE);
        }
    }

    @Override
    public void run() {
        reader.run();
        if (batch.failed()) {
            reply.failed(StoreError.EIO, "a disk read of " + version + " failed");
            return;
        }
        try {
            context.checksums.verify(version, range, into, edges);
        } catch (CorruptionException e) {
            reply.failed(StoreError.ECORRUPT, String.valueOf(e.getMessage()));
            return;
        } finally {
            Buffers.giveBack(edges);
        }
        reply.ok(new ReadResult(Integer.bitCount(range) * GRANULE, version.number, version.bitmap));
    }
}
