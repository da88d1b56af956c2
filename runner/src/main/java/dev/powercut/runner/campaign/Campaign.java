package dev.powercut.runner.campaign;

import dev.powercut.engine.RunClock;
import dev.powercut.engine.log.DurableFiles;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.kv.Driver;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.History;
import dev.powercut.oracle.kv.NoCrashControl;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Refusal;
import dev.powercut.oracle.kv.ledger.Ledger;
import dev.powercut.oracle.kv.ledger.LedgerReplay;
import dev.powercut.oracle.torture.FillResult;
import dev.powercut.oracle.torture.Round;
import dev.powercut.oracle.torture.Stage;
import dev.powercut.oracle.torture.Verification;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.EngineNarrator;
import dev.powercut.runner.cli.ShellCommand;
import dev.powercut.runner.engines.EngineWorkers;
import dev.powercut.runner.process.Protection;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.runner.process.Workspace;
import dev.powercut.worker.load.EngineSpec;
import dev.powercut.worker.load.FileSizing;
import dev.powercut.worker.load.Trait;
import dev.powercut.worker.torture.FillPlan;
import dev.powercut.worker.torture.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rounds of one real fault, each with a verify. It stops at the first failure, and keeps that round's files. */
abstract class Campaign {
    /** Enough to reach a compaction in most shapes. */
    private static final int CONTROL_OPERATIONS = 700;

    final EngineSpec engine;

    private final CampaignOptions options;
    private final Workspace workspace;
    private final Protection protection;
    private final NoCrashControl control = new NoCrashControl();
    private final long start = RunClock.nanoTime();
    private @Nullable WorkerJvm jvm;

    /** Who is told of the rounds. */
    public interface Listener {
        /** Returns whether the campaign goes on. */
        boolean ended(Round round);

        default void say(String line) {}
    }

    Campaign(String name, CampaignOptions options, FileSizing kind) {
        this.options = options;
        this.engine = options.engine().spec().withSmallFiles(kind).withTimeout(options.timeout());
        this.workspace = Workspace.in(options.dir(), name + "-");
        this.protection = new Protection(options.engine().startingState().outside(), List.of(workspace.root()));
    }

