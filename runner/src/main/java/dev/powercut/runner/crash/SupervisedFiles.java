package dev.powercut.runner.crash;

import dev.powercut.oracle.image.ChangeWatch;
import dev.powercut.oracle.image.NativeFiles;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.runner.process.Supervisor;
import dev.powercut.worker.files.FileJob;
import dev.powercut.worker.files.InotifyJob;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Gives this process {@link NativeFiles}, by way of the supervisor. */
final class SupervisedFiles extends NativeFiles {
    private static final AtomicLong WATCHES = new AtomicLong();

    private SupervisedFiles() {}

    static void install() {
        use(new SupervisedFiles());
    }

    private static String raw(Path path) {
        return RawNames.exactly(path.toAbsolutePath());
    }

    @Override
    public long[] extentsOf(Path file) {
        return Supervisor.call(new FileJob.Extents(raw(file))).stream()
                .mapToLong(offset -> offset)
                .toArray();
    }

    @Override
    public Map<String, String> aclsOf(Path path) {
        return Supervisor.call(new FileJob.ReadAcls(raw(path)));
    }

    @Override
    public void setAcls(Path path, Map<String, String> acls) {
        Supervisor.call(new FileJob.WriteAcls(raw(path), acls));
    }

    @Override
    public void symlink(String target, Path link) {
        Supervisor.call(new FileJob.Symlink(target, raw(link)));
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
                    id, !inUse, paths.stream().map(SupervisedFiles::raw).toList());
            inUse = true;
            return Supervisor.call(job).keys();
        }

        @Override
        public Optional<int[]> touched() {
            return Supervisor.call(new InotifyJob(id, false, List.of())).touched();
        }

        @Override
        public void close() {
            if (inUse) {
                inUse = false;
                Supervisor.call(new InotifyJob(id, true, List.of()));
            }
        }
    }
}
