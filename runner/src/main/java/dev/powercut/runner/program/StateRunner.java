package dev.powercut.runner.program;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.WorkingDirectory;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.Program;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.process.MountNamespace;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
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

    /** One for the observer, and some for the work that follows it. */
    private static final int MOST_SHELLS = 8;

    private final Program program;
    private final List<String> launcher;
    private final View seen;
    private final View real;
    private final WorkingDirectory directory;
    private final Set<String> notes;
    private final Map<String, ResidentShell> shells = new LinkedHashMap<>();
    private long commandNanos;

    private StateRunner(Program program, List<String> launcher, View seen, View real, Set<String> notes)
            throws IOException {
        this.program = program;
        this.launcher = launcher;
        this.seen = seen;
        this.real = real;
        this.notes = notes;
        directory = new WorkingDirectory(real.directory());
        real.input().reset();
    }

    /** What is noticed on the way goes to {@code notes}. */
    static StateRunner at(Path recorded, Program program, Set<String> notes) throws IOException {
        View view = View.of(recorded, requireNonNull(recorded.getParent()));
        return new StateRunner(program, List.of(), view, view, notes);
    }

    /** Null where the system gives us no mount namespace. */
    @Nullable
    StateRunner another() throws IOException {
        Path parent = requireNonNull(seen.directory().getParent());
        Path own = Files.createTempDirectory(parent, "station-");
        List<String> words = MountNamespace.launcher(Map.of(parent, own), own);
        return words.isEmpty()
                ? null
                : new StateRunner(
                        program,
                        words,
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
        ResidentShell shell = shells.get(command);
        if (shell == null || !shell.isOpen()) {
            if (shell != null || shells.size() == MOST_SHELLS) {
                endShells();
            }
            shell = newShell(command);
            shells.put(command, shell);
        }
        long start = System.nanoTime();
        CommandResult result = shell.run(timeout, whole);
        commandNanos += System.nanoTime() - start;
        return result;
    }

    /** In a new shell, and with all that the command says. */
    CommandResult runAfresh(String command, Duration timeout) throws IOException {
        real.input().reset();
        return newShell(command).runAndClose(timeout);
    }

    boolean readItsInput() throws IOException {
        return real.input().wasRead();
    }

    long commandNanos() {
        return commandNanos;
    }

    private ResidentShell newShell(String command) throws IOException {
        return new ResidentShell(
                launcher,
                program,
                command,
                seen,
                left -> notes.add(ProgramText.leftRunning(program.judged().option(), left)));
    }

    private void endShells() throws IOException {
        for (ResidentShell shell : shells.values()) {
            shell.close();
        }
        shells.clear();
    }

    @Override
    public void close() throws IOException {
        try (directory) {
            endShells();
        }
        if (!real.equals(seen)) {
            FileTrees.delete(requireNonNull(real.directory().getParent()));
        }
    }
}