    /** Call it once. Afterwards nothing is left but the evidence of a failure. */
    final void run(Iterator<Long> numbers, Listener listener) {
        try (workspace) {
            runRounds(numbers, listener);
            protection.notes().forEach(note -> listener.say("note: " + note));
        } catch (CannotRunException e) {
            throw protection.explain(e);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    abstract void runRounds(Iterator<Long> numbers, Listener listener) throws IOException;

    /** Returns whether the campaign goes on. */
    final boolean tell(Listener listener, Round round) {
        if (round.failure() != null) {
            workspace.keep();
        }
        return listener.ended(round) && round.failure() == null;
    }

    abstract Round.Setup setup();

    final Path path(String name) {
        return workspace.resolve(name);
    }

    final synchronized TortureWorker startWorker() throws IOException {
        jvm = jvm == null
                ? EngineWorkers.superviseCommands(TortureWorker.jvmFor(engine, workspace.root()), engine, protection)
                : jvm;
        return new TortureWorker(jvm, options.timeout(), workspace.root());
    }

    /** Makes the directory, with what {@code --from} and {@code --setup} put there. */
    final void create(Target target) throws IOException {
        DurableFiles.createDirectories(target.engineDir());
        options.engine().startingState().makeIn(target.engineDir(), options.timeout(), protection);
    }

    /** A round's fill, which uses all that the engine implements. */
    final FillPlan plan(long seed, int operations) {
        return plan(
                seed,
                operations,
                engine.has(Trait.PLAIN_WORKLOAD) ? FillPlan.Calls.PLAIN_AND_SCAN : FillPlan.Calls.ALL);
    }

    private FillPlan plan(long seed, int operations, FillPlan.Calls calls) {
        boolean startsEmpty = options.engine().startingState().isEmpty();
        return new FillPlan(seed, operations, calls, options.promise(), options.writers(), startsEmpty);
    }

    /** A whole fill of plain operations that prepares the rounds, so that its failure is no verdict. */
    final void prefill(Target target, long seed, int operations) throws IOException {
        try (TortureWorker worker = startWorker()) {
            FillResult.Failure failure = worker.fill(target, plan(seed, operations, FillPlan.Calls.PLAIN_AND_SCAN))
                    .failure();
            if (failure != null) {
                throw new CannotRunException("cannot fill " + target.dir() + ": " + Texts.plain(failure.reason()));
            }
        }
    }

    final Verification verify(Target target, long cutAt) throws IOException {
        try (TortureWorker worker = startWorker()) {
            return onCopy(target, () -> worker.verify(target, cutAt));
        }
    }

    /**
     * Lets an engine recover without changing the evidence. The directory is ours, so it steps aside, and the copy
     * takes its path: then no stored path leads back to it.
     */
    static <T> T onCopy(Target target, Supplier<T> work) throws IOException {
        if (!target.needsCopy()) {
            return work.get();
        }
        Path original = Files.move(
                target.dir(), target.dir().resolveSibling(target.dir().getFileName() + "-original"));
        FileTrees.copy(original, target.dir());
        T result = work.get();
        FileTrees.delete(target.dir());
        Files.move(original, target.dir());
        return result;
    }

    /** Words to put before a failure's reason, if the same operations fail without any fault. */
    final String withNoCrash(long seed, Target filled) {
        Supplier<Operation> workload =
                plan(seed, CONTROL_OPERATIONS).workload(historyOf(filled).contract());
        Finding wrong = tryWithNoCrash(
                Stream.generate(workload).limit(CONTROL_OPERATIONS).toList());
        return wrong == null || Refusal.operationOf(wrong) != null
                ? ""
                : "the engine also fails with no crash at all (" + EngineNarrator.summary(wrong) + "); here, ";
    }

    /** The result has those throws that were refusals. Any other is its failure. */
    final FillResult judgeThrows(FillResult fill, List<Driver.Stop> thrown, Target filled) {
        Map<String, Refusal> refusals = new TreeMap<>();
        FillResult.Failure failure = fill.failure();
        for (int i = 0; i < thrown.size() && failure == null; i++) {
            Refusal refusal = Refusal.of(thrown.get(i));
            if (control.isRefusal(thrown.get(i).operation(), () -> historyOf(filled), this::tryWithNoCrash)) {
                refusals.putIfAbsent(refusal.what(), refusal);
            } else {
                String reason = "the engine failed in what it takes in a new directory: " + refusal.example();
                failure = new FillResult.Failure(Stage.OPERATION, reason, null);
            }
        }
        return new FillResult(0, List.of(), List.copyOf(refusals.values()), failure);
    }

    private static History historyOf(Target filled) {
        try {
            return Ledger.read(filled.ledger(), LedgerReplay.NO_CUT).history();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private @Nullable Finding tryWithNoCrash(List<Operation> operations) {
        try (Workspace fresh = Workspace.in(workspace.root(), "no-crash-");
                TortureWorker worker = startWorker()) {
            Target target = Target.of(fresh.root(), engine);
            create(target);
            return worker.tryWithNoCrash(target, operations);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    final Round round(
            long number,
            String outcome,
            String detail,
            FillResult fill,
            Verification verification,
            Round.@Nullable Failure failure) {
        FillResult.Failure stopped = fill.failure();
        Finding wrong = stopped == null ? null : stopped.wrongAnswer();
        Verification all = wrong == null ? verification : verification.plus(List.of(wrong));
        long millis = Duration.ofNanos(RunClock.nanoTime() - start).toMillis();
        return new Round(setup(), number, millis, outcome, detail, fill.refusals(), all, failure);
    }

    /** The evidence for a failure: the kept directory, and the commands that look at it. */
    final Round.Failure failure(String reason, Target kept, long cutAt) {
        List<String> verify =
                new ArrayList<>(List.of("torture", "verify", "--dir", kept.dir().toString()));
        verify.addAll(cutAt == LedgerReplay.NO_CUT ? List.of() : List.of("--cut-at", String.valueOf(cutAt)));
        verify.addAll(options.engine().asGiven());
        List<String> commands = new ArrayList<>(List.of(ShellCommand.of(verify)));
        if (engine.has(Trait.INSPECTABLE) && cutAt == LedgerReplay.NO_CUT) {
            commands.add(ShellCommand.of(
                    List.of("torture", "inspect", "--dir", kept.dir().toString())));
        }
        return new Round.Failure(reason, kept.dir().toString(), commands);
    }

    /** A full disk says nothing of the engine. */
    static void requireSpace(Target target, FillResult.Failure failure) throws IOException {
        if (Files.getFileStore(target.dir()).getUsableSpace() < 4 << 20) {
            throw new CannotRunException("the disk of " + target.dir() + " is full: " + Texts.plain(failure.reason()));
        }
    }
}
