package dev.powercut.runner.powercut;

import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.WorkingDirectory;
import dev.powercut.runner.crash.Workplace;
import dev.powercut.runner.process.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;

/**
 * Builds states for workers. A small one gets a new name and new inodes, so that a lock which a failed open left behind
 * cannot trouble the next. With a starting image, each worker has one directory, in which only what differs is put back.
 */
final class StateDirectories implements AutoCloseable {
    private final Workplace workplace;
    private final AtomicLong names = new AtomicLong();
    private final Deque<WorkingDirectory> idle = new ConcurrentLinkedDeque<>();
    private volatile boolean atRecordedPath;

    StateDirectories(Workplace workplace) {
        this.workplace = workplace;
    }

    /** For an engine that works nowhere else. The caller then takes one state at a time. */
    void useRecordedPath(boolean use) {
        atRecordedPath = use;
    }

    boolean isAtRecordedPath() {
        return atRecordedPath;
    }

    boolean takesSeveral() {
        return !atRecordedPath && workplace.start() == DirectoryImage.EMPTY;
    }

    /** Gives {@code use} a directory for each image, for as long as it runs. */
    <R> R with(List<DirectoryImage> images, Function<List<Path>, R> use) {
        try {
            return atRecordedPath || takesSeveral()
                    ? inNewDirectories(images, use)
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

    private <R> R inNewDirectories(List<DirectoryImage> images, Function<List<Path>, R> use) throws IOException {
        List<Path> paths = new ArrayList<>();
        try {
            for (DirectoryImage image : images) {
                paths.add(atRecordedPath ? workplace.recorded() : nextPath());
                if (atRecordedPath) {
                    // Opened elsewhere, such an engine may have made it anew.
                    Workspace.discard(workplace.recorded());
                }
                image.writeTo(paths.get(paths.size() - 1));
            }
            return use.apply(paths);
        } finally {
            paths.forEach(Workspace::discard);
        }
    }

    private Path nextPath() {
        return workplace.states().resolve("state-" + names.incrementAndGet());
    }

    @Override
    public void close() {
        for (WorkingDirectory directory : idle) {
            try {
                directory.close();
            } catch (IOException ignored) {
                // It goes with the workspace.
            }
        }
    }
}
