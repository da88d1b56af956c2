package dev.powercut.runner.powercut;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.crash.Cause;
import dev.powercut.oracle.crash.Explorer;
import dev.powercut.oracle.crash.FailingCrash;
import dev.powercut.oracle.crash.Mistake;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.image.PathGlobs;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Refusal;
import dev.powercut.oracle.kv.Shape;
import dev.powercut.oracle.kv.recorded.EngineSubject;
import dev.powercut.oracle.kv.recorded.Life;
import dev.powercut.oracle.kv.recorded.MarkedHistory;
import dev.powercut.oracle.kv.recorded.Script;
import dev.powercut.oracle.kv.recorded.WrongAnswer;
import dev.powercut.oracle.trace.Fault;
import dev.powercut.oracle.trace.Faults;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.EngineNarrator;
import dev.powercut.reports.powercut.EngineScope;
import dev.powercut.reports.powercut.Scope;
import dev.powercut.runner.crash.CrashOptions;
import dev.powercut.runner.crash.KeptFinding;
import dev.powercut.runner.crash.Trial;
import dev.powercut.runner.record.TraceOptions;
import dev.powercut.worker.powercut.Describe;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One seed on one engine: a recording of each shape, some with faults, and some that begin in a crash state. */
final class EngineTrial implements Trial<EngineSubject, WrongAnswer> {
    /** Each state costs a server's start. */
    private static final int STATES_OF_A_SERVER = 300;

    /** A recording has no more operations than the run has states, but so many in any case. */
    private static final int LEAST_OPERATIONS = 180;

    private static final int FAULT_RECORDINGS = 3;

    /** Those are made again while faults still reach new situations, but no more often than this. */
    private static final int MOST_FAULT_ROUNDS = 6;

    private static final int OPERATIONS_AFTER_A_LOSS = 6;

    /** Unless the user gave the number of operations. */
    private static final EngineRecording.Limit LIMIT = new EngineRecording.Limit(60_000, 96 << 20);

    private static final EngineRecording.Limit LONG_LIMIT = new EngineRecording.Limit(20_000, 32 << 20);

    /** A state of these costs as much as many of the others, so they get few, and no second power loss. */
    private static final Set<Shape.Style> COSTLY = EnumSet.of(Shape.Style.LONG, Shape.Style.LARGE, Shape.Style.BATCHES);

    private final PowercutOptions options;
    private final Context context;
    private final long seed;
    private final Scope scope;
    private final Describe.Description engine;
    private final Recorder recorder;
    private final EngineObserver observer;
    private final PathGlobs scratch;
    private final KeptEngine keeper;
    private final List<Shape> shapes;
    private final List<EngineSubject> subjects = new ArrayList<>();
    private final Set<EngineSubject> small = new HashSet<>();
    private final Set<String> refused = new HashSet<>();
    private final Set<Life.Ending> endings = EnumSet.noneOf(Life.Ending.class);

    EngineTrial(
            PowercutOptions options,
            Context context,
            Describe.Description engine,
            Recorder recorder,
            EngineObserver observer,
            PathGlobs scratch,
            KeptEngine keeper) {
        this.options = options;
        this.context = context;
        this.engine = engine;
        this.recorder = recorder;
        this.observer = observer;
        this.scratch = scratch;
        this.keeper = keeper;
        seed = context.seed();
        scope = context.scope();
        shapes = Shape.draw(seed, engine.contract(), options.fixed());
        observer.reset(context.hangs());
    }

    @Override
    public EngineObserver observer() {
        return observer;
    }

    @Override
    public EngineNarrator narrator() {
        return new EngineNarrator();
    }

    @Override
    public int sideBySide() {
        return observer.width();
    }

    @Override
    public int defaultStates() {
        return options.engine().spec().server().isEmpty() ? CrashOptions.MOST_STATES_BY_DEFAULT : STATES_OF_A_SERVER;
    }

    @Override
    public List<Batch<EngineSubject, WrongAnswer>> batches() {
        List<Batch<EngineSubject, WrongAnswer>> batches =
                new ArrayList<>(List.of(this::recordUsual, () -> recordShapes(shapes.subList(1, shapes.size()))));
        if (!options.crash().faults().isEmpty()) {
            batches.add(this::recordWithFaults);
        }
        return batches;
    }

