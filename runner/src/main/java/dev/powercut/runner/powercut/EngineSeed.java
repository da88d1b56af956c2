package dev.powercut.runner.powercut;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.Echoes;
import dev.powercut.oracle.crash.Explorer;
import dev.powercut.oracle.crash.FileKinds;
import dev.powercut.oracle.crash.Mistake;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.crash.Subject;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Refusal;
import dev.powercut.oracle.kv.Shape;
import dev.powercut.oracle.kv.recorded.EngineSubject;
import dev.powercut.oracle.kv.recorded.Life;
import dev.powercut.oracle.kv.recorded.MarkedHistory;
import dev.powercut.oracle.kv.recorded.Observation;
import dev.powercut.oracle.kv.recorded.Script;
import dev.powercut.oracle.trace.Fault;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.CauseText;
import dev.powercut.reports.powercut.EngineNarrator;
import dev.powercut.reports.powercut.EngineScope;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.powercut.Scope;
import dev.powercut.runner.crash.SeedRun;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.record.ScratchGlobs;
import dev.powercut.runner.record.TraceOptions;
import dev.powercut.worker.powercut.Describe;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One seed on one engine: a recording of each shape, their crash states, a second power loss, and the verdict. */
final class EngineSeed {
    private static final int SECOND_LOSS_PERCENT = 20;
    private static final int STATES_PER_SECOND_LOSS = 25;
    private static final int MOST_SECOND_LOSSES = 200;
    private static final int FAULT_RECORDINGS = 3;
    private static final int OPERATIONS_AFTER_A_LOSS = 6;

    private static final String NO_RING = "io_uring, which cannot be recorded: the engine was told that there is none";

    /** Unless the user gave the number of operations. */
    private static final EngineRecording.Limit LIMIT = new EngineRecording.Limit(60_000, 96 << 20);

    private static final EngineRecording.Limit LONG_LIMIT = new EngineRecording.Limit(20_000, 32 << 20);

    /** A state of these costs as much as many of the others, so they get few, and no second power loss. */
    private static final Set<Shape.Style> COSTLY = EnumSet.of(Shape.Style.LONG, Shape.Style.LARGE, Shape.Style.BATCHES);

    private final PowercutOptions options;
    private final long seed;
    private final Recorder recorder;
    private final EngineObserver observer;
    private final Consumer<String> progress;
    private final SeedRun<Observation> run;
    private final List<EngineSubject> subjects = new ArrayList<>();
    private final Set<Subject<Observation>> small = new HashSet<>();
    private final Set<String> refused = new HashSet<>();
    private final Set<Life.Ending> endings = EnumSet.noneOf(Life.Ending.class);
    private final Map<String, Cause<Observation>> seenLive = new LinkedHashMap<>();
    private FileKinds kinds = new FileKinds(List.of());

    EngineSeed(
            PowercutOptions options,
            Workplace workplace,
            long seed,
            Recorder recorder,
            EngineObserver observer,
            Consumer<String> progress) {
        this.options = options;
        this.seed = seed;
        this.recorder = recorder;
        this.observer = observer;
        this.progress = progress;
        run = new SeedRun<>(options.crash(), workplace, seed, observer, new EngineNarrator(), progress);
    }

    PowercutResult judge(Describe.Description engine, ScratchGlobs scratch, KeptEngine keeper) throws IOException {
        Contract contract = engine.contract();
        observer.reset();
        recordEachShape(contract, engine.startsEmpty());
        if (observer.worksOnlyWhereRecorded(subjects.get(0))) {
            run.scope()
                    .notes()
                    .add(
                            "the engine works only at the path where it was recorded, so states were opened there, one by one");
        }
        recordWithFaults(contract, engine.startsEmpty());
        explore(100 - SECOND_LOSS_PERCENT);
        recordAfterALoss();
        explore(100);
        List<Cause<Observation>> causes = Echoes.fold(
                withThoseSeenLive(run.conclude(!options.crash().faults().isEmpty())));
        if (subjects.stream().noneMatch(EngineSubject::keptAnything)) {
            run.fallShort("no state kept any value, so there is no verdict");
        }
        Scope own = new Scope();
        EngineScope.addTo(own, subjects, endings);
        run.scope().tested().addAll(0, own.tested());
        run.scope().untested().addAll(0, own.untested());
        run.leftOut(scratch.globsThatMatched());
        if (recorder.wantedRing()) {
            run.scope().untested().add(NO_RING);
        }
        progress.accept("seed " + seed + ": shrinking");
        List<Cause<Observation>> shrunk =
                new Shrinker(recorder, observer, kinds, seed, run.timeToShrink()).shrink(causes);
        List<CauseText<Observation>> texts = CallStacks.tell(shrunk, recorder, kinds, seed);
        return run.result(options.engine().spec().title(), texts, keeper, observer.engineNanos());
    }

