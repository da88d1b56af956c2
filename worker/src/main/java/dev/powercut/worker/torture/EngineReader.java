package dev.powercut.worker.torture;

import dev.powercut.engine.api.DamageException;
import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Scrubbable;
import dev.powercut.oracle.SideBySide;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.History;
import dev.powercut.oracle.kv.ReadBack;
import dev.powercut.oracle.torture.Stage;
import dev.powercut.worker.load.EngineFactory;
import dev.powercut.worker.load.Trait;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;

/** The calls that a verify makes of an engine: the open, a read of every key, the scrub. Each is made once. */
final class EngineReader {
    private final boolean parallel;
    private final StageListener listener;
    private final FutureTask<KeyValueEngine> open;
    private final FutureTask<List<DamageException>> scrub;
    private final AtomicInteger nextKey = new AtomicInteger();

    EngineReader(Target target, StageListener listener) {
        EngineFactory factory = target.reader();
        this.parallel = target.engine().has(Trait.READS_IN_PARALLEL);
        this.listener = listener;
        this.open = new FutureTask<>(() -> factory.open(target.engineDir()));
        this.scrub = new FutureTask<>(() -> resultOf(open) instanceof Scrubbable engine ? engine.scrub() : List.of());
    }

    /** Where the engine allows it, another thread opens and scrubs from now on. */
    void startAhead() {
        if (parallel) {
            listener.at(Stage.RECOVERY);
            new Thread(scrub, "scrub").start();
        }
    }

    /** Throws what the engine threw, as does {@link #scrub}. */
    KeyValueEngine open() throws Exception {
        listener.at(Stage.RECOVERY);
        return resultOf(open);
    }

    List<DamageException> scrub() throws Exception {
        listener.at(Stage.SCRUB);
        return resultOf(scrub);
    }

    void readKeys(History history, ReadBack readBack) throws IOException {
        SideBySide.run("reads", parallel ? 2 : 1, thread -> {
            for (int key = nextKey.getAndIncrement(); key < history.catalog().size(); key = nextKey.getAndIncrement()) {
                listener.at(Stage.READ);
                readBack.read(key);
                // An engine that is not known to us may end the process in the next read.
                Finding wrong = parallel ? null : readBack.judge(history, key);
                if (wrong != null && wrong.verdict() != Verdict.DAMAGED) {
                    listener.soFar(wrong);
                }
            }
        });
    }

    /** Runs the task, unless another thread has begun it. */
    private static <T> T resultOf(FutureTask<T> task) throws Exception {
        try {
            task.run();
            return task.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }
}
