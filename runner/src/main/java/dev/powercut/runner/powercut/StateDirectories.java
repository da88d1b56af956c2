package dev.powercut.runner.powercut;

import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.WorkingDirectory;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.process.Machine;
import dev.powercut.runner.process.Worker;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.runner.process.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Builds states for workers. A small one gets a new name and new inodes, so that a lock which a failed open left behind
 * cannot trouble the next. With a starting image, each worker has one directory, in which only what differs is put back.
 */
final class StateDirectories implements AutoCloseable {
    private final Workplace workplace;
    private final AtomicLong names = new AtomicLong();
    private final Deque<WorkingDirectory> idle = new ConcurrentLinkedDeque<>();

    /** For each worker that has a mount namespace, the directory that lies over the parent of the recorded path there. */
    private final Map<Worker, Path> homes = new ConcurrentHashMap<>();

    private final List<Machine> machines = new ArrayList<>();
    private volatile boolean atRecordedPath;

    StateDirectories(Workplace workplace) {
        this.workplace = workplace;
    }

    /** For an engine that works nowhere else. Of the workers that do not come from {@link #workerApart}, only one may then run. */
    void useRecordedPath(boolean use) {
        atRecordedPath = use;
    }

    /** A worker that finds a directory of its own at the recorded path; null where the system gives us no mount namespace. */
    @Nullable
    Worker workerApart(WorkerJvm jvm, boolean ownNetwork) throws IOException {
        Path home = Files.createDirectory(nextPath());
        Machine machine = Machine.inNamespaces(
                workplace.rules(), Map.of(workplace.states().root(), home), ownNetwork);
        if (machine == null) {
            return null;
        }
        machines.add(workplace.protection().watch(machine));
        Worker worker = new Worker(jvm.on(machine));
        homes.put(worker, home);
        return worker;
    }

    boolean isAtRecordedPath() {
        return atRecordedPath;
    }

    boolean takesSeveral() {
        return !atRecordedPath && workplace.start() == DirectoryImage.EMPTY;
    }

    /** Gives {@code use} the path at which that worker finds each image, for as long as it runs. */
    <R> R with(Worker worker, List<DirectoryImage> images, Function<List<Path>, R> use) {
        try {
            return atRecordedPath || takesSeveral()
                    ? inNewDirectories(worker, images, use)
                    : inWorkingDirectory(images.get(0), use);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private <R> R inWorkingDirectory(DirectoryImage image, Function<List<Path>, R> use) throws IOException {
        WorkingDirectory directory = Objects.requireNonNullElseGet(idle.poll(), () -> new WorkingDirectory(nextPath()));
        try {
            directory.become(image);
            return use.apply(List.of(directory.path()));
        } finally {
            idle.push(directory);
        }
    }

    private <R> R inNewDirectories(Worker worker, List<DirectoryImage> images, Function<List<Path>, R> use)
            throws IOException {
        Path recorded = homes.getOrDefault(worker, workplace.states().root())
                .resolve(workplace.recorded().getFileName());
        List<Path> paths = new ArrayList<>();
        try {
            for (DirectoryImage image : images) {
                paths.add(atRecordedPath ? recorded : nextPath());
                if (atRecordedPath) {
                    // Opened elsewhere, such an engine may have made it anew.
                    Workspace.discard(recorded);
                }
                image.writeTo(paths.get(paths.size() - 1));
            }
            return use.apply(atRecordedPath ? List.of(workplace.recorded()) : paths);
        } finally {
            paths.forEach(Workspace::discard);
        }
    }

    private Path nextPath() {
        return workplace.states().resolve("state-" + names.incrementAndGet());
    }

    @Override
    public void close() {
        homes.keySet().forEach(Worker::close);
        machines.forEach(Machine::close);
        for (WorkingDirectory directory : idle) {
            try {
                directory.close();
            } catch (IOException ignored) {
                // It goes with the workspace.
            }
        }
    }
}
