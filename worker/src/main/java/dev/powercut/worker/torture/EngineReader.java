package dev.powercut.worker.torture;

import dev.powercut.engine.api.DamageException;
import dev.powercut.engine.api.Scrubbable;
import dev.powercut.oracle.SideBySide;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.History;
import dev.powercut.oracle.kv.ReadBack;
import dev.powercut.oracle.torture.Stage;
import dev.powercut.worker.life.EngineLife;
import dev.powercut.worker.load.EngineFactory;
import dev.powercut.worker.load.Trait;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The calls that a verify makes of an engine: the open, a read of every key, the scrub. Each is made once. */
final class EngineReader {
    private final boolean parallel;
    private final StageListener listener;
    private final EngineFactory factory;
    private final Path directory;
    private final FutureTask<List<DamageException>> scrub;
    private final AtomicInteger nextKey = new AtomicInteger();
    private @Nullable EngineLife life;

    EngineReader(Target target, StageListener listener) {
        this.factory = target.reader();
        this.directory = target.engineDir();
        this.parallel = target.engine().has(Trait.READS_IN_PARALLEL);
        this.listener = listener;
        this.scrub = new FutureTask<>(() -> life().engine() instanceof Scrubbable engine ? engine.scrub() : List.of());
    }

    /** Where the engine allows it, another thread opens and scrubs from now on. */
    void startAhead() {
        if (parallel) {
            listener.at(Stage.RECOVERY);
            new Thread(scrub, "scrub").start();
        }
    }

    EngineLife open() {
        listener.at(Stage.RECOVERY);
        return life();
    }

    private synchronized EngineLife life() {
        life = life == null ? new EngineLife(factory, directory) : life;
        return life;
    }

    /** Throws what the engine threw. */
    List<DamageException> scrub() throws Exception {
        listener.at(Stage.SCRUB);
        try {
            scrub.run(); // It does nothing if the other thread has begun.
            return scrub.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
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
}
