package dev.powercut.runner.powercut;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.crash.Evidence;
import dev.powercut.oracle.crash.Observer;
import dev.powercut.oracle.crash.Probe;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.kv.NoCrashControl;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Refusal;
import dev.powercut.oracle.kv.recorded.EngineSubject;
import dev.powercut.oracle.kv.recorded.Observation;
import dev.powercut.oracle.kv.recorded.Script;
import dev.powercut.oracle.kv.recorded.WrongAnswer;
import dev.powercut.runner.crash.Appetite;
import dev.powercut.runner.crash.CrashOptions;
import dev.powercut.runner.crash.HangBudget;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.engines.EngineWorkers;
import dev.powercut.runner.process.Machine;
import dev.powercut.runner.process.Worker;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.runner.process.WorkerPool;
import dev.powercut.worker.calls.Rules;
import dev.powercut.worker.life.NoCrashTrial;
import dev.powercut.worker.load.EngineSpec;
import dev.powercut.worker.powercut.Describe;
import dev.powercut.worker.powercut.OpenStates;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Has workers open an engine on crash states. They last from seed to seed, until it is closed. */
final class EngineObserver implements Observer<EngineSubject, WrongAnswer>, AutoCloseable {
    /** One request for many states saves waking a worker for each. */
    private static final int LARGEST_BATCH = 32;

    private static final long BATCH_BYTES = 4 << 20;
    private static final long BATCH_NANOS = 100_000_000;

    /** Workers beyond the cores, for an engine that mostly waits. Each costs the start of a JVM. */
    private static final int MOST_WAITING = 16;

    private final EngineSpec engine;
    private final Workplace workplace;
    private final WorkerJvm jvm;
    private final WorkerPool pool;
    private final CrashOptions options;
    private final Duration timeout;
    private final StateDirectories directories;
    private final IdentityHashMap<Script, Long> scriptIds = new IdentityHashMap<>();

    private final AtomicLong engineNanos = new AtomicLong();

    /** For an engine that works only at the recorded path: the workers besides the one that has the real directory. */
    private final List<Worker> apart = new ArrayList<>();

    private final List<Machine> machines = new CopyOnWriteArrayList<>();

    /** How many states could be opened side by side. */
    private int width;

    private volatile boolean ownNetworks;
    private long nextScriptId;
    private volatile NoCrashControl control = new NoCrashControl();
    private volatile HangBudget hangs = new HangBudget();

    EngineObserver(EngineSpec engine, WorkerJvm jvm, Workplace workplace, CrashOptions options) {
        this.engine = engine;
        this.jvm = jvm.onItsOwn(this::newMachine);
        this.options = options;
        this.workplace = workplace;
        width = options.jobs();
        timeout = options.timeout();
        pool = new WorkerPool(this.jvm, Math.max(width, MOST_WAITING));
        directories = new StateDirectories(workplace);
    }

    /** One that can run beside the others. */
    Machine machineWith(Rules rules) {
        Machine apart = ownNetworks ? Machine.inNamespaces(rules, Map.of(), true) : null;
        return workplace.protection().watch(apart != null ? apart : Machine.of(rules));
    }

    private Machine newMachine() {
        Machine machine = machineWith(workplace.rules());
        machines.removeIf(each -> !each.isOpen());
        machines.add(machine);
        return machine;
    }

    /** Starts the workers, one of which says what the engine can do. */
    Describe.Description describe(DirectoryImage start, Promise promise, int writers) {
        List<Describe.Description> description = new ArrayList<>();
        // A setup may have stored that path, as initdb does in its link to a log on another disk.
        directories.useRecordedPath(true);
        pool.run(
                IntStream.range(0, engine.server().isEmpty() ? width : 1).iterator(),
                (worker, number) -> {
                    worker.start();
                    if (number > 0) {
                        return Optional.<Describe.Description>empty();
                    }
                    return Optional.of(directories.with(
                            worker,
                            List.of(start),
                            paths -> worker.call(
                                            new Describe(engine, paths.get(0), promise, writers),
                                            Worker.PATIENCE,
                                            loaded -> worker.changeTimeout(HangBudget.longest(timeout)))
                                    .orCannotRun("open the engine in a new directory, without any crash")));
                },
                answer -> answer.map(description::add).orElse(true));
        directories.useRecordedPath(false);
        return description.get(0);
    }

    /** Forgets the last seed. */
    synchronized void reset(HangBudget budget) {
        scriptIds.clear();
        control = new NoCrashControl();
        engineNanos.set(0);
        hangs = budget;
    }

