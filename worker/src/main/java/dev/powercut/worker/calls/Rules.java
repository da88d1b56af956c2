package dev.powercut.worker.calls;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the processes of one machine may do to files, and what is reported of it. Paths are absolute and real, and their
 * bytes are held one to a char.
 *
 * @param directory the subject's own, or empty
 * @param disks its subdirectories that are file systems of their own
 * @param ownFileSystem whether it is one itself, so that nothing can be renamed or linked into it
 * @param ours further directories in which anything may be changed
 * @param permitted globs for the user's files that may be changed too
 * @param hidden files that seem to be absent to whoever would read them
 * @param recording null if the calls on the directory are not recorded
 */
public record Rules(
        String directory,
        List<String> disks,
        boolean ownFileSystem,
        List<String> ours,
        List<String> permitted,
        Set<String> hidden,
        @Nullable Recorded recording) {
    /**
     * How the calls are recorded.
     *
     * @param holdSeed chooses the calls that take their time; null if none does
     * @param asks whether each {@link Intent} waits for its answer
     */
    public record Recorded(@Nullable Long holdSeed, boolean asks, boolean stacks) {}

    public Rules recorded(Recorded how) {
        return new Rules(directory, disks, ownFileSystem, ours, permitted, hidden, how);
    }

    public Rules freeing(List<String> directories) {
        List<String> all = Stream.concat(ours.stream(), directories.stream()).toList();
        return new Rules(directory, disks, ownFileSystem, all, permitted, hidden, recording);
    }

    public Rules hiding(Set<String> files) {
        return new Rules(directory, disks, ownFileSystem, ours, permitted, files, recording);
    }
}
