package dev.powercut.runner.program;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.WorkingDirectory;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.IntactOutputs;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.process.Machine;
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

    /** Such a state is written faster than it is compared, which also waits for a tick of the file system's clock. */
    private static final long SMALL_BYTES = 512 << 10;

    private static final int SMALL_NAMES = 16;

    private final Sessions sessions;
    private final Workplace workplace;
    private final Machine machine;
    private final Session session;
    private final View seen;
    private final View real;
    private final WorkingDirectory directory;
    private final Set<String> notes;
    private long commandNanos;

    /** Whether the state was written whole, and not by {@link #directory}. */
    private boolean isPlain;

    private StateRunner(
            Sessions sessions, Workplace workplace, Machine machine, View seen, View real, Set<String> notes)
            throws IOException {
        this.sessions = sessions;
        this.workplace = workplace;
        this.machine = workplace.protection().watch(machine);
        this.seen = seen;
        this.real = real;
        this.notes = notes;
        session = sessions.open(seen, machine, workplace.protection(), workplace.temporary());
        directory = new WorkingDirectory(real.directory());
        real.input().reset();
    }

    /** What is noticed on the way goes to {@code notes}. */
    static StateRunner at(Workplace workplace, Sessions sessions, Set<String> notes) throws IOException {
        View view = View.of(workplace.recorded(), workplace.states().root());
        return new StateRunner(sessions, workplace, Machine.of(workplace.rules()), view, view, notes);
    }

    /** Null where the system gives us no such namespaces. */
    @Nullable
    StateRunner another(boolean ownNetwork) throws IOException {
        Path parent = requireNonNull(seen.directory().getParent());
        Path own = Files.createTempDirectory(parent, "station-");
        Machine covered = Machine.inNamespaces(workplace.rules(), Map.of(parent, own), ownNetwork);
        return covered == null
                ? null
                : new StateRunner(
                        sessions,
                        workplace,
                        covered,
                        seen,
                        View.of(own.resolve(seen.directory().getFileName()), own),
                        notes);
    }

    /** Makes the directory that state, for the commands that follow. */
    void build(DirectoryImage state) throws IOException {
        if (state.bytes() <= SMALL_BYTES && state.paths().size() <= SMALL_NAMES) {
            vacate();
            isPlain = true;
            state.writeTo(real.directory());
        } else {
            if (isPlain) {
                vacate();
            }
            leave();
            directory.become(state);
        }
    }

    /** The same in a new directory: the order in which names are listed shows what it held before. */
    void buildAfresh(DirectoryImage state) throws IOException {
        if (state.bytes() <= LARGEST_REWRITE) {
            vacate();
        }
        build(state);
        real.input().reset();
    }

    /** See {@link Session#refresh}. */
    void refresh() {
        session.refresh();
    }

    /** Removes the directory, until the next state is built. */
    void vacate() throws IOException {
        leave();
        directory.close();
        if (isPlain) {
            FileTrees.delete(real.directory());
            isPlain = false;
        }
    }

    /** Ends a server, which would otherwise run until the next state. */
    void leave() {
        session.leave(false, Duration.ZERO);
    }

    /** See {@link Session#observe}. */
    CommandResult observe(byte @Nullable [] printed, Duration timeout) throws IOException {
        long start = System.nanoTime();
        CommandResult result = session.observe(printed, real.output(), timeout);
        commandNanos += System.nanoTime() - start;
        session.left.stream()
                .findFirst()
                .ifPresent(left -> notes.add(ProgramText.leftRunning(session.program.observer(), left)));
        return result;
    }

    /** See {@link Session#goOn}. */
    IntactOutputs.Done goOn(IntactOutputs.Work work, CommandResult first, Duration timeout) throws IOException {
        long start = System.nanoTime();
        IntactOutputs.Done done = session.goOn(work, first, timeout);
        commandNanos += System.nanoTime() - start;
        return done;
    }

    /** For the first runner: as if those files were not there. */
    CommandResult observeWithout(Set<String> hidden, byte @Nullable [] printed, Duration timeout) throws IOException {
        try (Machine hiding = workplace.protection().machine(workplace.rules().hiding(hidden));
                Session blind = sessions.open(seen, hiding, workplace.protection(), workplace.temporary())) {
            return blind.observe(printed, timeout);
        }
    }

    Machine machine() {
        return machine;
    }

    /** Since the last state that was built afresh. */
    boolean readItsInput() throws IOException {
        return real.input().wasRead();
    }

    long commandNanos() {
        return commandNanos;
    }

    @Override
    public void close() throws IOException {
        try (machine) {
            session.close();
            vacate();
        }
        if (!real.equals(seen)) {
            FileTrees.delete(requireNonNull(real.directory().getParent()));
        }
    }
}
