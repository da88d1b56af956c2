package dev.powercut.worker.torture;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.PhaseReporting;
import dev.powercut.engine.log.DurableFiles;
import dev.powercut.engine.log.TornTail;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.kv.Catalog;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Driver;
import dev.powercut.oracle.kv.Event;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.History;
import dev.powercut.oracle.kv.Judge;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.PlainWorkload;
import dev.powercut.oracle.kv.ReadBack;
import dev.powercut.oracle.kv.Snapshot;
import dev.powercut.oracle.kv.ledger.Ledger;
import dev.powercut.oracle.torture.FillResult;
import dev.powercut.oracle.torture.Stage;
import dev.powercut.reports.Texts;
import dev.powercut.worker.life.EngineLife;
import dev.powercut.worker.load.EngineFactory;
import dev.powercut.worker.load.FileSizing;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens or creates an engine, settles what the last crash left in doubt, runs a workload, and closes it. */
public final class Fill {
    private static final int OPERATIONS_AT_ONCE = 1000;

    private final Target target;
    private final FillPlan plan;
    private final StageListener progress;
    private final List<String> notes = new ArrayList<>();

    private @Nullable EngineLife life;
    private int settled;

    public Fill(Target target, FillPlan plan, StageListener progress) {
        this.target = target;
        this.plan = plan;
        this.progress = progress;
    }

    /** An engine that has failed is left open. */
    public FillResult run() {
        EngineFactory factory = EngineFactory.of(target.engine().withSmallFiles(FileSizing.FILL));
        factory.initialize();
        if (Files.exists(target.dir())) {
            target.requireDirectory();
        }
        try {
            DurableFiles.createDirectories(target.dir());
            try (Ledger ledger = Ledger.forFill(target.ledger())) {
                start(ledger);
                FillResult.Failure failure = openAndWrite(factory, ledger);
                return new FillResult(settled, notes, List.of(), failure);
            }
        } catch (IOException e) {
            throw new CannotRunException(
                    "cannot fill " + target.dir() + " or write its ledger: " + Texts.explain(e), e);
        }
    }

    private void start(Ledger ledger) throws IOException {
        String identity = target.engine().identity();
        ledger.replay().requireEngine(identity);
        TornTail tail = ledger.replay().tornTail();
        if (tail != null) {
            notes.add(target.ledger() + ": " + tail.describe() + "; cut off");
        }
        if (ledger.replay().history().catalog().numberOf(PlainWorkload.keyPrefix(plan.seed()) + 0) >= 0) {
            notes.add(
                    "seed " + plan.seed() + " has been here before, so the loss of a value that it writes again cannot"
                            + " show: give each fill a --seed of its own");
        }
        ledger.start(identity, target.needsCopy() ? target.dir().toRealPath() : null, plan.knowsEveryKey());
        DurableFiles.createDirectories(target.engineDir());
    }

    private FillResult.@Nullable Failure openAndWrite(EngineFactory factory, Ledger ledger) throws IOException {
        progress.at(Stage.RECOVERY);
        life = new EngineLife(factory, target.engineDir());
        Throwable unopened = life.openFailure();
        if (unopened != null) {
            return failed(Stage.RECOVERY, "to open " + target.engineDir(), Texts.explain(unopened));
        }
        KeyValueEngine engine = life.engine();
        if (engine instanceof PhaseReporting reporting) {
            reporting.reportPhasesTo(phase -> progress.at(Stage.of(phase)));
        }
        notes.addAll(target.remarksOf(engine));
        Contract contract = plan.contractOf(engine);
        record(new Event.Promised(contract), ledger);
        FillResult.Failure failure = settle(engine, ledger);
        if (failure == null) {
            failure = write(engine, plan.workload(contract), ledger);
        }
        if (failure == null) {
            failure = close();
        }
        if (failure == null) {
            ledger.finish();
            progress.at(Stage.FINISHED);
        }
        return failure;
    }

