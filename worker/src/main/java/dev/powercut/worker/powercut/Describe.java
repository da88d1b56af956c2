package dev.powercut.worker.powercut;

import static java.util.Objects.requireNonNull;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Scannable;
import dev.powercut.engine.api.ScratchFiles;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Promise;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.worker.load.EngineFactory;
import dev.powercut.worker.load.EngineSpec;
import dev.powercut.worker.protocol.Job;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;

/** Opens and closes an engine in its starting state, to learn what it can do. */
public record Describe(EngineSpec engine, Path directory, Promise promise, int writers)
        implements Job<Boolean, Describe.Description> {
    /** A scan may show the keys of a starting state that the user gave. In a new directory it must show none. */
    public record Description(Contract contract, List<String> scratch, boolean startsEmpty) {}

    /** Its progress is that the engine's libraries have loaded. */
    @Override
    @SuppressWarnings("try") // An engine may throw anything from close.
    public Description run(Consumer<Boolean> progress) {
        EngineFactory factory = EngineFactory.shared(engine);
        progress.accept(true);
        boolean isNew = requireNonNull(directory.toFile().list()).length == 0;
        try (KeyValueEngine open = factory.open(directory)) {
            AtomicBoolean empty = new AtomicBoolean(true);
            if (!isNew && open instanceof Scannable scannable) {
                scannable.scan((key, value) -> empty.set(false));
            }
            List<String> scratch =
                    open instanceof ScratchFiles declared ? List.copyOf(declared.scratchGlobs()) : List.of();
            return new Description(Contract.of(open, promise, writers), scratch, empty.get());
        } catch (CannotRunException e) {
            throw e;
        } catch (Exception | Error e) {
            throw new CannotRunException(
                    "the engine fails without any crash, in a new directory: " + Finding.describe(e), e);
        }
    }
}
