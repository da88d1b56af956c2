package dev.powercut.runner.crash;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.runner.engines.StartingState;
import dev.powercut.runner.process.Protection;
import dev.powercut.runner.process.Supervisor;
import dev.powercut.runner.process.Workspace;
import dev.powercut.runner.record.TraceOptions;
import dev.powercut.runner.record.Tracer;
import dev.powercut.worker.calls.Rules;
import dev.powercut.worker.files.FileJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The directories of a run: one for the recorded directory and the states, and one for temporary files. */
public final class Workplace implements AutoCloseable {
    private static final Path TEMPORARY = Path.of(System.getProperty("java.io.tmpdir"));
    private static final Path MEMORY = Path.of("/dev/shm");

    /** A container's is often 64 MiB, and a subject that finds it full would be blamed. */
    private static final long LEAST_ROOM = 512L << 20;

    private final Workspace states;

    /** Not in memory, which is often mounted so that no native library loads. */
    private final Workspace temporary;

    private final StartingState state;
    private final boolean isOwnFileSystem;
    private final Protection protection;
    private final RoomWatch room;

    private DirectoryImage start = DirectoryImage.EMPTY;

    public Workplace(CrashOptions options, StartingState state) {
        Supervisor.startEarly();
        this.state = state;
        isOwnFileSystem = options.workDirectory() == null;
        requireRoomForFindings(options.directory());
        states = Workspace.in(
                Objects.requireNonNullElseGet(options.workDirectory(), Workplace::fastStorage), "powercut-");
        temporary = Workspace.in(Objects.requireNonNullElse(options.workDirectory(), TEMPORARY), "powercut-");
        protection = new Protection(state.outside(), List.of(states.root(), temporary.root()));
        SupervisedFiles.install();
        room = new RoomWatch(List.of(states.root(), temporary.root()));
    }

    /** A subject that is refused {@code O_DIRECT}, or may not run a script among its files, would fail, or take another path, because of us. */
    private static Path fastStorage() {
        return Stream.of(MEMORY, TEMPORARY, Path.of("/var/tmp"))
                .filter(each -> Files.isWritable(each) && each.toFile().getUsableSpace() >= LEAST_ROOM)
                .filter(Workplace::runsPrograms)
                .filter(Workplace::allowsDirectIo)
                .findFirst()
                .orElse(TEMPORARY);
    }

    /** tmpfs refuses it before Linux 6.6. */
    private static boolean allowsDirectIo(Path directory) {
        try (Workspace probe = Workspace.in(directory, "powercut-")) {
            return Supervisor.call(new FileJob.CreateDirect(RawNames.of(probe.resolve("direct"))));
        }
    }

    /** On a noexec mount, the kernel calls no file executable. */
    private static boolean runsPrograms(Path directory) {
        try {
            Path probe = Files.createTempFile(directory, "powercut-", null);
            boolean runs = probe.toFile().setExecutable(true) && Files.isExecutable(probe);
            Files.delete(probe);
            return runs;
        } catch (IOException unusable) {
            return false;
        }
    }

    private static void requireRoomForFindings(Path directory) {
        Path existing = directory.toAbsolutePath();
        while (!Files.exists(existing) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            throw new CannotRunException("--dir " + directory + ": findings cannot be kept there, since " + existing
                    + " is not a writable directory");
        }
    }

    /** Makes the starting state where it will be recorded, since a setup may store that path, and then sets it aside. */
    public void prepare(Duration timeout) throws IOException {
        prepare(timeout, null);
    }

    /** {@code more} works there after the setup. */
    public void prepare(Duration timeout, @Nullable Runnable more) throws IOException {
        if (!state.isEmpty() || more != null) {
            state.makeIn(Files.createDirectory(recorded()), timeout, protection);
            if (more != null) {
                more.run();
            }
            start = DirectoryImage.read(Files.move(recorded(), states.resolve("start")))
                    .withDisks(state.disks().stream().map(RawNames::exactly).toList());
        }
    }

    /** Unlike a state, this copy is not dated back: no power loss lies between the setup and the subject. */
    public void copyStartToRecorded() throws IOException {
        if (start.equals(DirectoryImage.EMPTY)) {
            Files.createDirectory(recorded());
        } else {
            FileTrees.copy(states.resolve("start"), recorded());
        }
    }

    /** Call it before any verdict, with what the subject printed in failures that no injected fault explains. */
    public void requireRoom(String complaints) {
        room.requireRoom(complaints);
    }

    /** So many of that size take at most half of the room, since a subject that finds none would be blamed. */
    public int statesThatFit(long bytes) {
        return (int) Math.min(Integer.MAX_VALUE, 1 + states.root().toFile().getUsableSpace() / 2 / Math.max(1, bytes));
    }

    public Protection protection() {
        return protection;
    }

    /** For commands that work where the subject is recorded. */
    public Rules rules() {
        return rulesIn(recorded());
    }

    public Rules rulesIn(Path directory) {
        return protection.rulesIn(
                directory, state.disks().stream().map(RawNames::exactly).toList(), isOwnFileSystem);
    }

    public Tracer newTracer(TraceOptions options) {
        return new Tracer(protection, rules(), options);
    }

    public DirectoryImage start() {
        return start;
    }

    /** Where the subject is recorded. Between recordings, nothing is there. */
    public Path recorded() {
        return states.resolve("recorded");
    }

    public Workspace states() {
        return states;
    }

    public Path temporary() {
        return temporary.root();
    }

    @Override
    public void close() {
        room.close();
        states.close();
        temporary.close();
    }
}
