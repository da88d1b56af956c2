package dev.powercut.runner.powercut;

import dev.powercut.engine.RunClock;
import dev.powercut.oracle.SideBySide;
import dev.powercut.oracle.crash.Explorer;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.PathGlobs;
import dev.powercut.oracle.kv.Event;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.recorded.EngineSubject;
import dev.powercut.oracle.kv.recorded.Life;
import dev.powercut.oracle.kv.recorded.Script;
import dev.powercut.oracle.random.SeededRandom;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.runner.record.TraceOptions;
import dev.powercut.runner.record.Tracer;
import dev.powercut.worker.load.EngineSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Makes recordings of one engine, several in each traced process. That process is gone before any state is opened. */
final class Recorder {
    /**
     * What to record.
     *
     * @param from the crash state to start in; null for the starting state
     */
    record Plan(
            Script script,
            List<Operation> operations,
            List<Life> lives,
            EngineRecording.Limit limit,
            Explorer.@Nullable Restart<EngineSubject> from) {
        Plan(Script script, List<Life> lives, EngineRecording.Limit limit) {
            this(script, script.operations(), lives, limit, null);
        }

        Plan upTo(EngineRecording.Limit other) {
            return new Plan(script, operations, lives, other, from);
        }
    }

    private static final int SHORT = 200;

    private final EngineSpec engine;
    private final WorkerJvm jvm;
    private final Workplace workplace;
    private final EngineObserver observer;
    private final PathGlobs scratch;
    private final Duration timeout;

    private final Map<FileSystemModel, Plan> made = new WeakHashMap<>();
    private long nanos;
    private int lives;

    Recorder(
            EngineSpec engine,
            WorkerJvm jvm,
            Workplace workplace,
            EngineObserver observer,
            PathGlobs scratch,
            Duration timeout) {
        this.observer = observer;
        this.engine = engine;
        this.jvm = jvm;
        this.workplace = workplace;
        this.scratch = scratch;
        this.timeout = timeout;
    }

    /** Null for a recording that cannot be made again, since calls failed in it. */
    @Nullable
    Plan planOf(Recording recording) {
        return made.get(recording.model());
    }

    /** The mean time that short recordings have taken for each life. */
    long nanosPerLife() {
        return nanos / Math.max(1, lives);
    }

    /** Those of an engine that mostly waits are made side by side, unless they share a plan of faults. */
    List<EngineRecording> record(List<Plan> plans, TraceOptions trace, long seed, IntConsumer progress)
            throws IOException {
        boolean injectsFaults = !trace.faults().areOff();
        int lanes = Math.min(plans.size(), injectsFaults ? 1 : observer.recordingsSideBySide());
        EngineRecording[] recordings = new EngineRecording[plans.size()];
        AtomicInteger begun = new AtomicInteger();
        SideBySide.run("recorder", lanes, lane -> {
            Path place = lane == 0 ? workplace.recorded() : workplace.states().resolve("recorded-" + lane);
            Tracer tracer = lane == 0
                    ? workplace.newTracer(trace)
                    : new Tracer(observer::machineWith, workplace.rulesIn(place), trace);
            try (TracedEngine traced = new TracedEngine(engine, jvm, place, tracer, injectsFaults, timeout)) {
                for (int i = lane; i < plans.size(); i += lanes) {
                    progress.accept(begun.incrementAndGet());
                    recordings[i] = noted(traced, plans.get(i), seed);
                }
            }
        });
        return List.of(recordings);
    }

    private EngineRecording noted(TracedEngine traced, Plan plan, long seed) throws IOException {
        long start = RunClock.nanoTime();
        int operations = plan.operations().size();
        EngineRecording recording = recordOne(traced, plan, new SeededRandom(SeededRandom.mix(seed) + operations));

        synchronized (this) {
            if (!traced.injectsFaults()) {
                made.put(recording.files.model(), plan);
            }
            if (operations < SHORT) {
                nanos += RunClock.nanoTime() - start;
                lives += plan.lives().size();
            }
        }
        return recording;
    }

    private EngineRecording recordOne(TracedEngine traced, Plan plan, SeededRandom random) throws IOException {
        Explorer.Restart<EngineSubject> from = plan.from();
        DirectoryImage start = from == null ? workplace.start() : from.image();
        List<Event> before =
                from == null ? List.of() : from.subject().cutAt(from.crash().point());
        LiveFiles files = new LiveFiles(new FileSystemModel(start, scratch));
        return new EngineRecording(traced, files, plan.script(), before, plan.limit())
                .record(plan.operations(), plan.lives(), random);
    }
}
