package dev.powercut.runner.record;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.engine.shell.Descriptors;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.image.FileTrees;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.random.SeededRandom;
import dev.powercut.oracle.trace.IncompleteRecordingException;
import dev.powercut.oracle.trace.RecordAgainException;
import dev.powercut.oracle.trace.TraceReader;
import dev.powercut.oracle.trace.Watch;
import dev.powercut.reports.Texts;
import dev.powercut.runner.process.SystemTool;
import dev.powercut.runner.process.Workspace;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Records what commands do to a directory: one at a time, with all that they start. Methods that catch up throw {@link
 * IncompleteRecordingException} if no verdict can rest on the recording, and {@link RecordAgainException} if it must
 * be made anew with {@link TraceOptions#watched}.
 */
public final class Tracer implements AutoCloseable {
    private record Target(LiveFiles files, Path directory) {}

    private final Path home;
    private final List<String> launcher = new ArrayList<>();
    private final RandomAccessFile lifeline;
    private final TraceFifo fifo;
    private final TraceReader reader;
    private final Extents extents;
    private final @Nullable SeccompKernel kernel;
    private final List<String> leftRunning = new CopyOnWriteArrayList<>();
    private volatile Optional<ProcessHandle> keeper = Optional.empty();
    private volatile Optional<ProcessHandle> watcher = Optional.empty();
    private @Nullable Throwable failure;
    private @Nullable Target target;

    private Tracer(Path home, TraceOptions options) throws IOException {
        this.home = home;
        Path trace = home.resolve("trace");
        Path line = home.resolve("lifeline");
        Path answers = home.resolve("answers");
        SystemTool.run("mkfifo", trace.toString(), line.toString(), answers.toString());
        launcher.addAll(Scripts.install("keeper.pl", home));
        launcher.addAll(List.of(
                trace.toString(), line.toString(), Architecture.current().number("prctl")));
        launcher.addAll(Strace.launcher(trace, options));
        lifeline = new RandomAccessFile(line.toFile(), "rw");
        fifo = new TraceFifo(trace, new Reading());
        extents = new Extents(home);
        kernel = options.isWatched() ? new SeccompKernel(home, trace, answers, extents, this::onReader) : null;
        reader = new TraceReader(kernel == null ? null : watch(kernel, options));
        if (kernel != null) {
            launcher.addAll(kernel.launcher());
        }
    }

    private void onReader(Runnable task) {
        fifo.post(() -> reader.unlessPaused(task));
    }

    private static Watch watch(SeccompKernel kernel, TraceOptions options) {
        SeededRandom delays = options.holdSeed().isPresent()
                ? new SeededRandom(options.holdSeed().getAsLong())
                : null;
        return new Watch(kernel, options.faults(), delays, options.hasStacks() ? kernel : null);
    }

    /** It keeps its own few files in a new directory in {@code workspace}. */
    public static Tracer in(Path workspace, TraceOptions options) throws IOException {
        return new Tracer(Files.createTempDirectory(workspace, "tracer-").toAbsolutePath(), options);
    }

    /** Throws, with the remedy, unless this machine can record. */
    public static void require() {
        Strace.require();
    }

    /** Whether a file in this directory can be opened with {@code O_DIRECT}, which tmpfs refuses before Linux 6.6. */
    public static boolean allowsDirectIo(Path directory) {
        try (Workspace probe = Workspace.in(directory, "powercut-")) {
            return SystemTool.succeeds("dd", "if=/dev/null", "of=" + probe.resolve("direct"), "oflag=direct");
        }
    }

    /** The words to put before a command. They end with its status, having killed and reaped what it left running. */
    public List<String> launcher() {
        return List.copyOf(launcher);
    }

    /** Call it before the command starts, and to end a pause. */
    public void recordInto(LiveFiles files, Path directory) throws IOException {
        Path real = directory.toRealPath();
        target = new Target(files, real);
        fifo.run(() -> reader.recordInto(files, real));
    }

    /** Returns once every call made so far is in the files. */
    public void catchUp() {
        fifo.run(() -> {
            checkReading();
            reader.catchUp();
        });
    }

    /** The listener gets each write to the standard output, in order with the calls, and may add marks to the files. */
    public void onOutput(Consumer<byte[]> listener) {
        fifo.run(() -> reader.onOutput(listener));
    }

    /**
     * Catches up, and leaves the files to the caller until the next {@link #recordInto}. What the command does meanwhile
     * is added then, unless the files were rewound or got anything but marks. A watched command waits.
     */
    public void pause() {
        fifo.run(() -> {
            try {
                checkReading();
                reader.catchUp();
            } finally {
                reader.pause();
            }
        });
    }

    /** Ends a life: pauses, and makes sure that the recorded calls give the real directory, byte for byte. */
    public void check() throws IOException {
        pause();
        fifo.run(reader::endLife);
        LiveFiles files = Objects.requireNonNull(target, "nothing is recorded").files();
        Optional<String> difference =
                files.model().intactAt(files.point()).differenceFrom(target.directory(), files.model()::isScratch);
        if (difference.isPresent()) {
            throw new IncompleteRecordingException(difference.get());
        }
    }

    /** After a pause: where the call was made, the program's own frame first. See {@link TraceOptions#withStacks}. */
    public List<String> stackOf(FileCall call) {
        return reader.stackOf(call);
    }

    /** After a pause: whether a program asked for {@code io_uring}. It was told that there is none. */
    public boolean wantedRing() {
        return reader.wantedRing();
    }

    /** The names of the processes that the last command left running when it ended. */
    public List<String> leftRunning() {
        fifo.run(() -> {});
        return List.copyOf(leftRunning);
    }

    /** Whether a traced process has a file of the directory open. */
    public boolean hasOpenFiles() {
        Path directory = Objects.requireNonNull(target, "nothing is recorded").directory();
        return keeper.stream()
                .flatMap(ProcessHandle::descendants)
                .flatMap(process -> Descriptors.of(process).stream())
                .anyMatch(file -> file.startsWith(directory));
    }

    /** Returns when every traced process is dead and reaped. */
    public void kill() {
        fifo.run(() -> watcher.ifPresent(ProcessHandle::destroyForcibly));
        while (keeper.filter(ProcessHandle::isAlive).isPresent()) {
            LockSupport.parkNanos(500_000);
        }
    }

    @Override
    public void close() throws IOException {
        try (extents;
                fifo;
                kernel) {
            lifeline.close();
            kill();
            fifo.run(reader::close);
        } finally {
            FileTrees.delete(home);
        }
    }

    private void checkReading() {
        if (failure != null) {
            throw new CannotRunException("cannot keep the recording: " + Texts.explain(failure), failure);
        }
    }

    private final class Reading implements TraceFifo.Listener {
        @Override
        public void trace(byte[] bytes, int from, int to) {
            if (failure == null) {
                reader.accept(bytes, from, to);
            }
        }

        @Override
        public void notice(List<String> words) {
            switch (words.get(0)) {
                case "start" -> {
                    leftRunning.clear();
                    keeper = ProcessHandle.of(Long.parseLong(words.get(2)));
                    watcher = ProcessHandle.of(Long.parseLong(words.get(3)));
                    reader.start(
                            Integer.parseInt(words.get(1)),
                            raw(words.get(5)),
                            Integer.parseInt(words.get(4)),
                            raw(words.get(6)));
                }
                case "held" -> {
                    int thread = Integer.parseInt(words.get(2));
                    reader.held(
                            thread, Objects.requireNonNull(kernel).held(Long.parseUnsignedLong(words.get(1)), thread));
                }
                case "ungated" ->
                    throw new CannotRunException(
                            "mapped files, faults and racing writes need seccomp's user notification,"
                                    + " from Linux 5.5 on, which is refused here (" + raw(words.get(1)) + ")");
                case "left" -> leftRunning.add(RawNames.text(raw(words.get(1))));
                default -> throw new IllegalStateException("unknown notice " + words);
            }
        }

        private static String raw(String hex) {
            return new String(HexFormat.of().parseHex(hex), ISO_8859_1);
        }

        @Override
        public void failed(Throwable cause) {
            failure = failure == null ? cause : failure;
            watcher.ifPresent(ProcessHandle::destroyForcibly);
        }
    }
}
