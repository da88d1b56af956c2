package dev.powercut.runner.program;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.WorkingDirectory;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.Program;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.process.Machine;
import dev.powercut.runner.process.UserCommand;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where one thread runs the user's command on one state after another. The command always finds its state at the path
 * where the steps ran, since a program may have stored or may print that. For the first runner that path is real; the
 * others each have a mount namespace, in which their own directory lies there.
 */
final class StateRunner implements Closeable {
    /** A larger state is not written anew even for a fresh look. */
    private static final long LARGEST_REWRITE = 64 << 20;

    private final Program program;
    private final Workplace workplace;
    private final Machine machine;
    private final View seen;
    private final View real;
    private final WorkingDirectory directory;
    private final Set<String> notes;
    private long commandNanos;

    private StateRunner(Program program, Workplace workplace, Machine machine, View seen, View real, Set<String> notes)
            throws IOException {
        this.program = program;
        this.workplace = workplace;
        this.machine = workplace.protection().watch(machine);
        this.seen = seen;
        this.real = real;
        this.notes = notes;
        directory = new WorkingDirectory(real.directory());
        real.input().reset();
    }

    /** What is noticed on the way goes to {@code notes}. */
    static StateRunner at(Workplace workplace, Program program, Set<String> notes) throws IOException {
        View view = View.of(workplace.recorded(), workplace.states().root());
        return new StateRunner(program, workplace, Machine.of(workplace.rules()), view, view, notes);
    }

    /** Null where the system gives us no mount namespace. */
    @Nullable
    StateRunner another() throws IOException {
        Path parent = requireNonNull(seen.directory().getParent());
        Path own = Files.createTempDirectory(parent, "station-");
        Machine covered = Machine.inNamespaces(workplace.rules(), Map.of(parent, own), false);
        return covered == null
                ? null
                : new StateRunner(
                        program,
                        workplace,
                        covered,
                        seen,
                        View.of(own.resolve(seen.directory().getFileName()), own),
                        notes);
    }

    /** Makes the directory that state, for the commands that follow. {@code output} is what a check is told. */
    void build(DirectoryImage state, byte[] output) throws IOException {
        directory.become(state);
        if (program.judged() == Program.Judged.BY_CHECK) {
            Files.write(real.output(), output);
        }
    }

    /** The same in a new directory: the order in which names are listed shows what it held before. */
    void buildAfresh(DirectoryImage state, byte[] output) throws IOException {
        if (state.bytes() <= LARGEST_REWRITE) {
            directory.close();
        }
        build(state, output);
    }

    /** Removes the directory, until the next state is built. */
    void vacate() throws IOException {
        directory.close();
    }

    /** @param whole whether to keep the command's output */
    CommandResult run(String command, Duration timeout, boolean whole) throws IOException {
        CommandResult result = runOn(machine, command, timeout);
        return whole ? result : result.withoutWords();
    }

    private CommandResult runOn(Machine where, String command, Duration timeout) {
        String option = program.judged().option();
        long start = System.nanoTime();
        UserCommand.Outcome outcome =
                workplace.protection().run(option, seen.command(command, program), where, timeout);
        commandNanos += System.nanoTime() - start;
        outcome.left().stream().findFirst().ifPresent(left -> notes.add(ProgramText.leftRunning(option, left)));
        return outcome.result();
    }

    /** For the first runner: as if those files were not there. */
    CommandResult runWithout(Set<String> hidden, String command, Duration timeout) {
        try (Machine hiding = workplace.protection().machine(workplace.rules().hiding(hidden))) {
            return runOn(hiding, command, timeout);
        }
    }

    /** With all that the command says, and so that {@link #readItsInput} is about this run. */
    CommandResult runAfresh(String command, Duration timeout) throws IOException {
        real.input().reset();
        return run(command, timeout, true);
    }

    boolean readItsInput() throws IOException {
        return real.input().wasRead();
    }

    long commandNanos() {
        return commandNanos;
    }

    @Override
    public void close() throws IOException {
        try (directory) {
            machine.close();
        }
        if (!real.equals(seen)) {
            FileTrees.delete(requireNonNull(real.directory().getParent()));
        }
    }
}
