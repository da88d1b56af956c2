package dev.powercut.oracle.trace;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call on the directory that a thread is about to make. It waits for an {@link Answer}.
 *
 * @param call as the recording names it
 * @param file what it changes or syncs; {@link FileEvent#NO_FILE} if it makes or removes the name {@code path}
 * @param bytes how many a write has
 * @param syncs what a sync would cover
 * @param mayFail whether a fault may go into it
 */
public record Intent(
        Effect kind, String call, int file, String path, long bytes, List<FileEvent.Synced> syncs, boolean mayFail) {
    public Intent(Effect kind, String call, int file, String path, long bytes, List<FileEvent.Synced> syncs) {
        this(kind, call, file, path, bytes, syncs, true);
    }

    public enum Effect {
        WRITE,
        ALLOCATE,
        RESIZE,
        CREATE,
        RENAME,
        REMOVE,
        SYNC
    }

    /** The call fails with {@code error}, or writes {@code limit} bytes at most, or else is made as it is. */
    public record Answer(@Nullable String error, long limit) {
        public static final Answer ALLOW = new Answer(null, 0);

        /** The thread is left in its call, for good: its machine is about to lose power. */
        public static final Answer NEVER = new Answer("EIO", -1);
    }

    public static Intent infallible(Effect kind, String call, int file, String path) {
        return new Intent(kind, call, file, path, 0, List.of(), false);
    }

    public static Intent onName(Effect kind, String call, String path) {
        return new Intent(kind, call, FileEvent.NO_FILE, path, 0, List.of());
    }
}