    private List<Recorded<EngineSubject, WrongAnswer>> recordUsual() throws IOException {
        Recorded<EngineSubject, WrongAnswer> usual =
                recordShapes(shapes.subList(0, 1)).get(0);
        if (usual.seenLive() == null
                && usual.subject().recording().model().calls().stream().noneMatch(FileCall.Change.class::isInstance)) {
            throw new CannotRunException("the engine wrote nothing in its directory, so there is no verdict");
        }
        if (observer.worksOnlyWhereRecorded(usual.subject())) {
            scope.notes()
                    .add("the engine works only at the path where it was recorded, so states were opened there, "
                            + (observer.width() == 1 ? "one by one" : "in a mount namespace for each worker"));
        }
        return List.of(usual);
    }

    private List<Recorded<EngineSubject, WrongAnswer>> recordShapes(List<Shape> some) throws IOException {
        List<Recorder.Plan> plans = new ArrayList<>();
        for (Shape shape : some) {
            EngineRecording.Limit limit = options.fixed().operations() > 0
                    ? EngineRecording.Limit.NONE
                    : shape.style() == Shape.Style.LONG ? LONG_LIMIT : LIMIT;
            plans.add(new Recorder.Plan(scriptOf(seed, shape), Life.of(shape.style()), limit));
        }
        List<EngineRecording> recordings = record(plans, TraceOptions.PLAIN.holdingCalls(seed));
        if (subjects.isEmpty()
                && recordings.get(0).marked.history().acknowledged() == 0
                && recordings.get(0).wrong == null) {
            throw new CannotRunException(Texts.plain("the engine fails without any crash: "
                    + Objects.requireNonNullElse(recordings.get(0).failure, "it acknowledged no write")));
        }
        double total =
                shapes.stream().mapToDouble(shape -> shareOf(shape.style())).sum();
        List<Recorded<EngineSubject, WrongAnswer>> made = new ArrayList<>();
        for (int i = 0; i < recordings.size(); i++) {
            Shape.Style style = some.get(i).style();
            made.add(add(recordings.get(i), recordings.get(i).marked.trimmed(), null, shareOf(style) / total));
            if (!COSTLY.contains(style)) {
                small.add(made.get(i).subject());
            }
        }
        return made;
    }

