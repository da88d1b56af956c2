package dev.powercut.runner.campaign;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.ledger.Ledger;
import dev.powercut.oracle.kv.ledger.LedgerReplay;
import dev.powercut.oracle.torture.Verification;
import dev.powercut.reports.Texts;
import dev.powercut.runner.engines.StartingState;
import dev.powercut.runner.process.Machine;
import dev.powercut.runner.process.ReadOnlyCopy;
import dev.powercut.runner.process.Workspace;
import dev.powercut.worker.load.EngineSpec;
import dev.powercut.worker.torture.Target;
import dev.powercut.worker.torture.Verify;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Verifies a user's directory, and changes no byte of it whatever the engine does. */
public record SafeVerify(Target target, long cutAt, StartingState start, Duration timeout) {
    public Verification run() throws IOException {
        if (!Files.exists(target.ledger()) || !Files.isDirectory(target.dir())) {
            return withoutEngine();
        } else if (target.needsCopy()) {
            return guarded();
        } else if (target.engine().isAllOurs() && !target.isLarge()) {
            return new Verify(target, cutAt, stage -> {}).run();
        }
        // A worker's JVM is set up for short jobs, and is told the limit of our own heap.
        try (Workspace scratch = Workspace.temporary();
                TortureWorker worker = new TortureWorker(
                        TortureWorker.jvmFor(target.engine(), scratch.root())
                                .withOptions("-Xmx" + Runtime.getRuntime().maxMemory()),
                        timeout,
                        scratch.root())) {
            return worker.verify(target, cutAt);
        }
    }

    /** For a directory that has promised nothing. */
    private Verification withoutEngine() {
        return new Verify(target, cutAt, stage -> {
                    throw fillBegan();
                })
                .run();
    }

    private Verification guarded() throws IOException {
        List<Object> before = ledgerStamp();
        LedgerReplay replay = Ledger.read(target.ledger(), cutAt);
        replay.requireEngine(target.engine().identity());
        Verification verification = replay.promisesAnything() ? onCopy(replay.directories()) : withoutEngine();
        // Copying the ledger would drop our lock on it. But a fill writes there before it opens the engine.
        if (!ledgerStamp().equals(before)) {
            throw fillBegan();
        }
        return verification;
    }

    private Verification onCopy(List<Path> formerPlaces) throws IOException {
        EngineSpec engine = target.engine();
        try (ReadOnlyCopy copy = ReadOnlyCopy.of(target.dir(), formerPlaces, engine.scratch(), start.outside());
                TortureWorker worker = worker(copy)) {
            Path ledger = Files.copy(target.ledger(), copy.scratch().resolve(Ledger.DEFAULT_NAME));
            Path dir = engine.mayUseADaemon() ? copy.pathForDaemons() : copy.path();
            Verification verification = worker.verify(new Target(dir, ledger, engine), cutAt);
            if (!verification.coverage().opened()) {
                requireOpensWhenNew(copy);
            }
            return verification;
        }
    }

    /** An engine that fails even in a new directory is set up wrongly, and cannot be judged. */
    private void requireOpensWhenNew(ReadOnlyCopy copy) throws IOException {
        Target fresh = Target.of(copy.scratch().resolve("new"), target.engine());
        start.makeIn(Files.createDirectories(fresh.engineDir()), timeout);
        try (TortureWorker worker = worker(copy)) {
            Finding wrong = worker.tryWithNoCrash(fresh, List.of());
            if (wrong != null) {
                throw new CannotRunException(
                        target.engine().title() + " fails in an empty directory too: " + Texts.plain(wrong.actual()));
            }
        }
    }

    private TortureWorker worker(ReadOnlyCopy copy) throws IOException {
        Machine machine = target.engine().hasCommands() ? copy.machine() : copy.machineIfCovered();
        return new TortureWorker(
                TortureWorker.jvmFor(target.engine(), copy.scratch()).on(machine), timeout, copy.scratch());
    }

    private CannotRunException fillBegan() {
        return new CannotRunException("a fill began in " + target.dir() + " while it was being verified");
    }

    private List<Object> ledgerStamp() throws IOException {
        return List.of(Files.size(target.ledger()), Files.getLastModifiedTime(target.ledger()));
    }
}
