package dev.powercut.worker.torture;

import dev.powercut.oracle.torture.Stage;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A worker's progress for its runner: each stage the first time, and after that only often enough to show life. */
final class Heartbeat implements StageListener {
    private static final long INTERVAL_NANOS = 250_000_000;

    private final Consumer<Object> runner;
    private final @Nullable StageFile stageFile;
    private final Set<Stage> announced = EnumSet.noneOf(Stage.class);
    private volatile long last;
    private volatile @Nullable Stage latest;

    Heartbeat(Consumer<Object> runner, @Nullable StageFile stageFile) {
        this.runner = runner;
        this.stageFile = stageFile;
    }

    @Override
    public void at(Stage stage) {
        long now = System.nanoTime();
        if (stage != latest || now - last > INTERVAL_NANOS) {
            report(stage, now);
        }
    }

    private synchronized void report(Stage stage, long now) {
        latest = stage;
        if (stageFile != null) {
            stageFile.set(stage);
        }
        if (announced.add(stage) || now - last > INTERVAL_NANOS) {
            last = now;
            runner.accept(stage);
        }
    }

    @Override
    public void soFar(Record result) {
        runner.accept(result);
    }
}
