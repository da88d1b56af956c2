package dev.powercut.worker.powercut;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.crash.Milestone;
import dev.powercut.oracle.kv.Catalog;
import dev.powercut.oracle.kv.Driver;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.History;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Snapshot;
import dev.powercut.oracle.kv.recorded.Script;
import dev.powercut.oracle.trace.MarkCall;
import dev.powercut.worker.life.EngineLife;
import dev.powercut.worker.load.EngineFactory;
import dev.powercut.worker.load.EngineSpec;
import dev.powercut.worker.protocol.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The jobs of one life of an engine under the recorder: an open, any number of runs of operations, and a close. */
public final class RecordedLife {
    /** A sign of life, so that a long run is not taken for a hang. */
    private static final long ALIVE_EVERY_NANOS = 200_000_000;

    private static @Nullable EngineLife life;
    private static @Nullable History history;

    private RecordedLife() {}

    /** Its progress is that the engine's libraries have loaded. */
    public record Open(EngineSpec engine, Path directory, Script script) implements Job<Boolean, Snapshot> {
        @Override
        public Snapshot run(Consumer<Boolean> progress) {
            EngineFactory factory = EngineFactory.shared(engine);
            Catalog catalog = script.catalog();
            progress.accept(true);
            MarkCall.write(Milestone.Moment.OPEN.mark(0));
            life = new EngineLife(factory, directory);
            if (life.openFailure() == null) {
                MarkCall.write(Milestone.Moment.OPENED.mark(0));
            }
            Snapshot snapshot = life.readBack(catalog);
            history = History.startingFrom(catalog, snapshot, script.contract());
            return snapshot;
        }
    }

    /** Once one has thrown, {@code afterFailure} more are tried. */
    public record Operate(List<Operation> operations, int afterFailure) implements Job<Boolean, Driver.Outcome> {
        @Override
        public Driver.Outcome run(Consumer<Boolean> progress) throws IOException {
            return requireNonNull(life).run(operations, requireNonNull(history), new Marker(progress), afterFailure);
        }
    }

    /** Answers with the close's failure, if any. */
    public record Close() implements Job<Boolean, Optional<Finding>> {
        @Override
        public Optional<Finding> run(Consumer<Boolean> progress) {
            MarkCall.write(Milestone.Moment.CLOSE.mark(0));
            Finding failure = requireNonNull(life).close();
            MarkCall.write(Milestone.Moment.CLOSED.mark(0));
            return Optional.ofNullable(failure);
        }
    }

    private static final class Marker implements Driver.Listener {
        private final Consumer<Boolean> alive;
        private volatile long lastAlive = System.nanoTime();

        Marker(Consumer<Boolean> alive) {
            this.alive = alive;
        }

        @Override
        public void began(Operation operation) {
            Milestone.Moment kind =
                    operation.kind() == Operation.Verb.COMPACT ? Milestone.Moment.COMPACT : Milestone.Moment.BEGIN;
            MarkCall.write(kind.mark(operation.index()));
        }

        @Override
        public void ended(Operation operation, boolean returned) {
            MarkCall.write((returned ? Milestone.Moment.ACKNOWLEDGE : Milestone.Moment.FAIL).mark(operation.index()));
            if (System.nanoTime() - lastAlive > ALIVE_EVERY_NANOS) {
                lastAlive = System.nanoTime();
                alive.accept(true);
            }
        }
    }
}
