package dev.powercut.runner.campaign;

import dev.powercut.engine.log.DurableFiles;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.torture.FillResult;
import dev.powercut.oracle.torture.Stage;
import dev.powercut.reports.Texts;
import dev.powercut.runner.engines.EngineWorkers;
import dev.powercut.runner.process.Protection;
import dev.powercut.runner.process.RunningCommand;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.runner.process.Workspace;
import dev.powercut.worker.torture.FillPlan;
import dev.powercut.worker.torture.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A fill of an engine that has commands. It runs under the supervisor, so that {@code kill -9} of us kills them too. */
public record SupervisedFill(Target target, List<String> outside, Duration timeout) {
    private static final int KILLED = 128 + RunningCommand.SIGKILL;

    /** This process dies as by {@code kill -9} when it learns that the fill has reached {@code haltStage}. */
    public FillResult run(FillPlan plan, @Nullable Stage haltStage) throws IOException {
        DurableFiles.createDirectories(target.engineDir());
        try (Workspace scratch = Workspace.temporary()) {
            Path ledger = target.ledger().toFile().getCanonicalFile().toPath();
            Protection protection = new Protection(outside, List.of(target.dir().toRealPath(), ledger, scratch.root()));
            WorkerJvm jvm = EngineWorkers.superviseCommands(
                    TortureWorker.jvmFor(target.engine(), scratch.root()), target.engine(), protection);
            try (TortureWorker worker = new TortureWorker(jvm, timeout, scratch.root())) {
                FillResult result = haltStage == null
                        ? worker.fill(target, plan)
                        : worker.fill(
                                target,
                                plan,
                                haltStage,
                                () -> Runtime.getRuntime().halt(KILLED));
                if (result.failure() != null) {
                    throw protection.explain(
                            new CannotRunException(Texts.plain(result.failure().reason())));
                }
                return result;
            }
        }
    }
}
