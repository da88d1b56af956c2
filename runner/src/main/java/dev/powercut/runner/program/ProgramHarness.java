package dev.powercut.runner.program;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.PathGlobs;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.Program;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.PowercutFinding;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.crash.HangBudget;
import dev.powercut.runner.crash.Harness;
import dev.powercut.runner.crash.KeptFinding;
import dev.powercut.runner.crash.Trial;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.process.Machine;
import dev.powercut.runner.process.Workspace;
import dev.powercut.worker.program.MethodCall;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A program's steps for the pipeline. */
final class ProgramHarness implements Harness {
    private final ProgramOptions options;
    private final Workplace workplace;
    private final Sessions sessions;
    private final StepRecorder recorder;
    private boolean prepared;

    ProgramHarness(ProgramOptions options) {
        this.options = options;
        PathGlobs scratch = new PathGlobs("--scratch", List.of());
        options.scratch().forEach(scratch::add);
        sessions = new Sessions(options, Map.of());
        workplace = new Workplace(options.crash(), sessions.start());
        recorder = new StepRecorder(sessions, workplace, scratch);
    }

    @Override
    public String title() {
        return ProgramText.title(options.program());
    }

    @Override
    public Workplace workplace() {
        return workplace;
    }

    @Override
    public Trial<?, ?> begin(Trial.Context context) throws IOException {
        if (!prepared) {
            workplace.prepare(options.crash().timeout(), options.prepare() == null ? null : this::runPrepare);
            prepared = true;
        }
        return options.program().judged() == Program.Judged.BY_FILES
                ? new FileTrial(sessions, context, workplace, recorder)
                : new CommandTrial(sessions, context, workplace, recorder);
    }

    private void runPrepare() {
        String name = options.server() == null ? "--setup" : "--prepare";
        Duration timeout = HangBudget.longest(options.crash().timeout());
        View view = new View(
                workplace.recorded(), workplace.temporary().resolve("output"), new EmptyInput(Path.of("/dev/null")));
        try (Machine machine = workplace.protection().machine(workplace.rules());
                Session session = sessions.open(view, machine, workplace.protection(), workplace.temporary())) {
            CommandResult result = session.run(name, requireNonNull(options.prepare()), timeout);
            CannotRunException.refuseIf(!result.succeeded(), ProgramText.failure(name, "", result, timeout, false));
            CannotRunException.refuseIf(
                    !session.leave(true, timeout),
                    "after --prepare, the server did not stop on SIGTERM within " + timeout.toSeconds() + " s");
        }
    }

    @Override
    public Optional<String> brokenIn(KeptFinding kept) throws IOException {
        return new ReopenedFinding(kept, options).broken();
    }

    @Override
    public void requireSoundStart(KeptFinding kept, Path start) throws IOException {
        Optional<String> broken = new ReopenedFinding(kept.withData(start), options).brokenAtStart();
        if (broken.isPresent()) {
            throw new CannotRunException(
                    Texts.plain("the program fails on an intact copy too, so there is no verdict: " + broken.get()));
        }
    }

    /**
     * A debugger does not follow into a worker. So the calling thread runs a test method again, and then the observer on
     * each finding that a worker survives.
     */
    void reenact(PowercutResult result) {
        try {
            workplace.copyStartToRecorded();
            callHere(options.program().steps().get(0));
            for (PowercutFinding finding : result.findings()) {
                KeptFinding kept = finding.kept().isEmpty() ? null : KeptFinding.load(Path.of(finding.kept()));
                if (kept != null && !Boolean.parseBoolean(kept.get(KeptProgram.FATAL))) {
                    Workspace.discard(workplace.recorded());
                    FileTrees.copy(kept.data(), workplace.recorded());
                    callHere(options.program().command());
                    if (!kept.get("then").isEmpty()) {
                        Stream.of(kept.get("then"), options.program().command())
                                .filter(method -> !method.equals(Program.NO_WORK))
                                .forEach(this::callHere);
                    }
                }
            }
            callHere(MethodCall.AFTER_ALL);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Workspace.discard(workplace.recorded());
        }
    }

    private void callHere(String method) {
        try {
            new MethodCall(
                            options.classPath().toString(),
                            options.test(),
                            method,
                            workplace.recorded().toString(),
                            0)
                    .run(step -> {});
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("a worker has called it", e);
        }
    }

    @Override
    public void close() {
        try (workplace;
                sessions) {
            recorder.close();
        }
    }
}
