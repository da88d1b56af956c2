package dev.powercut.runner.record;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.trace.FailingDisk;
import dev.powercut.oracle.trace.Faults;
import dev.powercut.oracle.trace.FileEvent;
import dev.powercut.oracle.trace.Intent;
import dev.powercut.oracle.trace.Transcriber;
import dev.powercut.reports.Texts;
import dev.powercut.runner.process.Machine;
import dev.powercut.runner.process.RunningCommand;
import dev.powercut.worker.supervisor.Notice;
import dev.powercut.worker.supervisor.Order;
import dev.powercut.worker.supervisor.Threads;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes a machine's notices as they come, and adds them to a recording, or keeps them while the caller works on that. */
final class EventSink {
    private final Machine machine;
    private final Faults faults;
    private final @Nullable BiPredicate<Intent, String> admits;
    private final IdentityHashMap<FileCall, List<String>> stacks = new IdentityHashMap<>();
    private final Queue<Record> backlog = new ArrayDeque<>();
    private Consumer<byte[]> outputListener = bytes -> {};
    private @Nullable Destination destination;
    private boolean paused = true;
    private @Nullable Throwable failure;

    /** One {@link LiveFiles} being filled, over as many lives as leave it as it was. */
    private final class Destination {
        final LiveFiles files;
        final FileSystemModel model;
        final Transcriber transcriber;
        final FailingDisk disk;

        /** Until then, events are of the former destination. */
        boolean hasBegun;

        int pausedAt;

        Destination(LiveFiles files) {
            this.files = files;
            model = files.model();
            transcriber = new Transcriber(files, stacks);
            disk = new FailingDisk(transcriber, faults);
            pausedAt = files.point();
        }

        Intent.Answer answer(Intent intent) {
            return admits == null || admits.test(intent, transcriber.pathOf(intent.file(), intent.path()))
                    ? disk.answer(intent)
                    : Intent.Answer.NEVER;
        }
    }

    EventSink(Machine machine, TraceOptions options) {
        this.machine = machine;
        faults = options.faults();
        admits = options.admits();
    }

    synchronized void accept(Record notice) {
        if (notice instanceof Intent intent) {
            boolean isOurs = !paused && destination != null && destination.hasBegun && failure == null;
            machine.tell(isOurs ? requireNonNull(destination).answer(intent) : Intent.Answer.ALLOW);
        } else if (paused) {
            backlog.add(notice);
        } else {
            add(notice);
        }
    }

    private void add(Record notice) {
        if (destination == null || failure != null) {
            return;
        }
        try {
            if (notice instanceof FileEvent event && destination.hasBegun) {
                add(event, destination);
            } else if (notice instanceof Notice.Printed printed && !printed.isError()) {
                outputListener.accept(printed.bytes());
            } else if (notice instanceof Notice.LifeBegan began) {
                destination.hasBegun |= began.anew();
                destination.disk.makeRoom();
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            // This thread serves all machines. The caller learns of it when the commands have died.
            failure = e;
            machine.tell(new Order.Signal(Threads.ALL, RunningCommand.SIGKILL));
        }
    }

    private void add(FileEvent event, Destination to) {
        if (event instanceof FileEvent.Wrote store
                && store.source() == FileEvent.Wrote.Source.MAPPING
                && to.model.isScratch(to.transcriber.pathOf(store.file(), ""))) {
            machine.tell(new Order.IgnoreMapping(store.file()));
        } else {
            to.transcriber.add(event);
            to.disk.noteAdded(event);
        }
    }

    synchronized void onOutput(Consumer<byte[]> listener) {
        outputListener = listener;
    }

    /** While paused: whether what the program has open still means the same, since the files got nothing but marks. */
    synchronized boolean isStillFor(LiveFiles files) {
        return destination != null
                && destination.files.equals(files)
                && destination.model.equals(files.model())
                && files.model().calls().subList(destination.pausedAt, files.point()).stream()
                        .allMatch(FileCall.Mark.class::isInstance);
    }

    synchronized void switchTo(LiveFiles files) {
        destination = new Destination(files);
    }

    synchronized void pause() {
        if (!paused && destination != null) {
            destination.pausedAt = destination.files.point();
        }
        paused = true;
    }

    synchronized void resume() {
        paused = false;
        while (!backlog.isEmpty()) {
            add(backlog.remove());
        }
    }

    /** Throws {@link IncompleteRecordingException} if the recording lacks something. */
    synchronized void catchUpAndPause() {
        if (paused && destination != null && isStillFor(destination.files)) {
            resume();
        }
        pause();
        if (failure != null) {
            throw new CannotRunException("cannot keep the recording: " + Texts.explain(failure), failure);
        } else if (destination != null) {
            destination.transcriber.check();
        }
    }

    synchronized List<String> stackOf(FileCall call) {
        return stacks.getOrDefault(call, List.of());
    }
}