    private void recordEachShape(Contract contract, boolean startsEmpty) throws IOException {
        List<Shape> shapes = Shape.draw(seed, contract, options.fixed());
        List<Recorder.Plan> plans = new ArrayList<>();
        for (Shape shape : shapes) {
            EngineRecording.Limit limit = options.fixed().operations() > 0
                    ? EngineRecording.Limit.NONE
                    : shape.style() == Shape.Style.LONG ? LONG_LIMIT : LIMIT;
            plans.add(new Recorder.Plan(Script.of(seed, shape, contract, startsEmpty), Life.of(shape.style()), limit));
        }
        List<EngineRecording> takes = recordHoldingWritersUp(plans);
        if (takes.get(0).marked.history().acknowledged() == 0 && takes.get(0).wrong == null) {
            throw new CannotRunException(Texts.plain("the engine fails without any crash: "
                    + Objects.requireNonNullElse(takes.get(0).failure, "it acknowledged no write")
                    + (recorder.wantedRing() ? ". Not tested: " + NO_RING : "")));
        }
        kinds = new FileKinds(takes.stream().map(take -> take.files.model()).toList());
        double total =
                shapes.stream().mapToDouble(shape -> shareOf(shape.style())).sum();
        for (int i = 0; i < takes.size(); i++) {
            Shape.Style style = shapes.get(i).style();
            EngineSubject subject = add(
                    takes.get(i),
                    takes.get(i).marked.trimmed(),
                    null,
                    (100 - SECOND_LOSS_PERCENT) * shareOf(style) / total);
            if (!COSTLY.contains(style)) {
                small.add(subject);
            }
        }
        if (subjects.stream()
                        .allMatch(each ->
                                each.recording().model().calls().stream().noneMatch(FileCall.Change.class::isInstance))
                && seenLive.isEmpty()) {
            throw new CannotRunException("the engine wrote nothing in its directory, so there is no verdict");
        }
    }

    /** A held sync costs a millisecond, which pays only where other writers can gather behind it. */
    private List<EngineRecording> recordHoldingWritersUp(List<Recorder.Plan> plans) throws IOException {
        Predicate<Recorder.Plan> isAlone = plan -> plan.operations().stream().allMatch(each -> each.writer() == 0);
        Iterator<EngineRecording> alone = record(plans.stream().filter(isAlone).toList(), TraceOptions.PLAIN)
                .iterator();
        Iterator<EngineRecording> together = record(
                        plans.stream().filter(isAlone.negate()).toList(), TraceOptions.PLAIN.holdingSyncs(seed))
                .iterator();
        return plans.stream()
                .map(plan -> (isAlone.test(plan) ? alone : together).next())
                .toList();
    }

    private static double shareOf(Shape.Style style) {
        return switch (style) {
            case USUAL -> 60;
            case WRITERS -> 35;
            case EDGES -> 30;
            case BATCHES -> 5;
            case LONG, LARGE -> 2.5;
        };
    }

    /** They get as many states as all the clean ones. Each fault has recordings of its own, which keeps causes apart. */
    private void recordWithFaults(Contract contract, boolean startsEmpty) throws IOException {
        List<Fault> faults = options.crash().faults();
        List<EngineRecording> takes = new ArrayList<>();
        for (Fault fault : faults) {
            List<Recorder.Plan> plans = new ArrayList<>();
            while (plans.size() * faults.size() < FAULT_RECORDINGS) {
                long own = 100 * seed + takes.size() + plans.size();
                Script script = Script.of(own, Shape.underFaults(options.fixed()), contract, startsEmpty);
                plans.add(new Recorder.Plan(script, Life.of(Shape.Style.USUAL), LIMIT));
            }
            List<EngineRecording> made = record(plans, TraceOptions.PLAIN.withFaults(List.of(fault), seed));
            made.removeIf(take -> !take.hadAFault());
            if (made.isEmpty()) {
                run.scope().untested().add(fault + ", since the engine made no call that this could fail");
            }
            takes.addAll(made);
        }

        if (takes.isEmpty() && !faults.isEmpty()) {
            run.fallShort("no fault landed on the engine's files, so there is no verdict");
        }
        takes.forEach(take -> add(take, take.marked.trimmed(), null, (100.0 - SECOND_LOSS_PERCENT) / takes.size()));
    }

