package dev.powercut.oracle.image;

import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps a {@link ChangeWatch} on the names of a working directory, once it is large enough for that to pay. */
final class WatchedNames implements Closeable {
    private static final int LEAST_NAMES = 100;
    private static final long LEAST_BYTES = 4 << 20;

    private final ChangeWatch watch;
    private final Map<Integer, PlacedName> byKey = new HashMap<>();
    private boolean active;

    WatchedNames(ChangeWatch watch) {
        this.watch = watch;
    }

    /** Marks what the program touched as suspect. False if anything may have been. */
    boolean vouchForTheRest() throws IOException {
        Optional<int[]> touched = active ? watch.touched() : Optional.empty();
        for (int key : touched.orElse(new int[0])) {
            Optional.ofNullable(byKey.get(key)).ifPresent(PlacedName::suspect);
        }
        return touched.isPresent();
    }

    /** Takes the names that were just made right. With hard links, a change to one name would concern others. */
    void watch(List<PlacedName> visited, DirectoryImage image) throws IOException {
        if (!image.hardLinks.isEmpty()) {
            close();
            return;
        }
        active |= visited.size() >= LEAST_NAMES || image.bytes() >= LEAST_BYTES;
        if (active) {
            // Even those that look the same: a new inode can have the number of one whose watch went with it.
            int[] keys = watch.watch(visited.stream().map(placed -> placed.real).toList());
            visited.forEach(placed -> byKey.remove(placed.watchKey, placed));
            for (int i = 0; i < keys.length; i++) {
                PlacedName placed = visited.get(i);
                placed.watchKey = keys[i];
                placed.quiet = true;
                if (keys[i] == ChangeWatch.UNWATCHED) {
                    placed.suspect();
                } else {
                    byKey.put(keys[i], placed);
                }
            }
        }
    }

    /** Its inode is gone, with all below it. */
    void forget(PlacedName placed) {
        byKey.remove(placed.watchKey, placed);
        placed.entries.values().forEach(this::forget);
        placed.entries.clear();
    }

    @Override
    public void close() throws IOException {
        byKey.clear();
        active = false;
        watch.close();
    }
}
