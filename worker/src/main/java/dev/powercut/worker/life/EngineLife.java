package dev.powercut.worker.life;

import static java.util.Objects.requireNonNull;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.server.SlowServerException;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.kv.Catalog;
import dev.powercut.oracle.kv.Driver;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.History;
import dev.powercut.oracle.kv.Judge;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.ReadBack;
import dev.powercut.oracle.kv.Snapshot;
import dev.powercut.worker.load.EngineFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One life of an engine in a directory: an open, reads, operations and a close. It catches what the engine throws. */
public final class EngineLife {
    private static final int LONGEST_MESSAGE = 400;
    private static final int LONGEST_OPEN_MESSAGE = 4000;

    private final EngineFactory factory;
    private final Path directory;
    private @Nullable KeyValueEngine engine;
    private @Nullable Throwable openFailure;
    private long engineNanos;
    private @Nullable Throwable lastFailure;

    /** Opens the engine. */
    public EngineLife(EngineFactory factory, Path directory) {
        this.factory = factory;
        this.directory = directory;
        long start = System.nanoTime();
        try {
            engine = factory.open(directory);
        } catch (CannotRunException e) {
            throw e;
        } catch (Exception | Error e) {
            openFailure = e;
            lastFailure = e;
        }
        engineNanos = System.nanoTime() - start;
    }

    public @Nullable Throwable openFailure() {
        return openFailure;
    }

    /** Only between an open that returned and the close. */
    public KeyValueEngine engine() {
        return requireNonNull(engine);
    }

    /** The time that the engine has spent in its open and in {@link #readBack}. */
    public long engineNanos() {
        return engineNanos;
    }

    /** Whether an open or a close has failed only because its server's time ran out. */
    public boolean ranOutOfTime() {
        return lastFailure instanceof SlowServerException;
    }

    /** Asks about every key. An open that failed is the snapshot's anomaly. */
    public Snapshot readBack(Catalog catalog) {
        if (openFailure != null) {
            return Snapshot.of(failed("the open failed", openFailure, LONGEST_OPEN_MESSAGE));
        }
        ReadBack readBack = new ReadBack(engine(), catalog);
        Snapshot snapshot = readBack.all();
        engineNanos += readBack.engineNanos();
        return new Snapshot(
                snapshot.answers(),
                snapshot.anomalies().stream().limit(1).map(this::tidied).toList());
    }

    /** As {@link Driver#run}. After a throw, every key must be right at once, and not only after a recovery. */
    public Driver.Outcome run(List<Operation> operations, History history, Driver.Listener listener, int afterFailure)
            throws IOException {
        Driver.Outcome outcome = new Driver(engine(), history, listener).run(operations, afterFailure);
        Driver.Stop stop = outcome.stop();
        if (stop == null ? !outcome.refusals().isEmpty() : stop.threw()) {
            ReadBack readBack = new ReadBack(engine(), history.catalog());
            List<Finding> wrong = Judge.now(history, stop == null ? readBack.all() : readBack.allThatItAnswers());
            Operation last = stop == null ? operations.get(operations.size() - 1) : stop.operation();
            stop = wrong.isEmpty() ? stop : new Driver.Stop(last, wrong.get(0), false);
        }
        return new Driver.Outcome(
                stop == null ? null : tidied(stop),
                outcome.refusals().stream().map(this::tidied).toList());
    }

    /**
     * Makes the operations one by one, closes the engine, and opens it again. With no crash in between, each key must
     * then hold what the history says. Returns the first thing that was wrong or, failing that, the last refusal.
     */
    public @Nullable Finding writeAndReopen(List<Operation> operations, History history, Driver.Listener listener)
            throws IOException {
        Finding refusal = null;
        for (Operation operation : operations) {
            Driver.Outcome outcome = run(List.of(operation), history, listener, 0);
            Driver.Stop stop = outcome.stop();
            if (stop != null) {
                close();
                return stop.told();
            }
            refusal = outcome.refusals().isEmpty()
                    ? refusal
                    : outcome.refusals().get(0).told();
        }
        Finding unclosed = close();
        if (unclosed != null) {
            return unclosed;
        }
        EngineLife next = new EngineLife(factory, directory);
        List<Finding> wrong = Judge.now(history, next.readBack(history.catalog()));
        lastFailure = next.openFailure;
        next.close();
        return wrong.isEmpty() ? refusal : wrong.get(0);
    }

    /** Null if the close returned, or the engine was not open. */
    public @Nullable Finding close() {
        try {
            if (engine != null) {
                engine.close();
            }
            return null;
        } catch (Exception | Error e) {
            lastFailure = e;
            return failed("the close failed", e, LONGEST_MESSAGE);
        } finally {
            engine = null;
            // An engine may leave this set, and the wait for the next job would end at once.
            Thread.interrupted();
        }
    }

    private Finding failed(String what, Throwable failure, int longest) {
        return tidied(Finding.failed("a recovery", what + ": " + Finding.describe(failure)), longest);
    }

    private Driver.Stop tidied(Driver.Stop stop) {
        return new Driver.Stop(stop.operation(), tidied(stop.finding()), stop.threw());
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