    /** The engine's own opens and reads. */
    long engineNanos() {
        return engineNanos.get();
    }

    /**
     * Learns from a recording's intact directory where states can be opened, and how many at once. Returns whether that
     * takes the recorded path: an engine that stores its own fails in every copy, and that is no fault of its recovery.
     */
    boolean worksOnlyWhereRecorded(EngineSubject subject) throws IOException {
        if (directories.isAtRecordedPath()) {
            return true;
        }
        // A copy that hangs because it has moved must not cost the crash states any of their time.
        HangBudget ofCrashStates = hangs;
        hangs = new HangBudget();
        learnFromIntact(subject);
        hangs = ofCrashStates;
        return directories.isAtRecordedPath();
    }

    private void learnFromIntact(EngineSubject subject) throws IOException {
        int end = subject.recording().size();
        Probe<EngineSubject> probe =
                new Probe<>(subject, subject.recording().model().intactAt(end), 0, 0);
        Evidence<WrongAnswer> elsewhere = observeForWidth(probe);
        WrongAnswer wrong = elsewhere == null ? null : elsewhere.judge(end, end, false);
        if (wrong != null) {
            directories.useRecordedPath(true);
            directories.useRecordedPath(observeAfresh(probe).judge(end, end, false) == null);
            observeForWidth(probe);
        }
        if (width > options.jobs()) {
            // The first time, much of the work went into the directory and into loading classes.
            observeForWidth(probe);
        }
        if (!engine.server().isEmpty() && !ownNetworks && width > 1) {
            // A server may have a fixed port besides ours. But it may also need a service that only our network has.
            ownNetworks = true;
            ownNetworks = observeAfresh(probe).judge(end, end, false) == null;
        }
        addWorkersApart(probe, end);
    }

    private @Nullable Evidence<WrongAnswer> observeForWidth(Probe<EngineSubject> intact) {
        List<Evidence<WrongAnswer>> seen = new ArrayList<>();
        onAWorker(worker -> {
            Appetite appetite = new Appetite(machines);
            try (appetite) {
                observeInTurn(worker, List.of(intact), (same, evidence) -> seen.add(evidence));
            }
            long bytes = intact.image().bytes();
            width = Math.max(
                    options.jobs(),
                    Math.min(
                            Math.min(MOST_WAITING, workplace.statesThatFit(bytes)),
                            appetite.sideBySide(options, bytes)));
        });
        return seen.isEmpty() ? null : seen.get(0);
    }

    /** An engine that hands its path to a daemon, which has no part in the namespace, fails there and gets none. */
    private void addWorkersApart(Probe<EngineSubject> intact, int end) throws IOException {
        while (directories.isAtRecordedPath() && 1 + apart.size() < width) {
            Worker worker = directories.workerApart(jvm, ownNetworks);
            if (worker == null
                    || (apart.isEmpty()
                            && intact.subject()
                                            .evidence(ask(worker, List.of(intact), timeout)
                                                    .get(0))
                                            .judge(end, end, false)
                                    != null)) {
                return;
            }
            apart.add(worker);
        }
    }

    /** More than one only for an engine that mostly waits, and works at any path. A recording is hard work for us too. */
    int recordingsSideBySide() {
        return directories.isAtRecordedPath() || width == options.jobs() ? 1 : width;
    }

    /** How many states are opened side by side. */
    int width() {
        return directories.isAtRecordedPath() ? 1 + apart.size() : width;
    }

    @Override
    public void observeAll(
            Supplier<@Nullable Probe<EngineSubject>> probes,
            BiConsumer<Probe<EngineSubject>, Evidence<WrongAnswer>> observed) {
        pool.run(
                IntStream.range(0, width()).iterator(),
                (pooled, number) -> {
                    Worker worker = number > 0 && directories.isAtRecordedPath() ? apart.get(number - 1) : pooled;
                    int size = 1;
                    for (List<Probe<EngineSubject>> batch = draw(probes, size);
                            !batch.isEmpty();
                            batch = draw(probes, size)) {
                        long start = System.nanoTime();
                        Map<EngineSubject, List<Probe<EngineSubject>>> bySubject = new LinkedHashMap<>();
                        batch.forEach(probe -> bySubject
                                .computeIfAbsent(probe.subject(), unused -> new ArrayList<>())
                                .add(probe));
                        bySubject.values().forEach(alike -> observeInTurn(worker, alike, observed));
                        boolean quick = System.nanoTime() - start < BATCH_NANOS && directories.takesSeveral();
                        size = quick ? Math.min(LARGEST_BATCH, 2 * size) : Math.max(1, size / 2);
                    }
                    return true;
                },
                done -> true);
    }

