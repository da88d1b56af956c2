package dev.powercut.oracle.trace;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.image.RawNames;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One {@link LiveFiles} being filled, over as many lives as leave it as it was. */
final class ActiveRecording {
    final RecordedDirectory directory;
    final CallOrder order;
    private final FileSystemModel model;
    private final MappedFiles mapped;
    private int pausedAt;
    private List<FileCall> lastCall = List.of();

    ActiveRecording(
            LiveFiles files,
            Path root,
            Surroundings surroundings,
            Collection<TracedThread> threads,
            @Nullable Watch watch) {
        directory = new RecordedDirectory(files, root, watch != null);
        model = files.model();
        mapped = new MappedFiles(directory, threads);
        CallInterpreter interpreter = new CallInterpreter(directory, surroundings, mapped);
        order = watch == null ? new Races(interpreter) : new Gate(interpreter, watch, mapped);
    }

    void pause() {

        pausedAt = model.calls().size();
        lastCall = List.copyOf(model.calls().subList(Math.max(0, pausedAt - 1), pausedAt));
    }

    /** Whether what the program has open still means the same, since nothing but marks came after the pause. */
    boolean isUnchanged() {
        List<FileCall> calls = model.calls();
        return directory.files.model().equals(model)
                && calls.size() >= pausedAt
                && calls.subList(pausedAt - lastCall.size(), pausedAt).equals(lastCall)
                && calls.subList(pausedAt, calls.size()).stream().allMatch(FileCall.Mark.class::isInstance);
    }

    boolean isOf(LiveFiles files, Path root) {
        return directory.files.equals(files) && directory.root.equals(RawNames.of(root));
    }

    void close() {
        order.close();
        mapped.close();
    }
}
