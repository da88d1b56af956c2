package dev.powercut.runner.record;

import static java.util.Objects.requireNonNull;

import dev.powercut.engine.shell.Descriptors;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileType;
import dev.powercut.oracle.image.Inode;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.trace.IncompleteRecordingException;
import dev.powercut.runner.process.Machine;
import dev.powercut.runner.process.Protection;
import dev.powercut.worker.calls.OutsideFiles;
import dev.powercut.worker.calls.Rules;
import dev.powercut.worker.supervisor.Order;
import dev.powercut.worker.supervisor.Threads;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A machine whose calls on one directory are recorded. Methods that catch up throw {@link CannotRunException} if no
 * verdict can rest on the recording.
 */
public final class Tracer implements AutoCloseable {
    private final Machine machine;
    private final Path directory;
    private final EventSink sink;
    private @Nullable LiveFiles files;
    private boolean lifeHasEnded;
    private final Set<String> linkTargets = new HashSet<>();
    private Set<String> writtenOutside = Set.of();

    /** The rules name the directory. */
    public Tracer(Protection protection, Rules rules, TraceOptions options) {
        this(protection::machine, rules, options);
    }

    public Tracer(Function<Rules, Machine> machines, Rules rules, TraceOptions options) {
        boolean asks = !options.faults().areOff() || options.admits() != null;
        machine = machines.apply(rules.recorded(new Rules.Recorded(options.holdSeed(), asks, options.hasStacks())));
        directory = RawNames.path(rules.directory());
        sink = new EventSink(machine, options);
        machine.listen(sink::accept);
    }

    public Machine machine() {
        return machine;
    }

    /**
     * Call it before a command starts, and to end a pause. What happened during the pause is added now, unless the
     * files were rewound or got anything but marks.
     */
    public void recordInto(LiveFiles target) {
        sink.pause();
        boolean anew = !sink.isStillFor(target);
        if (anew) {
            sink.switchTo(target);
            noteLinksIn(target.model().intactAt(target.point()));
        }
        if (anew || lifeHasEnded) {
            machine.order(new Order.BeginLife(anew));
        }
        files = target;
        lifeHasEnded = false;
        sink.resume();
    }

    /** The listener gets what commands write to their standard output, in order with the calls. It may add marks. */
    public void onOutput(Consumer<byte[]> listener) {
        sink.onOutput(listener);
    }

    /** Catches up, and leaves the files to the caller until the next {@link #recordInto}. */
    public void pause() {
        machine.order(new Order.CatchUp());
        try {
            sink.catchUpAndPause();
        } catch (IncompleteRecordingException e) {
            throw incomplete(String.valueOf(e.getMessage()));
        }
    }

    /** Ends a life: pauses, and makes sure that the recorded calls give the real directory, byte for byte. */
    public void check() throws IOException {
        pause();
        lifeHasEnded = true;
        FileSystemModel model = requireNonNull(files, "nothing is recorded").model();
        DirectoryImage intact = model.intactAt(model.calls().size());
        noteLinksIn(intact);
        OutsideFiles.Report outside = machine.order(new Order.ReportOutside(linkTargets));
        outside.data().forEach((path, sign) -> {
            if (!model.isScratch(path.substring(path.lastIndexOf('/') + 1))) {
                throw dataOutside(RawNames.quote(path) + " " + sign);
            }
        });
        writtenOutside = outside.written();
        Optional<String> difference = intact.differenceFrom(directory, model::isScratch);
        if (difference.isPresent()) {
            throw incomplete(difference.get());
        }
    }

    private void noteLinksIn(DirectoryImage image) {
        for (String path : image.paths()) {
            Inode inode = image.find(path).orElseThrow();
            if (inode.type() == FileType.SYMLINK) {
                Path target = RawNames.resolve(directory, path).resolveSibling(RawNames.path(inode.target()));
                try {
                    // Unlike toRealPath, this takes a link to a file that is gone.
                    linkTargets.add(
                            RawNames.of(target.toFile().getCanonicalFile().toPath()));
                } catch (IOException | InvalidPathException leadsNowhere) {
                    // Then nothing is changed through it.
                }
            }
        }
    }

    /** {@code how} says how a file elsewhere has shown itself to be data. */
    public static CannotRunException dataOutside(String how) {
        return incomplete(how + ": data must be kept in the directory that is given, since only there the power is cut"
                + " (if it is no data, name it with --outside)");
    }

    private static CannotRunException incomplete(String reason) {
        return new CannotRunException("the recording is incomplete, so there is no verdict: " + reason);
    }

    /** As of the last check: the files outside the directory that were written, and are still there. */
    public Set<String> writtenOutside() {
        return writtenOutside;
    }

    /** After a pause: where the call was made, the program's own frame first. See {@link TraceOptions#withStacks}. */
    public List<String> stackOf(FileCall call) {
        return sink.stackOf(call);
    }

    /** Whether one of its processes has a file of the directory open. */
    public boolean hasOpenFiles() {
        return machine.order(new Order.Processes(Threads.ALL)).stream()
                .flatMap(id -> ProcessHandle.of(id).stream())
                .flatMap(process -> Descriptors.of(process).stream())
                .anyMatch(file -> file.startsWith(directory));
    }

    @Override
    public void close() {
        sink.pause();
        machine.close();
    }
}