    private List<Probe<EngineSubject>> draw(Supplier<@Nullable Probe<EngineSubject>> probes, int size) {
        List<Probe<EngineSubject>> batch = new ArrayList<>();
        for (long bytes = 0; batch.size() < size && bytes < BATCH_BYTES && !hangs.isSpent(); ) {
            Probe<EngineSubject> probe = probes.get();
            if (probe == null) {
                break;
            }
            batch.add(probe);
            bytes += probe.image().bytes();
        }
        return batch;
    }

    private void observeInTurn(
            Worker worker,
            List<Probe<EngineSubject>> probes,
            BiConsumer<Probe<EngineSubject>, Evidence<WrongAnswer>> observed) {
        for (int done = 0; done < probes.size() && !hangs.isSpent(); ) {
            for (Observation each : ask(worker, probes.subList(done, probes.size()), hangs.allowed(timeout))) {
                Probe<EngineSubject> probe = probes.get(done++);
                observed.accept(probe, probe.subject().evidence(each));
            }
        }
    }

    @Override
    public @Nullable Evidence<WrongAnswer> observe(Probe<EngineSubject> probe) {
        List<Evidence<WrongAnswer>> observations = new ArrayList<>();
        onAWorker(worker -> observeInTurn(worker, List.of(probe), (same, seen) -> observations.add(seen)));
        return observations.isEmpty() ? null : observations.get(0);
    }

    private void onAWorker(Consumer<Worker> work) {
        pool.run(
                List.of(work).iterator(),
                (worker, only) -> {
                    only.accept(worker);
                    return true;
                },
                done -> true);
    }

    /** See {@link EngineRecording#judgeThrows}. */
    List<Refusal> judgeThrows(EngineRecording recording) {
        List<Refusal> refusals = new ArrayList<>();
        onAWorker(worker -> refusals.addAll(recording.judgeThrows(control, trialOn(worker))));
        return refusals;
    }

    private NoCrashControl.Trial trialOn(Worker worker) {
        return operations -> directories.with(
                worker,
                List.of(workplace.start()),
                paths -> EngineWorkers.run(
                        new NoCrashTrial(engine, paths.get(0), operations), worker, HangBudget.longest(timeout)));
    }

    @Override
    public Evidence<WrongAnswer> observeAfresh(Probe<EngineSubject> probe) {
        try (Worker fresh = new Worker(jvm)) {
            Observation seen =
                    ask(fresh, List.of(probe), HangBudget.longest(timeout)).get(0);
            return probe.subject().evidence(seen.withOutput(fresh.lastOutput()));
        }
    }

    /** Observations of the first probes, which share their subject: of all, unless the worker dies or hangs. */
    private List<Observation> ask(Worker worker, List<Probe<EngineSubject>> probes, Duration allowed) {
        EngineSubject subject = probes.get(0).subject();
        StateAnswers answers = open(
                worker,
                subject,
                probes.stream().map(Probe::image).toList(),
                probes.stream().map(probe -> subject.followUp(probe.followUp())).toList(),
                allowed);
        engineNanos.addAndGet(answers.engineNanos());
        List<Observation> observations = new ArrayList<>();
        for (Observation seen : answers.observations()) {
            Operation refused = Refusal.operationOf(seen.followUp());
            boolean excused = refused != null && control.isRefusal(refused, subject.marked()::history, trialOn(worker));
            observations.add(excused ? seen.followedBy(null, seen.acknowledged()) : seen);
        }
        return observations;
    }

    private StateAnswers open(
            Worker worker,
            EngineSubject subject,
            List<DirectoryImage> images,
            List<List<Operation>> followUps,
            Duration allowed) {
        Script script = subject.marked().script();
        return directories.with(worker, images, paths -> {
            List<OpenStates.State> states = IntStream.range(0, paths.size())
                    .mapToObj(i -> new OpenStates.State(paths.get(i), followUps.get(i)))
                    .toList();
            StateAnswers answers = new StateAnswers(worker, allowed, hangs);
            EngineSpec limited = engine.withTimeout(allowed);
            if (!answers.make(new OpenStates(limited, idOf(script), null, states))) {
                answers.make(new OpenStates(limited, idOf(script), script, states));
            }
            return answers;
        });
    }

    private synchronized long idOf(Script script) {
        return scriptIds.computeIfAbsent(script, unused -> nextScriptId++);
    }

    @Override
    public void close() {
        pool.close();
        directories.close();
    }
}
