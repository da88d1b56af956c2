package dev.powercut.oracle.chaos;

import dev.powercut.engine.api.BlockStore;
import dev.powercut.engine.api.Reply;
import dev.powercut.engine.api.StoreError;
import dev.powercut.oracle.chaos.evidence.Check;
import dev.powercut.oracle.chaos.evidence.CheckFailure;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A call of the tester's own that leaves the model as it is, such as open. */
final class TesterCall<T> extends StoreOperation<T> {
    private final String name;
    private final Check check;
    private final BiConsumer<BlockStore, Reply<T>> method;
    private @Nullable StoreError expectedError;

    TesterCall(StoreDriver driver, String name, Check check, BiConsumer<BlockStore, Reply<T>> method) {
        this(driver, name, check, method, true);
    }

    /** The reply to one that is no {@code probe} makes the call that waits for a reply. */
    TesterCall(StoreDriver driver, String name, Check check, BiConsumer<BlockStore, Reply<T>> method, boolean probe) {
        super(driver, List.of(), probe);
        this.name = name;
        this.check = check;
        this.method = method;
    }

    void await() {
        driver.run(this);
    }

    void awaitRefusal(StoreError expected) {
        expectedError = expected;
        driver.run(this);
    }

    @Override
    void send(BlockStore store) {
        method.accept(store, this);
    }

    @Override
    void onOk(T value) {
        if (expectedError != null) {
            throw new CheckFailure(check, name + " succeeded, expected " + expectedError);
        }
    }

    @Override
    void onError(StoreError code, String text) {
        if (code != expectedError) {
            super.onError(code, text);
        }
    }

    @Override
    Check failureCheck() {
        return check;
    }

    @Override
    long fingerprint() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
