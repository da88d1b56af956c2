package dev.powercut.runner.program;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.IntactOutputs;
import dev.powercut.oracle.program.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs a program's commands on one machine, in one directory, which may hold one state after another. */
abstract class Session implements AutoCloseable {

    final Program program;
    final View view;

    /** The names of the processes that the last command left running. They have been killed. */
    List<String> left = List.of();

    /** Is applied to all that commands print. */
    UnaryOperator<String> spelling = UnaryOperator.identity();

    Session(Program program, View view) {
        this.program = program;
        this.view = view;
    }

    /** @param name of the command, for a message */
    abstract CommandResult execute(String name, String command, Duration timeout);

    /** Afterwards nothing uses the directory, until the next command. Returns whether that was reached {@code tidily}. */
    abstract boolean leave(boolean tidily, Duration timeout);

    /** The next command is to know nothing of those before it, and to have the best of chances. */
    abstract void refresh();

    @Override
    public abstract void close();

    final CommandResult run(String name, String command, Duration timeout) {
        CommandResult result = execute(name, command, timeout);
        return spelling.equals(UnaryOperator.identity())
                ? result
                : CommandResult.of(result.end(), result.status(), spelling.apply(result.output()), true)
                        .withErrors(result.errors().stream().map(spelling).toList())
                        .by(result.other());
    }

    /** @param printed what the steps had printed, for a check. With null, one that goes with an observer is left out. */
    final CommandResult observe(byte @Nullable [] printed, Duration timeout) throws IOException {
        return observe(printed, view.output(), timeout);
    }

    /** @param file where the runner finds what the check knows as {@code $POWERCUT_OUTPUT} */
    final CommandResult observe(byte @Nullable [] printed, Path file, Duration timeout) throws IOException {
        String check = printed == null ? null : program.check();
        if (check != null) {
            Files.write(file, printed);
        }
        CommandResult result = run(program.observer(), program.command(), timeout);
        if (check == null || program.observe() == null || !result.succeeded()) {
            return result;
        }
        CommandResult checked = run("--check", check, timeout);
        return checked.succeeded() ? result : checked.other().isEmpty() ? checked.by("--check") : checked;
    }

    /**
     * Does the work after an observation that gave {@code first}, and observes again. A server is restarted in between,
     * and must then have what it had before: its recovery may rightly change what work does, as by skipping some ids.
     */
    final IntactOutputs.Done goOn(IntactOutputs.Work work, CommandResult first, Duration timeout) throws IOException {
        CommandResult result = run("the work after a recovery", work.command(), timeout);
        if (!result.succeeded()) {
            return new IntactOutputs.Done(work, result, null);
        }
        IntactOutputs.Work owed = work;
        if (program.form() == Program.Form.CLIENTS) {
            CommandResult live = work.command().equals(Program.NO_WORK) ? first : observe(null, timeout);
            if (!live.succeeded()) {
                return new IntactOutputs.Done(work, result, live);
            }
            owed = live.printsAs(first) ? work : new IntactOutputs.Work(work.command(), live);
            leave(program.promise() == Promise.ATOMIC, timeout);
        }
        return new IntactOutputs.Done(owed, result, observe(null, timeout));
    }
}