    /** To record more than the states can cut would only cost time. */
    private Script scriptOf(long own, Shape shape) {
        Script script = Script.of(own, shape, engine.contract(), engine.startsEmpty());
        int most = Math.max(
                LEAST_OPERATIONS, options.crash().states() > 0 ? options.crash().states() : defaultStates());
        return options.fixed().operations() > 0 || shape.operations() <= most
                ? script
                : script.with(List.copyOf(script.operations().subList(0, most)));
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
    private List<Recorded<EngineSubject, WrongAnswer>> recordWithFaults() throws IOException {
        List<Fault> faults = options.crash().faults();
        List<EngineRecording> recordings = new ArrayList<>();
        for (Fault fault : faults) {
            Faults planner = new Faults(List.of(fault), seed);
            planner.expectThoseOf(subjects.get(0).recording().model());
            List<EngineRecording> made = new ArrayList<>();
            for (int round = 0, reached = -1;
                    round < MOST_FAULT_ROUNDS
                            && planner.reached() > reached
                            && (round == 0 || !planner.haveReachedAll());
                    round++) {
                reached = planner.reached();
                List<Recorder.Plan> plans = new ArrayList<>();
                while (plans.size() * faults.size() < FAULT_RECORDINGS) {
                    long own = 100 * seed + recordings.size() + made.size() + plans.size();
                    Script script =
                            Script.of(own, Shape.underFaults(options.fixed()), engine.contract(), engine.startsEmpty());
                    plans.add(new Recorder.Plan(script, Life.of(Shape.Style.USUAL), LIMIT));
                }
                made.addAll(record(plans, TraceOptions.PLAIN.withFaults(planner)));
            }
            scope.addUnreached(planner.unreached());
            made.removeIf(recording -> !recording.hadAFault());
            if (made.isEmpty()) {
                scope.untested().add(fault + ", since the engine made no call that this could fail");
            }
            recordings.addAll(made);
        }

        if (recordings.isEmpty()) {
            scope.fallShort("no fault landed on the engine's files, so there is no verdict");
        }
        return recordings.stream()
                .map(recording -> add(recording, recording.marked.trimmed(), null, 1.0 / recordings.size()))
                .toList();
    }

    @Override
    public boolean canRecordAfter(EngineSubject subject) {
        return small.contains(subject);
    }

    @Override
    public List<Recorded<EngineSubject, WrongAnswer>> recordAfter(List<Explorer.Restart<EngineSubject>> states)
            throws IOException {
        List<Recorder.Plan> plans = new ArrayList<>();
        for (Explorer.Restart<EngineSubject> from : states) {
            Script script = from.subject().marked().script();
            List<Operation> operations = script.spareRun(plans.size(), OPERATIONS_AFTER_A_LOSS);
            plans.add(new Recorder.Plan(
                    script.havingMade(operations), operations, Life.ONE, EngineRecording.Limit.NONE, from));
        }
        List<EngineRecording> recordings = record(plans, TraceOptions.PLAIN);
        return IntStream.range(0, recordings.size())
                .mapToObj(i -> add(
                        recordings.get(i),
                        recordings.get(i).marked,
                        states.get(i).asEarlier(),
                        0))
                .toList();
    }

    @Override
    public List<Recorded<EngineSubject, WrongAnswer>> recordShorter(
            Cause<EngineSubject, WrongAnswer> cause, Duration time) throws IOException {
        List<Recorder.Plan> plans = FewerOperations.of(cause).stream()
                .limit(time.toNanos() / (1 + recorder.nanosPerLife()))
                .toList();
        return record(plans, TraceOptions.PLAIN).stream()
                .map(recording ->
                        recorded(recording, new EngineSubject(recording.marked, recording.files.model(), null), 0))
                .toList();
    }

    @Override
    public List<Map<Integer, List<String>>> stacksOf(List<Cause<EngineSubject, WrongAnswer>> causes)
            throws IOException {
        return CallStacks.of(causes, recorder, seed);
    }

    private List<EngineRecording> record(List<Recorder.Plan> plans, TraceOptions trace) throws IOException {
        return recorder.record(
                plans, trace, seed, number -> context.progress().accept("recording " + number + " of " + plans.size()));
    }

    private Recorded<EngineSubject, WrongAnswer> add(
            EngineRecording recording, MarkedHistory marked, Recording.@Nullable Earlier earlier, double weight) {
        EngineSubject subject = new EngineSubject(marked, recording.files.model(), earlier);
        subjects.add(subject);

        endings.addAll(recording.endings);
        for (Refusal refusal : observer.judgeThrows(recording)) {
            if (refused.add(refusal.what())) {
                scope.untested().add(EngineScope.refused(refusal));
            }
        }
        String failure = recording.failure;
        if (failure != null && recording.hadAFault() && marked.history().acknowledged() == 0) {
            scope.notes().add("after a call was made to fail in the first creation, " + failure);
        } else if (failure != null) {
            boolean crashed =
                    earlier != null || recording.endings.stream().anyMatch(ending -> ending != Life.Ending.CLOSE);
            scope.fallShort((crashed || recording.hadAFault()
                            ? "the engine fails in a life after a crash or a fault: "
                            : "the engine fails without any crash: ")
                    + failure);
        }
        return recorded(recording, subject, weight);
    }

    private static Recorded<EngineSubject, WrongAnswer> recorded(
            EngineRecording recording, EngineSubject subject, double weight) {
        EngineRecording.Wrong wrong = recording.wrong;
        return new Recorded<>(
                subject,
                weight,
                wrong == null ? null : Cause.seenLive(subject, wrong.answer(), new Mistake.SeenLive(wrong.when())));
    }

    @Override
    public void describeScope() {
        if (subjects.stream().noneMatch(EngineSubject::keptAnything)) {
            scope.fallShort("no state kept any value, so there is no verdict");
        }
        Scope own = new Scope();
        EngineScope.addTo(own, subjects, endings);
        scope.tested().addAll(0, own.tested());
        scope.untested().addAll(0, own.untested());
    }

    @Override
    public List<String> keep(FailingCrash<EngineSubject, WrongAnswer> failing, KeptFinding kept) throws IOException {
        return keeper.keep(failing, kept);
    }

    @Override
    public List<String> scratch() {
        return scratch.globsThatMatched();
    }

    @Override
    public long subjectNanos() {
        return observer.engineNanos();
    }
}
