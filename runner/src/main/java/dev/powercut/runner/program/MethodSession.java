package dev.powercut.runner.program;

import dev.powercut.engine.shell.Descriptors;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.Program;
import dev.powercut.runner.process.CallEnd;
import dev.powercut.runner.process.Machine;
import dev.powercut.runner.process.Worker;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.worker.program.MethodCall;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;

/** Methods of a test class, in a worker that stays warm from one to the next. */
final class MethodSession extends Session {
    /** A method that leaves a file open does so at once, or when it throws. */
    private static final int CALLS_IN_DOUBT = 8;

    private final ProgramOptions options;
    private final String classPath;
    private final Worker worker;
    private int calls;
    private boolean threw;

    MethodSession(ProgramOptions options, View view, Machine machine, Path temporary) {
        super(options.program(), view);
        this.options = options;
        classPath = options.classPath().toString();
        worker = new Worker(WorkerJvm.standard()
                .shortLived()
                .withClassArchive("methods", trainee -> trainee.call(job(MethodCall.LOOK, 0), Worker.PATIENCE))
                .withOptions("-Djava.io.tmpdir=" + temporary)
                .on(machine));
        worker.start();
    }

    @Override
    CommandResult execute(String name, String method, Duration timeout) {
        return method.equals(Program.NO_WORK)
                ? CommandResult.of(CommandResult.End.EXITED, 0, "", true)
                : call(method, 0, step -> {}, timeout);
    }

    /** See {@link MethodCall}. */
    CommandResult call(String method, int firstStep, Consumer<String> steps, Duration timeout) {
        leave(false, timeout);
        CallEnd<MethodCall.Reply> end = worker.call(job(method, firstStep), timeout, steps);
        if (end instanceof CallEnd.Done<MethodCall.Reply> done) {
            calls++;
            threw = !done.reply().thrown().isEmpty();
            return CommandResult.of(
                            threw ? CommandResult.End.THREW : CommandResult.End.EXITED,
                            0,
                            RawNames.raw(done.reply().text()),
                            true)
                    .withErrors(done.reply().thrown());
        }
        calls = 0;
        CommandResult result = end instanceof CallEnd.Died<?> died
                ? CommandResult.of(CommandResult.End.EXITED, died.exitStatus(), "", true)
                        .by("the JVM of " + method + "()")
                : CommandResult.of(CommandResult.End.HUNG, 0, "", true);
        return result.withErrors(end.lastOutput().lines().toList());
    }

    private MethodCall job(String method, int firstStep) {
        return new MethodCall(
                classPath, options.test(), method, view.directory().toString(), firstStep);
    }

    /** What has a file open may still write it, or hold its lock. Only the end of its process stops that. */
    @Override
    boolean leave(boolean tidily, Duration timeout) {
        if (calls > 0
                && (tidily || threw || calls <= CALLS_IN_DOUBT)
                && ProcessHandle.of(worker.start()).stream()
                        .flatMap(process -> Descriptors.of(process).stream())
                        .anyMatch(file -> file.startsWith(view.directory()))) {
            worker.close();
            calls = 0;
        }
        threw = false;
        return true;
    }

    @Override
    void refresh() {
        if (calls > 0) {
            close();
        }
    }

    @Override
    public void close() {
        try {
            if (calls > 0 && !Thread.currentThread().isInterrupted()) {
                worker.call(job(MethodCall.AFTER_ALL, 0), options.crash().timeout());
            }
        } finally {
            worker.close();
            calls = 0;
        }
    }
}
