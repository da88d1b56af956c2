package dev.powercut.oracle.chaos;

import dev.powercut.engine.api.BlockStore;
import dev.powercut.engine.api.ReadResult;
import dev.powercut.engine.api.StoreError;
import dev.powercut.oracle.chaos.evidence.Check;
import dev.powercut.oracle.chaos.evidence.CheckFailure;
import dev.powercut.oracle.chaos.model.ObjectModel;
import dev.powercut.oracle.chaos.model.ReadAnswer;
import dev.powercut.oracle.chaos.model.ReadJudge;
import dev.powercut.oracle.chaos.result.Count;
import dev.powercut.oracle.random.SeededRandom;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A read of a running store, which must give the acknowledged version. */
class ReadOperation extends StoreOperation<ReadResult> {

    final ObjectModel object;
    private final int offset;
    private final int length;
    private final byte[] buffer;
    private final boolean oddBuffer;
    private boolean judged;
    private boolean failed;

    /** What the check threw inside the reply. */
    private @Nullable RuntimeException verdict;

    /** The tester's own read of all that is used of the object. */
    ReadOperation(StoreDriver driver, ObjectModel object) {
        this(driver, object, 0, object.usedBytes(), null, true);
    }

    /** {@code oddDice} is null for the usual buffer. */
    ReadOperation(
            StoreDriver driver,
            ObjectModel object,
            int offset,
            int length,
            @Nullable SeededRandom oddDice,
            boolean probe) {
        super(driver, List.of(object), probe);
        this.object = object;
        this.offset = offset;
        this.length = length;
        oddBuffer = oddDice != null;
        buffer = oddDice == null
                ? simulation.buffers.take(object.usedBytes())
                : CallerBuffers.oddlySized(offset + length, oddDice);
        // The buffer may still hold the right bytes from an earlier use, which would let a store skip some.
        CallerBuffers.poison(buffer, offset, length);
    }

    /** False while it is in flight, and after an error that an injected fault excuses. */
    final boolean wasJudged() {
        return judged;
    }

    void check(ReadAnswer reading) {
        ReadJudge.checkLive(object, reading);
    }

    void onReadError(StoreError code, String text) {
        if (!simulation.faulted()) {
            super.onError(code, text);
        }
    }

    @Override
    final void send(BlockStore store) {
        store.read(object.id(), offset, length, buffer, this);
    }

    @Override
    final void takeBack(@Nullable ReadResult result, @Nullable StoreError code) {
        try {
            if (result != null || code == StoreError.ENOENT) {
                verify(result);
            }
        } catch (RuntimeException e) {
            verdict = e;
        }
        CallerBuffers.spoil(buffer);
    }

    /** After the answer. */
    final void requireBufferLeftAlone() {
        int changed = CallerBuffers.overwrittenOutside(buffer, 0, 0);
        if (changed >= 0) {
            throw new CheckFailure(
                    Check.WRONG_CONTENT, this + " changed its buffer at offset " + changed + " after its answer");
        }
    }

    @Override
    final void onOk(ReadResult result) {
        giveVerdict();
    }

    @Override
    final void onError(StoreError code, String text) {
        if (code == StoreError.ENOENT) {
            giveVerdict();
        } else {
            failed = true;
            driver.watchBufferOf(this);
            onReadError(code, text);
        }
    }

    @Override
    final void release() {
        if (!failed) {
            simulation.buffers.give(buffer);
        }
    }

    @Override
    final long fingerprint() {
        return -(object.id().stripe() << 40 | (long) offset << 20 | length);
    }

    @Override
    public final String toString() {
        return "read of " + object.id() + ", " + length / 1024 + " KiB at " + offset / 1024 + " KiB";
    }

    private void giveVerdict() {
        if (verdict != null) {
            throw verdict;
        }
        requireBufferLeftAlone();
    }

    private void verify(@Nullable ReadResult result) {
        check(new ReadAnswer(offset, length, buffer, result));
        int outside = oddBuffer ? CallerBuffers.overwrittenOutside(buffer, offset, length) : -1;
        if (outside >= 0) {
            throw new CheckFailure(Check.WRONG_CONTENT, this + " also changed its buffer at offset " + outside);
        }
        judged = true;
        simulation.count(Count.VERIFIED_READS);
    }
}
