package dev.powercut.oracle.chaos;

import dev.powercut.engine.api.BlockStore;
import dev.powercut.engine.api.ReadResult;
import dev.powercut.engine.api.StoreError;
import dev.powercut.oracle.chaos.model.ObjectModel;
import dev.powercut.oracle.chaos.model.ReadAnswer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A read of a whole object on a copy of the disk. It only keeps the answer, so the running store's model stays as it is. */
final class CopyRead extends StoreOperation<ReadResult> {
    private final ObjectModel object;
    private final byte[] buffer;
    private @Nullable ReadAnswer answer;

    private CopyRead(StoreDriver copy, ObjectModel object) {
        super(copy, List.of(), true);
        this.object = object;
        buffer = simulation.buffers.forCopies;
        CallerBuffers.spoil(buffer);
    }

    /** Its bytes last until the next such read. Null if it failed after a flipped byte was read. */
    static @Nullable ReadAnswer of(StoreDriver copy, ObjectModel object) {
        CopyRead read = new CopyRead(copy, object);
        copy.run(read);
        return read.answer;
    }

    @Override
    void send(BlockStore store) {
        store.read(object.id(), 0, object.usedBytes(), buffer, this);
    }

    @Override
    void onOk(ReadResult result) {
        answer = new ReadAnswer(0, object.usedBytes(), buffer, result);
    }

    @Override
    void onError(StoreError code, String text) {
        if (code == StoreError.ENOENT) {
            answer = new ReadAnswer(0, object.usedBytes(), buffer, null);
        } else if (!simulation.faulted()) {
            super.onError(code, text);
        }
    }

    @Override
    long fingerprint() {
        return object.id().stripe();
    }

    @Override
    public String toString() {
        return "read of " + object.id() + " on the copy";
    }
}
