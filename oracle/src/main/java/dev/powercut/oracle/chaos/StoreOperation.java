package dev.powercut.oracle.chaos;

import dev.powercut.engine.api.BlockStore;
import dev.powercut.engine.api.Reply;
import dev.powercut.engine.api.StoreError;
import dev.powercut.oracle.chaos.evidence.Check;
import dev.powercut.oracle.chaos.evidence.CheckFailure;
import dev.powercut.oracle.chaos.evidence.TimelineEvent.EventType;
import dev.powercut.oracle.chaos.model.ObjectModel;
import dev.powercut.oracle.chaos.result.Count;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One call of the store. Its answer is only noted while the store is on the stack, and judged afterwards, so that a store
 * cannot catch a failed check.
 */
abstract class StoreOperation<T> implements Reply<T> {
    /** An answer, as the timeline shows it. */
    private record Answer(StoreOperation<?> operation, Object outcome) {
        @Override
        public String toString() {
            return operation + ": " + outcome;
        }
    }

    final StoreDriver driver;
    final Simulation simulation;
    final List<ObjectModel> objects;

    /** Made by the tester for a check of its own, not by the workload. */
    final boolean probe;

    private @Nullable T result;
    private @Nullable StoreError error;
    private String detail = "";
    private int answers;

    StoreOperation(StoreDriver driver, List<ObjectModel> objects, boolean probe) {
        this.driver = driver;
        this.simulation = driver.simulation;
        this.objects = objects;
        this.probe = probe;
    }

    abstract void send(BlockStore store);

    abstract void onOk(T value);

    /** Stands for this call in the digest. */
    abstract long fingerprint();

    /** Tells the model that the call is about to be sent. */
    void onSubmit() {}

    /** Inside the reply, which is when its arrays are the caller's again. It must not throw. */
    void takeBack(@Nullable T value, @Nullable StoreError code) {}

    /** Gives back what it has borrowed: it is answered, or its store is gone. */
    void release() {}

    /** A change that failed may or may not have happened, which only a recovery can settle. */
    void onError(StoreError code, String text) {
        if (simulation.faulted()) {
            throw new StoreGone();
        }
        throw new CheckFailure(failureCheck(), this + " failed with " + code + ": " + text);
    }

    Check failureCheck() {
        return Check.UNEXPECTED_ERROR;
    }

    @Override
    public final void ok(T value) {
        result = value;
        noteAnswer();
    }

    @Override
    public final void failed(StoreError code, String text) {
        error = code;
        detail = text;
        noteAnswer();
    }

    final void setObjectsBusy(boolean busy) {
        for (int i = objects.size() - 1; i >= 0; i--) {
            objects.get(i).setBusy(busy);
        }
    }

    final boolean isAnswered() {
        return answers > 0;
    }

    final void judge() {
        if (answers > 1 || (result == null && error == null)) {
            throw new CheckFailure(
                    Check.UNEXPECTED_ERROR, this + " was answered " + (answers > 1 ? "twice" : "with null"));
        }
        EventType kind = probe ? EventType.PROBE : EventType.ANSWER;
        if (error != null) {
            simulation.timeline.add(
                    kind, new Answer(this, error), fingerprint() + error.name().hashCode());
            onError(error, detail);
        } else if (result != null) {
            simulation.timeline.add(kind, new Answer(this, "ok"), fingerprint());
            onOk(result);
        }
    }

    final void count(Count count) {
        if (!probe) {
            simulation.count(count);
        }
    }

    private void noteAnswer() {
        if (answers++ == 0) {
            takeBack(result, error);
        }
        driver.answered(this);
    }
}
