package dev.powercut.runner.campaign;

import dev.powercut.engine.RunClock;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.kv.Driver;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.ledger.Ledger;
import dev.powercut.oracle.kv.ledger.LedgerReplay;
import dev.powercut.oracle.torture.FillResult;
import dev.powercut.oracle.torture.Stage;
import dev.powercut.oracle.torture.Verification;
import dev.powercut.reports.Texts;
import dev.powercut.reports.torture.TortureText;
import dev.powercut.runner.engines.EngineWorkers;
import dev.powercut.runner.process.CallEnd;
import dev.powercut.runner.process.Worker;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.runner.process.Workspace;
import dev.powercut.worker.life.NoCrashTrial;
import dev.powercut.worker.load.EngineSpec;
import dev.powercut.worker.load.Trait;
import dev.powercut.worker.torture.FillJob;
import dev.powercut.worker.torture.FillPlan;
import dev.powercut.worker.torture.FlipSites;
import dev.powercut.worker.torture.StageFile;
import dev.powercut.worker.torture.Target;
import dev.powercut.worker.torture.VerifyJob;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One fresh process for a fill or a verify. Closing it kills it, and deletes its temporary files. */
final class TortureWorker implements Closeable {
    private final Path temporary;
    private final Path stageFile;
    private final Duration timeout;
    private final Worker worker;
    private final long pid;
    private final Map<Stage, Long> firstSeen = new EnumMap<>(Stage.class);
    private final List<Driver.Stop> refusals = new ArrayList<>();
    private Stage stage = Stage.PREPARING;
    private Verification soFar = Verification.NOTHING;

    /** Starts the process, and does not wait for it. */
    TortureWorker(WorkerJvm jvm, Duration timeout, Path scratch) throws IOException {
        this.temporary = Files.createTempDirectory(scratch, "worker-");
        this.stageFile = temporary.resolve("stage");
        this.timeout = timeout;
        this.worker = new Worker(EngineWorkers.confine(jvm, temporary));
        this.pid = worker.start();
    }

    static WorkerJvm jvmFor(EngineSpec engine, Path scratch) {
        WorkerJvm jvm = WorkerJvm.standard().shortLived().withClassArchive("torture", worker -> {
            try (Workspace training = Workspace.in(scratch, "training-")) {
                Target target = Target.of(training.resolve("store"), EngineSpec.FORGE);
                // Enough for a seal and a GC, so that their classes are in the archive.
                worker.call(new FillJob(target, FillPlan.plain(1, 800), training.resolve("stage")), Worker.PATIENCE);
                worker.call(new VerifyJob(target, LedgerReplay.NO_CUT), Worker.PATIENCE);
            }
        });
        // Values die young, and all else lives on. A small nursery stays in the cache, and spares the page faults of a
        // large one.
        return engine.has(Trait.SMALL_HEAP) ? jvm.withOptions("-Xmn12m", "-XX:MaxTenuringThreshold=0") : jvm;
    }

    /** A whole fill. As after each call here, the process is gone afterwards. */
    FillResult fill(Target target, FillPlan plan) throws IOException {
        return fill(target, plan, Stage.FINISHED, () -> {});
    }

    /** Runs {@code action} when the fill first reaches {@code trigger}. A kill that it asks for is no failure. */
    FillResult fill(Target target, FillPlan plan, Stage trigger, Runnable action) throws IOException {

        CallEnd<FillResult> end = worker.call(new FillJob(target, plan, stageFile), Worker.PATIENCE, news -> {
            if (news instanceof Driver.Stop refusal) {
                refusals.add(refusal);
            } else if (isNew((Stage) news) && news == trigger) {
                action.run();
            }
        });
        worker.close();
        stage = fillStage();
        if (end instanceof CallEnd.Done<FillResult> done) {
            return done.reply();
        } else if (!(end instanceof CallEnd.Killed)) {
            return FillResult.of(new FillResult.Failure(stage, describe(end), null));
        } else if (stage == Stage.CLOSE || stage == Stage.FINISHED) {
            // A kill ends an engine's other processes first, so its close may have returned all the same.
            Ledger.noteKill(target.ledger());
        }
        return FillResult.NOTHING;
    }

    /** The unusual inputs on which the fill's engine threw. */
    List<Driver.Stop> refusals() {
        return refusals;
    }

    /** The directory must be new, and hold the starting state. */
    @Nullable
    Finding tryWithNoCrash(Target target, List<Operation> operations) {
        try (worker) {
            return EngineWorkers.run(
                    new NoCrashTrial(target.engine(), target.engineDir(), operations), worker, timeout);
        }
    }

    /** From a fill's action. */
    void killAfter(Duration delay) {
        worker.killAfter(delay);
    }

    /** Where the fill is, or was when it was killed. */
    Stage fillStage() throws IOException {
        return firstSeen.isEmpty() ? Stage.PREPARING : StageFile.read(stageFile);
    }

    boolean isFilling() throws IOException {
        return !StageFile.hasEnded(stageFile) && ProcessHandle.of(pid).isPresent();
    }

    /** How long the fill's open took; null if it did not return. */
    @Nullable
    Duration openTime() {
        Long began = firstSeen.get(Stage.RECOVERY);
        Long returned = firstSeen.get(Stage.SETTLING);
        return began == null || returned == null ? null : Duration.ofNanos(returned - began);
    }

    Verification verify(Target target, long cutAt) {
        List<Finding> early = new ArrayList<>();
        CallEnd<Verification> end = worker.call(new VerifyJob(target, cutAt), Worker.PATIENCE, news -> {
            if (news instanceof Finding finding) {
                early.add(finding);
            } else if (news instanceof Verification verification) {
                soFar = verification;
                early.clear(); // It holds them all.
            } else {
                isNew((Stage) news);
            }
        });
        worker.close();
        if (end instanceof CallEnd.Done<Verification> done) {
            return done.reply();
        }
        early.add(Finding.failed("the engine answers", describe(end)));
        return soFar.plus(early);
    }

    FlipSites findSites(Target target) {
        try (worker) {
            return worker.call(new FlipSites.Search(target), timeout.plus(Worker.PATIENCE))
                    .orCannotRun("find the bytes to flip");
        }
    }

    /** The user's timeout is for the engine, and so starts with the first stage. */
    private boolean isNew(Stage reached) {
        stage = reached;
        worker.changeTimeout(timeout);
        return firstSeen.putIfAbsent(reached, RunClock.nanoTime()) == null;
    }

    /** Says how the process ended unasked, and throws if the engine cannot be the cause. */
    private String describe(CallEnd<?> end) {
        if (stage == Stage.PREPARING) {
            throw new CannotRunException("a worker failed before it opened the engine: " + end.describe());
        } else if (end instanceof CallEnd.Died<?> died) {
            return "the process ended with status " + died.exitStatus() + ", in stage " + stage.label()
                    + (died.lastOutput().isEmpty() ? "" : ": " + Texts.plain(died.lastOutput()));
        }
        return TortureText.hang(timeout, stage);
    }

    @Override
    public void close() throws IOException {
        worker.close();
        FileTrees.delete(temporary);
    }
}
