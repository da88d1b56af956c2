package dev.powercut.worker.powercut;

import dev.powercut.oracle.kv.Catalog;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Driver;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.History;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Snapshot;
import dev.powercut.oracle.kv.recorded.Script;
import dev.powercut.worker.life.EngineLife;
import dev.powercut.worker.load.EngineFactory;
import dev.powercut.worker.load.EngineSpec;
import dev.powercut.worker.protocol.Job;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Opens an engine on crash states, one after the other. A script is sent only once: without one that it does not know,
 * the job does nothing, and answers false.
 */
public record OpenStates(
        EngineSpec engine, long scriptId, @Nullable Script script, List<State> states)
        implements Job<OpenStates.Step, Boolean> {
    private static final int MOST_SCRIPTS = 64;
    private static final Map<Long, Known> KNOWN = new HashMap<>();

    private record Known(Catalog catalog, Contract contract) {}

    /** A directory, and what is written there after the recovery, before a close and another open. */
    public record State(Path directory, List<Operation> followUp) {}

    /** How far the job is. Each is sent at once, so that an engine that dies later cannot take it along. */
    public sealed interface Step {}

    /** The engine's libraries have loaded. */
    public record Loaded() implements Step {}

    /** Unless it is the state's {@code last} step, a follow-up comes next. */
    public record Recovered(Snapshot snapshot, long engineNanos, boolean last, boolean outOfTime) implements Step {}

    /** A write of the follow-up has returned. */
    public record Acknowledged() implements Step {}

    /** The follow-up is over. */
    public record FollowedUp(@Nullable Finding wrong, boolean outOfTime) implements Step {}

    @Override
    public Boolean run(Consumer<Step> progress) throws IOException {
        if (script != null) {
            KNOWN.keySet().removeIf(id -> id <= scriptId - MOST_SCRIPTS);
            KNOWN.put(scriptId, new Known(script.catalog(), script.contract()));
        }
        Known known = KNOWN.get(scriptId);
        if (known == null) {
            return false;
        }
        EngineFactory factory = EngineFactory.shared(engine);
        progress.accept(new Loaded());
        for (State state : states) {
            EngineLife life = new EngineLife(factory, state.directory());
            Snapshot snapshot = life.readBack(known.catalog());
            boolean last = state.followUp().isEmpty() || !snapshot.anomalies().isEmpty();
            boolean outOfTime = life.ranOutOfTime();
            if (last) {
                // The answers are in, and this directory is not opened again.
                life.close();
            }
            progress.accept(new Recovered(snapshot, life.engineNanos(), last, outOfTime));
            if (!last) {
                History history = History.startingFrom(known.catalog(), snapshot, known.contract());
                Finding wrong = life.writeAndReopen(state.followUp(), history, new Driver.Listener() {
                    @Override
                    public void ended(Operation operation, boolean returned) {
                        if (history.acknowledged() == 1) {
                            progress.accept(new Acknowledged());
                        }
                    }
                });
                progress.accept(new FollowedUp(wrong, life.ranOutOfTime()));
            }
        }
        return true;
    }
}
