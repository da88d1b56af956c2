package dev.powercut.worker.life;

import dev.powercut.oracle.kv.Catalog;
import dev.powercut.oracle.kv.Driver;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.History;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.worker.load.EngineFactory;
import dev.powercut.worker.load.EngineSpec;
import dev.powercut.worker.protocol.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The experiment of every control: one life in a new directory, and the next open. It answers as
 * {@link EngineLife#writeAndReopen}. Its progress is that the engine has loaded, and then each operation.
 */
public record NoCrashTrial(EngineSpec engine, Path directory, List<Operation> operations)
        implements Job<Boolean, Optional<Finding>> {
    @Override
    public Optional<Finding> run(Consumer<Boolean> progress) throws IOException {
        EngineFactory factory = EngineFactory.shared(engine);
        progress.accept(true);
        EngineLife life = new EngineLife(factory, directory);
        Catalog catalog = new Catalog(operations, false);
        if (life.openFailure() != null) {
            return life.readBack(catalog).anomalies().stream().findFirst();
        }
        return Optional.ofNullable(life.writeAndReopen(operations, new History(catalog), new Driver.Listener() {
            @Override
            public void began(Operation operation) {
                progress.accept(true);
            }
        }));
    }
}
