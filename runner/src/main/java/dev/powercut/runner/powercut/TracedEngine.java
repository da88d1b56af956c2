package dev.powercut.runner.powercut;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.image.WorkingDirectory;
import dev.powercut.oracle.kv.Driver;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Snapshot;
import dev.powercut.oracle.kv.recorded.Script;
import dev.powercut.runner.crash.HangBudget;
import dev.powercut.runner.process.CallEnd;
import dev.powercut.runner.process.OwnJvm;
import dev.powercut.runner.process.Worker;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.runner.process.Workspace;
import dev.powercut.runner.record.Tracer;
import dev.powercut.worker.load.EngineSpec;
import dev.powercut.worker.powercut.RecordedLife;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** An engine's worker under the recorder, and the directory in which it is recorded. Once it is closed, no process is left. */
final class TracedEngine implements AutoCloseable {
    private final EngineSpec engine;
    private final Tracer tracer;
    private final Worker worker;
    private final WorkingDirectory directory;
    private final Duration timeout;
    private final boolean injectsFaults;

    /** It takes over the tracer, which records {@code place}. */
    TracedEngine(EngineSpec engine, WorkerJvm jvm, Path place, Tracer tracer, boolean injectsFaults, Duration timeout) {
        this.engine = engine;
        this.tracer = tracer;
        this.injectsFaults = injectsFaults;
        // Recording slows an engine down, and each open after a kill is a recovery.
        this.timeout = HangBudget.longest(timeout);
        Workspace.discard(place);
        directory = new WorkingDirectory(place);
        worker = new Worker(jvm.on(tracer.machine()));
    }

    /** Makes the directory what the calls so far have left, with nothing lost. */
    void restore(LiveFiles files) throws IOException {
        files.unlinkScratch();
        directory.become(files.model().intactAt(files.point()));
    }

    CallEnd<Snapshot> open(LiveFiles files, Script script) throws IOException {
        tracer.recordInto(files);
        return paused(worker.call(
                new RecordedLife.Open(engine, directory.path(), script),
                Worker.PATIENCE,
                loaded -> worker.changeTimeout(timeout)));
    }

    CallEnd<Driver.Outcome> operate(LiveFiles files, List<Operation> operations, int afterFailure) throws IOException {
        tracer.recordInto(files);
        return paused(worker.call(new RecordedLife.Operate(operations, afterFailure), timeout));
    }

    CallEnd<Optional<Finding>> close(LiveFiles files) throws IOException {
        tracer.recordInto(files);
        return paused(worker.call(new RecordedLife.Close(), timeout));
    }

    boolean hasOpenFiles() {
        return tracer.hasOpenFiles();
    }

    boolean injectsFaults() {
        return injectsFaults;
    }

    /** Empty unless the options ask for stacks. */
    List<String> stackOf(FileCall call) {
        return tracer.stackOf(call);
    }

    private <R> CallEnd<R> paused(CallEnd<R> end) throws IOException {
        tracer.pause();
        OwnJvm.trimHeap();
        return end;
    }

    /** Throws unless replaying the calls gives the real directory, byte for byte. */
    void check() throws IOException {
        tracer.check();
    }

    /** The next open gets a new process. */
    void endProcess() throws IOException {

        worker.close();
    }

    /** An engine that remembers this path must not find its files there while it is judged elsewhere. */
    @Override
    public void close() throws IOException {
        try (directory;
                tracer) {
            endProcess();
        }
    }
}
