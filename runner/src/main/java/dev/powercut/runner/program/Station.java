package dev.powercut.runner.program;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.crash.Probe;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.WorkingDirectory;
import dev.powercut.oracle.program.CheckSubject;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.Program;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.process.MountNamespace;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where one thread runs the user's command on one state after another. The command always finds its state at the path
 * where the steps ran, since a program may have stored or may print that. For the first station that path is real; the
 * others each have a mount namespace, in which their own directory lies there.
 */
final class Station implements Closeable {
    /** A larger state is not written anew even for a fresh look. */
    private static final long LARGEST_REWRITE = 64 << 20;

    private final Program program;
    private final List<String> launcher;
    private final View seen;
    private final View real;
    private final WorkingDirectory directory;
    private final Set<String> notes;
    private @Nullable ResidentShell shell;
    private long commandNanos;

    private Station(Program program, List<String> launcher, View seen, View real, Set<String> notes)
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
    static Station at(Path recorded, Program program, Set<String> notes) throws IOException {
        View view = View.of(recorded, requireNonNull(recorded.getParent()));
        return new Station(program, List.of(), view, view, notes);
    }

    /** Null where the system gives us no mount namespace. */
    @Nullable
    Station another() throws IOException {
        Path parent = requireNonNull(seen.directory().getParent());
        Path own = Files.createTempDirectory(parent, "station-");
        List<String> words = MountNamespace.launcher(Map.of(parent, own), own);
        return words.isEmpty()
                ? null
                : new Station(
                        program,
                        words,
                        seen,
                        View.of(own.resolve(seen.directory().getFileName()), own),
                        notes);
    }

    /** @param whole whether to keep the command's output */
    CommandResult run(Probe<CommandResult> probe, Duration timeout, boolean whole) throws IOException {
        build(probe);
        if (shell == null || !shell.isOpen()) {
            endShell();
            shell = newShell();
        }
        long start = System.nanoTime();
        CommandResult result = shell.run(timeout, whole);
        commandNanos += System.nanoTime() - start;
        return result;
    }

    /** In a new shell, and in a new directory: the order in which names are listed shows what it held before. */
    CommandResult runAfresh(Probe<CommandResult> probe, Duration timeout) throws IOException {
        if (probe.image().bytes() <= LARGEST_REWRITE) {
            directory.close();
        }
        build(probe);
        real.input().reset();
        return newShell().runAndClose(timeout);
    }

    boolean readItsInput() throws IOException {
        return real.input().wasRead();
    }

    long commandNanos() {
        return commandNanos;
    }

    private void build(Probe<CommandResult> probe) throws IOException {
        directory.become(probe.image());
        if (probe.subject() instanceof CheckSubject subject) {
            Files.write(real.output(), subject.transcript().output(probe.context()));
        }
    }

    private ResidentShell newShell() throws IOException {
        return new ResidentShell(
                launcher,
                program,
                seen,
                left -> notes.add(ProgramText.leftRunning(program.judged().option(), left)));
    }

    private void endShell() throws IOException {
        if (shell != null) {
            shell.close();
        }
    }

    @Override
    public void close() throws IOException {
        try (directory) {
            endShell();
        }
        if (!real.equals(seen)) {
            FileTrees.delete(requireNonNull(real.directory().getParent()));
        }
    }
}
