package dev.powercut.engine.block;

import dev.powercut.engine.api.BlockStore;
import dev.powercut.engine.api.Done;
import dev.powercut.engine.api.ListedObject;
import dev.powercut.engine.api.ObjectId;
import dev.powercut.engine.api.ObjectVersion;
import dev.powercut.engine.api.ReadResult;
import dev.powercut.engine.api.Reply;
import dev.powercut.engine.api.Space;
import dev.powercut.engine.api.StoreError;
import dev.powercut.engine.api.Write;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The front of a block store: it checks each call, and turns it into an operation on a {@link StoreDesign}. */
public abstract class VersionedStore implements BlockStore {
    private final StoreDesign design;
    private final StoreContext context;
    private final Scheduler scheduler;

    protected VersionedStore(StoreDesign design) {
        this.design = design;
        context = design.context();
        scheduler = new Scheduler(design);
    }

    @Override
    public final void format(Reply<Done> reply) {
        RequestBatch batch = context.device.writes(() -> sync(reply));
        new StoreSuperblock(design.formatNumber(), context.config).write(batch);
        design.format(batch);
    }

    @Override
    public final void open(Reply<Done> reply) {
        design.recovery().start(reply);
    }

    @Override
    public final void write(Write write, Reply<Long> reply) {
        submit(write, false, reply);
    }

    @Override
    public final void writeStable(Write write, Reply<Long> reply) {
        submit(write, true, reply);
    }

    private void submit(Write write, boolean stable, Reply<Long> reply) {
        if (refusesRange(write.offset(), write.length(), write.data(), reply)) {
            return;
        }
        VersionChain chain = context.index.existing(write.object());
        if (stable && chain != null && chain.unstableCount() > 0) {
            context.device.refuse(reply, StoreError.EINVAL, write.object() + " has an unstable version");
            return;
        }
        Version version = nextVersion(write, stable, chain == null ? null : chain.latest());
        scheduler.submit(new Mutation(design, scheduler, version, write.data(), reply) {
            @Override
            void acknowledge() {
                reply.ok(version.number);
            }
        });
    }

    private Version nextVersion(Write write, boolean stable, @Nullable Version latest) {
        int granules = Granules.ofBytes(write.offset(), write.length());
        Version.Placement placement =
                latest == null || granules == Granules.ALL ? Version.Placement.REDIRECT : Version.Placement.PATCH;
        int[] sums =
                latest == null ? new int[context.checksums.blocks] : Arrays.copyOf(latest.sums, latest.sums.length);
        Version version = new Version(write.object(), placement, stable, sums);
        version.bitmap = write.bitmap();
        version.granules = granules;
        version.written = granules;
        version.number = 1;
        if (latest != null) {
            version.previous = latest.sequence;
            version.written |= latest.written;
            version.number = latest.number + 1;
        }
        return version;
    }

    @Override
    public final void delete(ObjectId object, Reply<Done> reply) {
        if (context.index.existing(object) == null) {
            context.device.answer(reply, Done.DONE);
            return;
        }
        Version tombstone = new Version(object, Version.Placement.TOMBSTONE, true, new int[context.checksums.blocks]);
        scheduler.submit(new Mutation(design, scheduler, tombstone, Buffers.NONE, reply) {
            @Override
            void acknowledge() {
                reply.ok(Done.DONE);
            }
        });
    }

    @Override
    public final void read(ObjectId object, int offset, int length, byte[] into, Reply<ReadResult> reply) {
        if (refusesRange(offset, length, into, reply)) {
            return;
        }
        VersionChain chain = context.index.existing(object);
        if (chain == null) {
            context.device.refuse(reply, StoreError.ENOENT, "no such object");
            return;
        }
        new ObjectRead(context, chain.latest(), Granules.ofBytes(offset, length), into, reply).start(chain.versions);
    }

    private boolean refusesRange(int offset, int length, byte[] buffer, Reply<?> reply) {
        if (Granules.isRange(offset, length) && offset + length <= buffer.length) {
            return false;
        }
        context.device.refuse(
                reply,
                StoreError.EINVAL,
                length + " bytes at " + offset + " are not granules of the object and buffer");
        return true;
    }

    @Override
    public final void sync(Reply<Done> reply) {
        context.commits.sync(() -> reply.ok(Done.DONE));
    }

    @Override
    public final void stabilize(List<ObjectVersion> versions, Reply<Done> reply) {
        new SecondPhase(design, scheduler, SecondPhase.Decision.STABILIZE, reply).start(versions);
    }

    @Override
    public final void rollback(List<ObjectVersion> versions, Reply<Done> reply) {
        new SecondPhase(design, scheduler, SecondPhase.Decision.ROLLBACK, reply).start(versions);
    }

    @Override
    public final void list(Reply<List<ListedObject>> reply) {
        context.device.answer(reply, context.index.list());
    }

    @Override
    public final void reclaim(Reply<Space> reply) {
        scheduler.reclaim(reply);
    }

    @Override
    public final String diagnostics() {
        return design.diagnostics() + "; " + context.index.unstableVersions() + " unstable versions, "
                + context.dataBlocks.available() + " free data blocks; " + scheduler;
    }
}
