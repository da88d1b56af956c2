package dev.powercut.worker.torture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.engine.api.DamageException;
import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.engine.api.Locatable;
import dev.powercut.engine.api.Scrubbable;
import dev.powercut.engine.log.DurableFiles;
import dev.powercut.engine.log.TornTail;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Promise;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.History;
import dev.powercut.oracle.kv.Judge;
import dev.powercut.oracle.kv.ReadBack;
import dev.powercut.oracle.kv.Snapshot;
import dev.powercut.oracle.kv.ledger.Ledger;
import dev.powercut.oracle.kv.ledger.LedgerReplay;
import dev.powercut.oracle.torture.Stage;
import dev.powercut.oracle.torture.Verification;
import dev.powercut.reports.Texts;
import dev.powercut.worker.life.EngineLife;
import dev.powercut.worker.load.Trait;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Holds an engine against its ledger. If the target {@link Target#needsCopy needs a copy}, it must be one. */
public final class Verify {
    private final Target target;
    private final long cutAt;
    private final StageListener progress;
    private final List<Finding> findings = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private boolean scrubbed;

    /** {@code cutAt} is the ledger's length at a power cut, or {@link LedgerReplay#NO_CUT}. */
    public Verify(Target target, long cutAt, StageListener progress) {
        this.target = target;
        this.cutAt = cutAt;
        this.progress = progress;
    }

    public Verification run() {
        try {
            target.requireDirectory();
            if (!Files.exists(target.ledger())) {
                if (target.holdsFiles()) {
                    throw new CannotRunException("no ledger: " + target.ledger() + " does not exist");
                }
                return Verification.NOTHING.withNote(
                        "the directory is empty and has no ledger, so nothing was promised");
            }
            EngineReader reader = new EngineReader(target, progress);
            if (target.isLarge()) {
                reader.startAhead();
            }
            try (Ledger ledger = Ledger.forReading(target.ledger(), cutAt)) {
                return against(ledger.replay(), reader);
            }
        } catch (IOException e) {
            throw new CannotRunException("cannot verify " + target.dir() + ": " + Texts.explain(e), e);
        }
    }

    private Verification against(LedgerReplay replay, EngineReader reader) throws IOException {
        replay.requireEngine(target.engine().identity());
        if (replay.fills() == 0 && target.holdsFiles()) {
            throw new CannotRunException(target.ledger() + " records no fill, but " + target.dir() + " holds files");
        }
        TornTail tail = replay.tornTail();
        if (tail != null) {
            notes.add(target.ledger().getFileName() + ": " + tail.describe() + "; the next fill cuts it off");
        }
        if (!replay.promisesAnything()) {
            notes.add("no operation was acknowledged, so nothing was promised");
            return result(replay, null);
        }
        // If the engine's directory is gone, then so are its keys: that is a finding, not an error.
        DurableFiles.createDirectories(target.engineDir());
        progress.soFar(result(replay, null));
        EngineLife life = reader.open();
        Throwable unopened = life.openFailure();
        if (unopened != null) {
            failed("the engine opens", unopened);
            return result(replay, null);
        }
        Verification result = result(replay, check(life.engine(), replay.history(), reader));
        progress.soFar(result);
        progress.at(Stage.CLOSE);
        Finding unclosed = life.close();
        return unclosed == null ? result : result.plus(List.of(Finding.failed("the engine closes", unclosed.actual())));
    }

    private Snapshot check(KeyValueEngine engine, History history, EngineReader reader) throws IOException {
        ReadBack readBack = new ReadBack(engine, history.catalog());
        reader.readKeys(history, readBack);
        List<DamageException> damage = List.of();
        try {
            if (engine instanceof Scrubbable) {
                damage = reader.scrub();
                notes.addAll(target.remarksOf(engine));
                scrubbed = true;
            } else {
                notes.add("this engine has no scrub, so bytes that no read touches were not checked");
            }
        } catch (Exception | Error e) {
            failed("the scrub ends", e);
        }
        if (history.contract().scans()) {
            progress.at(Stage.SCAN);
            readBack.scan();
        }
        Snapshot snapshot = readBack.snapshot();
        for (Finding finding : Judge.now(history, snapshot)) {
            report(located(finding, engine));
        }
        for (DamageException each : damage) {
            report(Finding.failed(null, "the scrub finds no damage", each));
        }
        return snapshot;
    }

    private static Finding located(Finding finding, KeyValueEngine engine) {
        String key = finding.key();
        try {
            return key != null && finding.file() == null && engine instanceof Locatable locatable
                    ? locatable
                            .locate(key.getBytes(ISO_8859_1))
                            .map(at -> finding.at(at.file(), at.offset()))
                            .orElse(finding)
                    : finding;
        } catch (Exception unknownPlace) {
            return finding;
        }
    }

    private void failed(String expected, Throwable problem) {
        // Neither says anything of an engine that reads the user's own files, and keeps little on the heap.
        if ((problem instanceof AccessDeniedException && !target.needsCopy())
                || (problem instanceof OutOfMemoryError && target.engine().has(Trait.SMALL_HEAP))) {
            throw new CannotRunException("cannot read " + target.dir() + ": " + Texts.explain(problem));
        }
        report(Finding.failed(null, expected, problem));
    }

    private void report(Finding finding) {
        String file = finding.file();
        findings.add(file == null ? finding : finding.at(target.nameInDir(file), finding.offset()));
    }

    private Verification result(LedgerReplay replay, @Nullable Snapshot snapshot) {
        History history = replay.history();
        boolean mayLose = findings.isEmpty() && replay.usage().promise() != Promise.DURABLE;
        Verification.Coverage coverage = new Verification.Coverage(
                history.acknowledged(),
                replay.fills(),
                replay.usage(),
                snapshot != null,
                scrubbed,
                snapshot == null ? 0 : history.catalog().size(),
                snapshot == null ? 0 : history.keysInDoubt().length,
                snapshot != null && snapshot.holdsAValue(),
                snapshot != null && mayLose ? Judge.lostNow(history, snapshot) : 0);
        return new Verification(coverage, findings, notes);
    }
}
