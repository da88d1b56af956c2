package dev.powercut.worker.torture;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.PhaseReporting;
import dev.powercut.engine.log.DurableFiles;
import dev.powercut.engine.log.TornTail;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Promise;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Event;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.History;
import dev.powercut.oracle.kv.Judge;
import dev.powercut.oracle.kv.PlainWorkload;
import dev.powercut.oracle.kv.ReadBack;
import dev.powercut.oracle.kv.Refusal;
import dev.powercut.oracle.kv.Snapshot;
import dev.powercut.oracle.kv.ledger.Ledger;
import dev.powercut.oracle.torture.FillResult;
import dev.powercut.oracle.torture.Stage;
import dev.powercut.reports.Texts;
import dev.powercut.worker.load.EngineFactory;
import dev.powercut.worker.load.RunKind;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens or creates an engine, settles what the last crash left in doubt, runs a workload, and closes it. */
public final class Fill implements Consumer<PhaseReporting.Phase> {
    private final Target target;
    private final FillPlan plan;
    private final StageListener progress;
    private final List<String> notes = new ArrayList<>();
    private final List<Refusal> refusals = new ArrayList<>();
    private @Nullable KeyValueEngine unclosed;
    private int settled;

    public Fill(Target target, FillPlan plan, StageListener progress) {
        this.target = target;
        this.plan = plan;
        this.progress = progress;
    }

    /** An engine that has failed is left open. */
    public FillResult run() {
        EngineFactory factory = EngineFactory.of(target.engine().withSmallFiles(RunKind.FILL));
        factory.initialize();
        if (Files.exists(target.dir())) {
            target.requireDirectory();
        }
        try {
            DurableFiles.createDirectories(target.dir());
            try (Ledger ledger = Ledger.forFill(target.ledger())) {
                start(ledger);
                FillResult.Failure failure = openAndWrite(factory, ledger);
                return new FillResult(settled, notes, refusals, failure);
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
        KeyValueEngine engine;
        try {
            engine = factory.open(target.engineDir());
            unclosed = engine;
            if (engine instanceof PhaseReporting reporting) {
                reporting.reportPhasesTo(this);
            }
            notes.addAll(target.remarksOf(engine));
        } catch (CannotRunException e) {
            throw e;
        } catch (Exception | Error e) {
            return failed(Stage.RECOVERY, "to open " + target.engineDir(), Texts.explain(e));
        }
        Contract contract = plan.contractOf(engine);
        record(new Event.Promised(contract), ledger);
        FillResult.Failure failure = settle(engine, ledger);
        if (failure != null) {
            return failure;
        }
        LedgerDriver driver = new LedgerDriver(engine, ledger, progress, plan.calls() == FillPlan.Calls.ALL);
        failure = driver.run(plan.workload(contract), plan.operations());
        refusals.addAll(driver.refusals());
        if (failure == null && !driver.isStuck()) {
            // A kill ends an engine's other processes first, and its close may return all the same.
            if ((contract.unsynced() || contract.promise() != Promise.DURABLE)
                    && ProcessHandle.current().children().findAny().isPresent()) {
                ledger.add(new Event.Killed());
                ledger.flush();
            }
            failure = close();
            if (failure == null) {
                ledger.finish();
                progress.at(Stage.FINISHED);
            }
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
        Snapshot snapshot = Refusal.excuseReads(history, readBack.snapshot());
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

    private static void record(Event event, Ledger ledger) {
        ledger.replay().history().add(event);
        ledger.add(event);
    }

    /** Closes the engine, if that is open. */
    public FillResult.@Nullable Failure close() {
        KeyValueEngine engine = unclosed;
        unclosed = null;
        progress.at(Stage.CLOSE);
        try {
            if (engine != null) {
                engine.close();
            }
            return null;
        } catch (Exception | Error e) {
            return failed(Stage.CLOSE, "to close", Texts.explain(e));
        }
    }

    static FillResult.Failure failed(Stage stage, String doing, String thrown) {
        return new FillResult.Failure(stage, "the engine failed " + doing + ": " + thrown, null);
    }

    @Override
    public void accept(PhaseReporting.Phase phase) {
        progress.at(Stage.of(phase));
    }
}
