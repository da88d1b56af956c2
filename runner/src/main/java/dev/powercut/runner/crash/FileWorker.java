package dev.powercut.runner.crash;

import dev.powercut.oracle.image.ChangeWatch;
import dev.powercut.oracle.image.NativeFiles;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.runner.process.Shutdown;
import dev.powercut.runner.process.Worker;
import dev.powercut.runner.process.WorkerJvm;
import dev.powercut.worker.files.FileJob;
import dev.powercut.worker.files.InotifyJob;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Gives this process {@link NativeFiles}, by way of one worker, which starts when it is first needed. */
final class FileWorker extends NativeFiles implements AutoCloseable {
    private static final Worker WORKER = new Worker(WorkerJvm.standard().shortLived());

    /** For the findings that are kept then: the other is dead, and a thread may be stopped for good in a call to it. */
    private static final Worker AFTER_CTRL_C = new Worker(WorkerJvm.standard().shortLived());

    private static final AtomicInteger USERS = new AtomicInteger();
    private static final AtomicLong WATCHES = new AtomicLong();

    FileWorker() {
        USERS.incrementAndGet();
        use(this);
    }

    private static <R> R call(FileJob<R> job) {
        Worker worker = Shutdown.isInAnAction() ? AFTER_CTRL_C : WORKER;
        synchronized (worker) {
            return worker.call(job, Worker.PATIENCE).orCannotRun("look at a file");
        }
    }

    private static String raw(Path path) {
        return RawNames.exactly(path.toAbsolutePath());
    }

    @Override
    public long[] extentsOf(Path file) {
        return call(new FileJob.Extents(raw(file))).stream()
                .mapToLong(offset -> offset)
                .toArray();
    }

    @Override
    public Map<String, String> aclsOf(Path path) {
        return call(new FileJob.ReadAcls(raw(path)));
    }

    @Override
    public void setAcls(Path path, Map<String, String> acls) {
        call(new FileJob.WriteAcls(raw(path), acls));
    }

    @Override
    public void symlink(String target, Path link) {
        call(new FileJob.Symlink(target, raw(link)));
    }

    /** Java's own watch does not see a file opened for a mapping. */
    @Override
    public ChangeWatch newWatch() {
        return new Inotify();
    }

    private static final class Inotify implements ChangeWatch {
        private final long id = WATCHES.incrementAndGet();
        private boolean inUse;

        @Override
        public int[] watch(List<Path> paths) {
            InotifyJob job = new InotifyJob(
                    id, !inUse, paths.stream().map(FileWorker::raw).toList());
            inUse = true;
            return call(job).keys();
        }

        @Override
        public Optional<int[]> touched() {
            return call(new InotifyJob(id, false, List.of())).touched();
        }

        @Override
        public void close() {
            if (inUse) {
                inUse = false;
                call(new InotifyJob(id, true, List.of()));
            }
        }
    }

    @Override
    public void close() {
        synchronized (WORKER) {
            if (USERS.decrementAndGet() == 0) {
                use(PLAIN);
                WORKER.retire();
            }
        }
    }
}