    private void recordAfterALoss() throws IOException {
        int states = run.explorer().states() * SECOND_LOSS_PERCENT / (100 - SECOND_LOSS_PERCENT);
        List<Recorder.Plan> plans = new ArrayList<>();
        for (Explorer.Restart<Observation> from : run.explorer()
                .restarts(Math.min(MOST_SECOND_LOSSES, (states + 15) / STATES_PER_SECOND_LOSS), small::contains)) {
            Script script = ((EngineSubject) from.subject()).marked().script();
            List<Operation> operations = script.spareRun(plans.size(), OPERATIONS_AFTER_A_LOSS);
            plans.add(new Recorder.Plan(
                    script.havingMade(operations), operations, Life.ONE, EngineRecording.Limit.NONE, from));
        }
        List<EngineRecording> takes = record(plans, TraceOptions.PLAIN);
        for (int i = 0; i < takes.size(); i++) {
            Explorer.Restart<Observation> from = requireNonNull(plans.get(i).from());
            add(
                    takes.get(i),
                    takes.get(i).marked,
                    new Recording.Earlier(from.subject().recording(), from.crash()),
                    (double) SECOND_LOSS_PERCENT / takes.size());
        }
    }

    private List<EngineRecording> record(List<Recorder.Plan> plans, TraceOptions trace) throws IOException {
        return recorder.record(
                plans,
                trace,
                seed,
                number -> progress.accept("seed " + seed + ": recording " + number + " of " + plans.size()));
    }

    private EngineSubject add(
            EngineRecording take, MarkedHistory marked, Recording.@Nullable Earlier earlier, double weight) {
        EngineSubject subject = new EngineSubject(marked, take.files.model(), kinds, earlier);
        subjects.add(subject);
        if (subject.recording().size() > 0) {
            run.add(subject, weight);
        }
        endings.addAll(take.endings);
        for (Refusal refusal : observer.judgeThrows(take)) {
            if (refused.add(refusal.what())) {
                run.scope().untested().add(EngineScope.refused(refusal));
            }
        }
        String failure = take.failure;
        if (failure != null && take.hadAFault() && marked.history().acknowledged() == 0) {
            run.scope().notes().add("after a call was made to fail in the first creation, " + failure);
        } else if (failure != null) {
            boolean crashed = earlier != null || take.endings.stream().anyMatch(ending -> ending != Life.Ending.CLOSE);
            run.fallShort((crashed || take.hadAFault()
                            ? "the engine fails in a life after a crash or a fault: "
                            : "the engine fails without any crash: ")
                    + failure);
        }
        if (take.wrong != null) {
            Cause<Observation> cause =
                    Cause.seenLive(subject, take.wrong.answer(), new Mistake.SeenLive(take.wrong.when()));
            seenLive.putIfAbsent(cause.id(), cause);
        }
        return subject;
    }

    private void explore(int percent) {
        run.explore(percent);
        if (observer.renewPatience()) {
            run.fallShort(
                    "the engine hung or ended its JVM so often that the remaining states were not opened; if it is only slow, raise --timeout");
        }
    }

    /** A recovery that was wrong during the recording is mostly wrong in the crash states too, and those show why. */
    private List<Cause<Observation>> withThoseSeenLive(List<Cause<Observation>> explored) {
        Set<Verdict> explained = explored.stream()
                .map(cause -> cause.example().violation().verdict())
                .collect(Collectors.toCollection(HashSet::new));
        Mistake running = new Mistake.SeenLive(Mistake.SeenLive.When.WHILE_RUNNING);
        return Stream.concat(
                        seenLive.values().stream()
                                .filter(live -> live.mistakes().contains(running)
                                        || explained.add(
                                                live.example().violation().verdict())),
                        explored.stream())
                .toList();
    }
}
