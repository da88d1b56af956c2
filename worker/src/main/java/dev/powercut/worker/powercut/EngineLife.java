package dev.powercut.worker.powercut;

import static java.util.Objects.requireNonNull;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.kv.Catalog;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Driver;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.History;
import dev.powercut.oracle.kv.Judge;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.ReadBack;
import dev.powercut.oracle.kv.Refusal;
import dev.powercut.oracle.kv.Snapshot;
import dev.powercut.worker.load.EngineFactory;
import dev.powercut.worker.load.EngineSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One opening of an engine in a directory. Whatever the engine throws becomes a finding. */
final class EngineLife {
    private static final int LONGEST_MESSAGE = 400;
    private static final int LONGEST_OPEN_MESSAGE = 4000;

    private static final Map<EngineSpec, EngineFactory> FACTORIES = new HashMap<>();

    private final Path directory;
    private final Catalog catalog;
    private final Contract contract;
    private @Nullable KeyValueEngine engine;
    private Snapshot snapshot;
    private long engineNanos;

    /** Opens the engine, and asks about every key. */
    EngineLife(EngineFactory factory, Path directory, Catalog catalog, Contract contract, Runnable onceOpen) {
        this.directory = directory;
        this.catalog = catalog;
        this.contract = contract;
        long start = System.nanoTime();
        try {
            engine = factory.open(directory);
        } catch (CannotRunException e) {
            throw e;
        } catch (Exception | Error e) {
            snapshot = Snapshot.of(failed("the open failed", e, LONGEST_OPEN_MESSAGE));
            return;
        }
        engineNanos = System.nanoTime() - start;
        onceOpen.run();
        ReadBack readBack = new ReadBack(engine, catalog);
        // Whether a key that it refuses to read may be absent is up to the judge, like any other answer.
        snapshot = Refusal.excuseReads(new History(catalog), readBack.all());
        engineNanos += readBack.engineNanos();
        snapshot = new Snapshot(
                snapshot.answers(),
                snapshot.anomalies().stream().limit(1).map(this::tidied).toList());
    }

    /** One for each engine, since it may keep a program running from one directory to the next. */
    static EngineFactory factoryOf(EngineSpec engine) {
        return FACTORIES.computeIfAbsent(engine, EngineFactory::of);
    }

    Snapshot snapshot() {
        return snapshot;
    }

    long engineNanos() {
        return engineNanos;
    }

    /** What the engine must hold, for a driver to go on from. */
    History history() {
        return History.startingFrom(catalog, snapshot, contract);
    }

    /** As {@link Driver#run}. An operation that threw must be whole or absent at once, and not only after a recovery. */
    Driver.@Nullable Stop run(List<Operation> operations, History history, Driver.Listener listener, int afterFailure)
            throws IOException {
        Driver.Stop stop = new Driver(requireNonNull(engine), history, listener).run(operations, afterFailure);
        if (stop == null) {
            return null;
        }
        List<Finding> wrong =
                stop.threw() ? Judge.now(history, new ReadBack(engine, catalog).allThatItAnswers()) : List.of();
        return wrong.isEmpty()
                ? new Driver.Stop(stop.operation(), tidied(stop.finding()), stop.threw())
                : new Driver.Stop(stop.operation(), tidied(wrong.get(0)), false);
    }

    /** Null if the close returned, or the open never did. */
    @Nullable
    Finding close() {
        try {
            if (engine != null) {
                engine.close();
            }
            return null;
        } catch (Exception | Error e) {
            return failed("the close failed", e, LONGEST_MESSAGE);
        } finally {
            // An engine may leave this set, and the wait for the next job would end at once.
            Thread.interrupted();
        }
    }

    private Finding failed(String what, Throwable failure, int longest) {
        return tidied(Finding.failed("a recovery", what + ": " + Finding.describe(failure)), longest);
    }

    private Finding tidied(Finding finding) {
        return tidied(finding, LONGEST_MESSAGE);
    }

    /** Bounded, and without the directory's name, which differs from run to run. */
    private Finding tidied(Finding finding, int longest) {
        String place = finding.file() == null ? "" : finding.file() + " at offset " + finding.offset() + ": ";
        String text = place + finding.actual().replace(directory + "/", "").replace(directory.toString(), ".");
        return finding.withActual(text.length() > longest ? text.substring(0, longest) + "..." : text);
    }
}
