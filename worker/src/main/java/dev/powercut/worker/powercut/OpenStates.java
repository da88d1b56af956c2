package dev.powercut.worker.powercut;

import dev.powercut.oracle.kv.Catalog;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Driver;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.History;
import dev.powercut.oracle.kv.Judge;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Snapshot;
import dev.powercut.oracle.kv.recorded.Script;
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

    private record Known(Catalog catalog, Contract contract, EngineFactory factory) {}

    /** A directory, and what is written there after the recovery, before a close and another open. */
    public record State(Path directory, List<Operation> followUp) {}

    /** How far the job is. Each is sent at once, so that an engine that dies later cannot take it along. */
    public sealed interface Step {}

    /** The engine's libraries have loaded. */
    public record Loaded() implements Step {}

    /** Unless it is the state's {@code last} step, a follow-up comes next. */
    public record Recovered(Snapshot snapshot, long engineNanos, boolean last) implements Step {}

    /** A write of the follow-up has returned. */
    public record Acknowledged() implements Step {}

    /** The follow-up is over. */
    public record FollowedUp(@Nullable Finding wrong) implements Step {}

    @Override
    public Boolean run(Consumer<Step> progress) throws IOException {
        if (script != null) {
            KNOWN.keySet().removeIf(id -> id <= scriptId - MOST_SCRIPTS);
            KNOWN.put(scriptId, new Known(script.catalog(), script.contract(), EngineLife.factoryOf(engine)));
        }
        Known known = KNOWN.get(scriptId);
        if (known == null) {
            return false;
        }
        known.factory().initialize();
        progress.accept(new Loaded());
        for (State state : states) {
            EngineLife life = open(known, state);
            boolean last =
                    state.followUp().isEmpty() || !life.snapshot().anomalies().isEmpty();
            if (last) {
                // The answers are in, and this directory is not opened again.
                life.close();
            }
            progress.accept(new Recovered(life.snapshot(), life.engineNanos(), last));
            if (!last) {
                progress.accept(new FollowedUp(followUp(known, state, life, progress)));
            }
        }
        return true;
    }

    private static EngineLife open(Known known, State state) {
        return new EngineLife(known.factory(), state.directory(), known.catalog(), known.contract(), () -> {});
    }

    /** With no crash in between, each key holds what recovery said, or what was written since. */
    private static @Nullable Finding followUp(Known known, State state, EngineLife life, Consumer<Step> progress)
            throws IOException {
        History history = life.history();
        for (Operation operation : state.followUp()) {
            Driver.Stop stop = life.run(List.of(operation), history, Driver.Listener.NONE, 0);
            if (stop != null) {
                life.close();
                Finding finding = stop.finding();
                return stop.threw()
                        ? finding.withActual(operation.describe() + " failed: " + finding.actual())
                        : finding;
            } else if (history.acknowledged() == 1) {
                progress.accept(new Acknowledged());
            }
        }
        Finding unclosed = life.close();
        if (unclosed != null) {
            return unclosed;
        }
        EngineLife again = open(known, state);
        again.close();
        return Judge.now(history, again.snapshot()).stream().findFirst().orElse(null);
    }
}