    private FillResult.@Nullable Failure settle(KeyValueEngine engine, Ledger ledger) throws IOException {
        progress.at(Stage.SETTLING);
        History history = ledger.replay().history();
        int[] inDoubt = history.keysInDoubt();
        if (inDoubt.length == 0) {
            return null;
        }
        ReadBack readBack = new ReadBack(engine, history.catalog());
        for (int key : inDoubt) {
            progress.at(Stage.SETTLING);
            readBack.read(key);
        }
        Snapshot snapshot = readBack.snapshot();
        List<Finding> findings = Judge.now(history, snapshot);
        if (findings.isEmpty()) {
            record(history.recoveryOf(snapshot), ledger);
            ledger.flush();
            settled = inDoubt.length;
            return null;
        }
        Finding first = findings.get(0);
        if (first.verdict() == Verdict.DAMAGED) {
            return failed(Stage.SETTLING, "to read " + first.key(), first.actual());
        } else if (plan.calls() != FillPlan.Calls.PLAIN) {
            return new FillResult.Failure(Stage.SETTLING, "the engine gave a wrong answer after its open", first);
        }
        notes.add(first.key() + " was in doubt, and gave neither legal answer: run verify");
        return null;
    }

    private FillResult.@Nullable Failure write(KeyValueEngine engine, Supplier<Operation> workload, Ledger ledger)
            throws IOException {
        LedgerKeeper keeper = new LedgerKeeper(ledger);
        Driver.Stop stop = null;
        for (int left = plan.operations(); left > 0 && stop == null; left -= OPERATIONS_AT_ONCE) {
            List<Operation> operations = Stream.generate(workload)
                    .limit(Math.min(left, OPERATIONS_AT_ONCE))
                    .toList();
            // Plain operations have no reads to judge, so a long fill need not keep its history in memory.
            History history = plan.isShaped() ? ledger.replay().history() : new History(new Catalog(false));
            stop = new Driver(engine, history, keeper).run(operations, 0).stop();
        }
        ledger.flush();
        if (stop == null) {
            return null;
        }
        String call = stop.operation().describe();
        return stop.threw()
                ? failed(
                        Stage.OPERATION,
                        "in " + call + ", after " + keeper.acknowledged + " acknowledged operations",
                        stop.finding().actual())
                : new FillResult.Failure(Stage.OPERATION, "the engine gave a wrong answer to " + call, stop.finding());
    }

    private static void record(Event event, Ledger ledger) {
        ledger.replay().history().add(event);
        ledger.add(event);
    }

    /** Closes the engine, if that is open. */
    public FillResult.@Nullable Failure close() {
        progress.at(Stage.CLOSE);
        Finding unclosed = life == null ? null : life.close();
        return unclosed == null ? null : new FillResult.Failure(Stage.CLOSE, unclosed.actual(), null);
    }

    private static FillResult.Failure failed(Stage stage, String doing, String thrown) {
        return new FillResult.Failure(stage, "the engine failed " + doing + ": " + thrown, null);
    }

    private final class LedgerKeeper implements Driver.Listener {
        private final Ledger ledger;
        private final AtomicLong acknowledged = new AtomicLong();

        LedgerKeeper(Ledger ledger) {
            this.ledger = ledger;
        }

        @Override
        public void began(Operation operation) throws IOException {
            ledger.add(new Event.Began(operation));
            ledger.flush();
            progress.at(operation.kind() == Operation.Verb.COMPACT ? Stage.COMPACTION : Stage.OPERATION);
        }

        @Override
        public void ended(Operation operation, boolean returned) {
            if (returned && operation.writes()) {
                acknowledged.incrementAndGet();
                progress.at(Stage.LEDGER);
            }
            ledger.add(returned ? new Event.Returned(operation.writer()) : new Event.Failed(operation.writer()));
        }

        /** Only a campaign has a control to check it with. */
        @Override
        public boolean refused(Driver.Stop thrown) {
            if (plan.isShaped()) {
                progress.soFar(thrown);
            }
            return plan.isShaped();
        }
    }
}
