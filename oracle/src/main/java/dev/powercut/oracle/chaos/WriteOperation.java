package dev.powercut.oracle.chaos;

import dev.powercut.engine.api.BlockStore;
import dev.powercut.engine.api.StoreError;
import dev.powercut.engine.api.Write;
import dev.powercut.oracle.chaos.evidence.Check;
import dev.powercut.oracle.chaos.evidence.CheckFailure;
import dev.powercut.oracle.chaos.model.ObjectModel;
import dev.powercut.oracle.chaos.model.ObjectState;
import dev.powercut.oracle.chaos.model.Oddity;
import dev.powercut.oracle.chaos.result.Count;
import dev.powercut.oracle.chaos.world.Knob;
import dev.powercut.oracle.random.SeededRandom;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A write, instant or two-phase. */
final class WriteOperation extends StoreOperation<Long> {
    private final ObjectModel object;
    private final int offset;
    private final int length;
    private final boolean instant;
    private final boolean hasRoom;
    private final ObjectState version;
    private final byte[] data;
    private final Oddity oddity;
    private boolean refused;

    /** One of the tester's own, in the configuration's style. */
    WriteOperation(StoreDriver driver, ObjectModel object, int offset, int length) {
        this(
                driver,
                object,
                offset,
                length,
                driver.simulation.world.configuration().instantWrites(),
                null,
                true);
    }

    /**
     * It enters the model here, so it must be submitted at once. It is instant only where the store must allow that.
     *
     * @param oddDice null for the usual bytes, bitmap and buffer
     */
    WriteOperation(
            StoreDriver driver,
            ObjectModel object,
            int offset,
            int length,
            boolean instant,
            @Nullable SeededRandom oddDice,
            boolean probe) {
        super(driver, List.of(object), probe);
        this.object = object;
        this.offset = offset;
        this.length = length;
        this.instant = instant && object.takesInstantWrite();
        hasRoom = driver.isSettled() && simulation.writeFits();
        oddity = oddDice == null ? Oddity.NONE : OddWrites.draw(simulation, object, oddDice);
        version = object.submitWrite(simulation.nextSequence(), offset, length, this.instant, oddity);
        data = oddDice != null && oddDice.oneIn(3)
                ? CallerBuffers.oddlySized(offset + length, oddDice)
                : simulation.buffers.take(object.usedBytes());
        object.content().generate(object.id(), version, offset, length, data);
    }

    boolean wasRefused() {
        return refused;
    }

    @Override
    void send(BlockStore store) {
        Write write = new Write(object.id(), offset, length, data, version.bitmap());
        if (instant) {
            store.writeStable(write, this);
        } else {
            store.write(write, this);
        }
    }

    @Override
    void onOk(Long number) {
        if (number != version.number()) {
            throw new CheckFailure(Check.WRONG_VERSION, this + " was acknowledged as v" + number);
        }
        object.acknowledgeSubmitted();
        count(Count.WRITES);
    }

    @Override
    void onError(StoreError code, String text) {
        if (code != StoreError.EAGAIN) {
            super.onError(code, text);
        }
        if (hasRoom && driver.wasAlone(this) && !simulation.faulted()) {
            throw driver.stuck(
                    refusalCheck(),
                    this + " was refused by an idle store with nothing unstable, which holds "
                            + simulation.existingObjects() + " object(s) in " + simulation.world.get(Knob.DATA_BLOCKS)
                            + " data blocks: " + text);
        }
        object.refuseSubmitted();
        refused = true;
        count(Count.REFUSED);
    }

    /** A store that works until it is filled up has lost some of its room. */
    private Check refusalCheck() {
        return object.id().inode() == ObjectNames.SPARE_INODE ? Check.SPACE_LEAK : Check.NO_PROGRESS;
    }

    @Override
    void takeBack(@Nullable Long number, @Nullable StoreError code) {
        CallerBuffers.spoil(data);
    }

    @Override
    void release() {
        simulation.buffers.give(data);
    }

    @Override
    long fingerprint() {
        return object.id().stripe() << 40 | (long) offset << 20 | length;
    }

    @Override
    public String toString() {
        return (instant ? "write-stable #" : "write #") + version.sequence() + " to " + object.id() + " as v"
                + version.number() + ", " + length / 1024 + " KiB at " + offset / 1024 + " KiB" + oddity.description();
    }
}
