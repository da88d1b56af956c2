package dev.powercut.runner.powercut;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.PathGlobs;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Shape;
import dev.powercut.oracle.kv.recorded.Obligation;
import dev.powercut.oracle.kv.recorded.Script;
import dev.powercut.reports.powercut.EngineNarrator;
import dev.powercut.reports.powercut.PowercutFinding;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.runner.crash.HangBudget;
import dev.powercut.runner.crash.Harness;
import dev.powercut.runner.crash.KeptFinding;
import dev.powercut.runner.crash.Trial;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.engines.EngineWorkers;
import dev.powercut.runner.process.ReadOnlyCopy;
import dev.powercut.runner.process.Worker;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.runner.process.Workspace;
import dev.powercut.worker.load.EngineSpec;
import dev.powercut.worker.load.FileSizing;
import dev.powercut.worker.powercut.Describe;
import dev.powercut.worker.powercut.OpenStates;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A key-value engine for the pipeline. Its workers last from seed to seed, until it is closed. */
final class EngineHarness implements Harness {
    private final PowercutOptions options;
    private final EngineSpec engine;
    private final Workplace workplace;
    private final WorkerJvm jvm;
    private final EngineObserver observer;
    private final PathGlobs scratch = new PathGlobs("--scratch", List.of());
    private final Recorder recorder;
    private final KeptEngine keeper;
    private Describe.@Nullable Description description;

    EngineHarness(PowercutOptions options) {
        this.options = options;
        engine = options.engine()
                .spec()
                .withSmallFiles(FileSizing.POWERCUT)
                .withTimeout(HangBudget.longest(options.crash().timeout()));
        options.crash().scratch().forEach(scratch::add);
        engine.scratch().forEach(scratch::add);
        workplace = new Workplace(options.crash(), options.engine().startingState());
        jvm = EngineWorkers.confine(
                WorkerJvm.standard().shortLived().withClassArchive("powercut", this::train), workplace.temporary());
        observer = new EngineObserver(engine, jvm, workplace, options.crash());
        recorder = new Recorder(
                engine, jvm, workplace, observer, scratch, options.crash().timeout());
        keeper = new KeptEngine(options.engine(), workplace.recorded());
    }

    @Override
    public String title() {
        return options.engine().spec().title();
    }

    @Override
    public Workplace workplace() {
        return workplace;
    }

    @Override
    public Trial<?, ?> begin(Trial.Context context) throws IOException {
        return new EngineTrial(options, context, description(), recorder, observer, scratch, keeper);
    }

    @Override
    public void requireSoundStart(KeptFinding kept, Path start) throws IOException {
        observer.describe(DirectoryImage.read(start), options.promise(), options.writers());
    }

    /** A typical job, so that its classes go into the workers' archive. */
    private void train(Worker worker) {
        Contract contract = new Contract(Promise.DURABLE, false, false, false, true, true, 1);
        Script script = Script.of(1, new Shape(Shape.Style.USUAL, 60, 8, Shape.USUAL_SIZES, 1, 1), contract, true);
        Path directory = workplace.temporary().resolve("training");
        directory.toFile().mkdir();
        EngineSpec forge = EngineSpec.FORGE.withSmallFiles(FileSizing.POWERCUT);
        worker.call(new Describe(forge, directory, Promise.DURABLE, 0), Worker.PATIENCE);
        worker.call(
                new OpenStates(forge, 0, script, List.of(new OpenStates.State(directory, script.operations()))),
                Worker.PATIENCE);
    }

    private Describe.Description description() throws IOException {
        if (description == null) {
            workplace.prepare(Worker.PATIENCE);
            description = observer.describe(workplace.start(), options.promise(), options.writers());
            description.scratch().forEach(scratch::add);
        }
        return description;
    }

    @Override
    public Optional<String> brokenIn(KeptFinding kept) throws IOException {
        Obligation owed = keeper.load(kept);
        List<Path> former = kept.get("recorded-at").isEmpty() ? List.of() : List.of(Path.of(kept.get("recorded-at")));
        try (ReadOnlyCopy copy = ReadOnlyCopy.of(
                        kept.data(),
                        former,
                        scratch.globs(),
                        options.engine().startingState().outside());
                Worker worker = new Worker(jvm.on(copy.machine()))) {
            StateAnswers answers =
                    new StateAnswers(worker, HangBudget.longest(options.crash().timeout()), new HangBudget());
            answers.make(opening(copy.path(), owed));
            return Optional.ofNullable(owed.brokenBy(answers.observations().get(0)))
                    .map(finding -> finding.verdict().label() + ": " + EngineNarrator.summary(finding));
        }
    }

    /**
     * A recording needs a traced process, which a debugger does not follow. So the calling thread makes a seed's usual
     * operations again, and then each recovery that went wrong and that a worker survives.
     */
    void reenact(PowercutResult result) {
        try {
            reenactOrThrow(result);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void reenactOrThrow(PowercutResult result) throws IOException {
        Contract contract = description().contract();
        Script script = Script.of(
                result.seed(),
                Shape.draw(result.seed(), contract, options.fixed()).get(0),
                contract,
                false);
        Workspace.discard(workplace.recorded());
        workplace.start().writeTo(workplace.recorded());
        new OpenStates(engine, -1, script, List.of(new OpenStates.State(workplace.recorded(), script.operations())))
                .run(step -> {});
        for (PowercutFinding finding : result.findings()) {
            KeptFinding kept = finding.kept().isEmpty() ? null : KeptFinding.load(Path.of(finding.kept()));
            if (kept != null && !brokenIn(kept).orElse("").contains("no answer")) {
                Workspace.discard(workplace.recorded());
                FileTrees.copy(kept.data(), workplace.recorded());
                opening(workplace.recorded(), keeper.load(kept)).run(step -> {});
            }
        }
    }

    private OpenStates opening(Path copy, Obligation owed) {
        return new OpenStates(engine, -1, owed.script(), List.of(new OpenStates.State(copy, owed.followUp())));
    }

    @Override
    public void close() {
        observer.close();
        workplace.close();
    }
}
