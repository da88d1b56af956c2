package dev.powercut.runner.engines;

import dev.powercut.oracle.kv.Finding;
import dev.powercut.runner.process.CallEnd;
import dev.powercut.runner.process.Protection;
import dev.powercut.runner.process.Worker;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.worker.life.NoCrashTrial;
import dev.powercut.worker.load.EngineSpec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What holds for every worker that runs a key-value engine. */
public final class EngineWorkers {
    private EngineWorkers() {}

    /** An engine that hangs or ends its process has failed the trial. */
    public static @Nullable Finding run(NoCrashTrial trial, Worker worker, Duration timeout) {
        CallEnd<Optional<Finding>> end = worker.call(trial, Worker.PATIENCE, alive -> worker.changeTimeout(timeout));
        return end instanceof CallEnd.Done<Optional<Finding>> done
                ? done.reply().orElse(null)
                : Finding.failed("the engine answers", end.describe());
    }

    /** A killed engine leaves its temporary files behind, and a crashed JVM its report: they go to {@code temporary}. */
    public static WorkerJvm confine(WorkerJvm jvm, Path temporary) {
        return jvm.withOptions(
                "-Djava.io.tmpdir=" + temporary,
                "-XX:ErrorFile=" + temporary.resolve("crash.log"),
                "-XX:-CreateCoredumpOnCrash");
    }

    /** An engine's commands run only under the supervisor.  Any other engine needs none, and so runs on any system. */
    public static WorkerJvm superviseCommands(WorkerJvm jvm, EngineSpec engine, Protection protection) {
        return engine.hasCommands() ? jvm.onItsOwn(() -> protection.machine(protection.rules())) : jvm;
    }
}
