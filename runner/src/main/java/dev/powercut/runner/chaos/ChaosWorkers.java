package dev.powercut.runner.chaos;

import dev.powercut.oracle.chaos.world.ChaosFault;
import dev.powercut.oracle.chaos.world.ChaosOptions;
import dev.powercut.oracle.chaos.world.Worlds;
import dev.powercut.oracle.disk.SectorPool;
import dev.powercut.runner.process.Worker;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.worker.chaos.SeedJob;
import dev.powercut.worker.chaos.StoreChoice;
import dev.powercut.worker.load.ClassPath;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The JVM that chaos workers run in. */
final class ChaosWorkers {
    /** From about this many steps in one JVM, inlining pays for itself; from the second, the optimizing compiler. */
    private static final long INLINING_STEPS = 100_000;

    private static final long OPTIMIZING_STEPS = 2_000_000;

    /** Room for a plain seed. A heap that starts at its limit fills up with garbage before it is first collected. */
    private static final int FIRST_HEAP_MIB = 40;

    /** Half of one seed is spent in the interpreter and the compiler: so it compiles early, and inlines little. */
    private static final String[] FOR_ONE_SEED = {
        "-XX:C1MaxInlineSize=6",
        "-XX:Tier0InvokeNotifyFreqLog=5",
        "-XX:Tier3InvocationThreshold=100",
        "-XX:Tier3MinInvocationThreshold=50",
        "-XX:Tier3LoadFeedback=1000",
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:-LogEvents"
    };

    private static final List<Integer> TRAINING_SEEDS = List.of(2, 5, 6, 10, 14, 17, 18, 22);
    private static final int TRAINING_STEPS = 3000;

    private ChaosWorkers() {}

    static WorkerJvm jvm(int heapMib, double stepsPerWorker) {
        WorkerJvm jvm = WorkerJvm.standard()
                .withOptions(
                        "-Xmx" + heapMib + "m",
                        "-Xmn8m",
                        "-XX:PretenureSizeThreshold=" + SectorPool.CHUNK_BYTES,
                        "-XX:+ExitOnOutOfMemoryError")
                .withOptions("-Xms" + Math.min(heapMib, FIRST_HEAP_MIB) + "m")
                // Reflection is used a few hundred times: generating classes for it costs more than it saves.
                .withOptions("-Djdk.reflect.useNativeAccessorOnly=true", "-Dsun.reflect.inflationThreshold=100000")
                .withClassArchive("chaos", ChaosWorkers::train);
        if (stepsPerWorker >= OPTIMIZING_STEPS) {
            // Deeper inlining costs seconds of compiling, and gains next to nothing.
            return jvm.withOptions("-XX:MaxInlineLevel=2", "-XX:FreqInlineSize=40");
        }

        return stepsPerWorker >= INLINING_STEPS
                ? jvm.shortLived()
                : jvm.shortLived().withOptions(FOR_ONE_SEED);
    }

    private static void train(Worker worker) {
        ChaosOptions options =
                new ChaosOptions(TRAINING_STEPS, null, Worlds.SWARM, Map.of(), Set.of(ChaosFault.RECOVERY_CRASH));
        for (int seed : TRAINING_SEEDS) {
            worker.call(new SeedJob(new StoreChoice("", ClassPath.EMPTY), options, seed, false), Worker.PATIENCE);
        }
    }
}
