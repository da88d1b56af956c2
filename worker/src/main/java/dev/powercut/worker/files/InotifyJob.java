package dev.powercut.worker.files;

import dev.powercut.oracle.image.ChangeWatch;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.worker.linux.Errno;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.SystemCall;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Says which inodes were touched since the last such job, and then watches more. See inotify(7).
 *
 * @param watch any number that names one set of watches
 * @param isNew whether it is the first job for that set
 * @param paths with none at all, and {@code isNew}, the set is only given up
 */
public record InotifyJob(long watch, boolean isNew, List<String> paths) implements FileJob<InotifyJob.Reply> {
    private static final int NONBLOCK = 04000;
    private static final int MODIFY = 0x2;
    private static final int ATTRIB = 0x4;
    private static final int CLOSE_WRITE = 0x8;
    private static final int CLOSE_NOWRITE = 0x10;
    private static final int OPEN = 0x20;
    private static final int ENTRIES = 0x3c0;
    private static final int SELF = 0xc00;
    private static final int OVERFLOW = 0x4000;
    private static final int DONT_FOLLOW = 0x2000000;
    private static final int EVENT_BYTES = 16;

    private static final Map<Long, Long> DESCRIPTORS = new HashMap<>();

    /**
     * What was seen.
     *
     * @param keys one for each path, or {@link ChangeWatch#UNWATCHED}
     * @param touched empty if events were lost, or the user has no inotify left
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Reply(int[] keys, Optional<int[]> touched) {}

    @Override
    public Reply run() {
        if (isNew) {
            Optional.ofNullable(DESCRIPTORS.remove(watch)).ifPresent(old -> Linux.call(SystemCall.CLOSE, old));
            if (!paths.isEmpty()) {
                DESCRIPTORS.put(watch, Linux.call(SystemCall.INOTIFY_INIT1, NONBLOCK));
            }
        }
        long descriptor = DESCRIPTORS.getOrDefault(watch, Errno.EBADF.result);
        int[] keys = paths.stream().mapToInt(path -> add(descriptor, path)).toArray();
        return new Reply(keys, touched(descriptor));
    }

    private static int add(long descriptor, String path) {
        boolean directory = Files.isDirectory(RawNames.path(path), LinkOption.NOFOLLOW_LINKS);
        int mask = ATTRIB | SELF | DONT_FOLLOW | (directory ? ENTRIES : MODIFY | CLOSE_WRITE | CLOSE_NOWRITE | OPEN);
        return (int) Math.max(
                ChangeWatch.UNWATCHED,
                Linux.call(SystemCall.INOTIFY_ADD_WATCH, descriptor, Arguments.first(path), mask));
    }

    private static Optional<int[]> touched(long descriptor) {
        Set<Integer> changed = new TreeSet<>();
        Map<Integer, Integer> open = new HashMap<>();
        ByteBuffer events = Arguments.BYTES.bytes;
        boolean lost = false;
        long length;
        while ((length = Linux.call(SystemCall.READ, descriptor, Arguments.BYTES.address, Arguments.BYTES.size()))
                > 0) {
            for (int at = 0; at < length; at += EVENT_BYTES + events.getInt(at + 12)) {
                int key = events.getInt(at);
                int mask = events.getInt(at + 4);
                lost |= (mask & OVERFLOW) != 0;
                // A directory also hears of its entries' attributes, but those have watches of their own.
                if (events.getInt(at + 12) > 0 && (mask & ENTRIES) == 0) {
                    continue;
                }
                if ((mask & (OPEN | CLOSE_NOWRITE)) != 0) {
                    open.merge(key, (mask & OPEN) != 0 ? 1 : -1, Integer::sum);
                } else {
                    changed.add(key);
                }
            }
        }
        open.values().removeIf(count -> count == 0);
        changed.addAll(open.keySet());
        return lost || length != Errno.EAGAIN.result
                ? Optional.empty()
                : Optional.of(changed.stream().mapToInt(key -> key).toArray());
    }
}
