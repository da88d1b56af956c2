package dev.powercut.oracle.files;

import static dev.powercut.oracle.image.Page.PAGE;

import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.image.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The page cache of one file: which pages are dirty, and what each sync makes durable. */
final class FileSyncs {
    /** After one sync, the file has at least these bytes on the disk, until it is given a size outright again. */
    private static final class LeastSize extends HistoryEntry {
        final long bytes;
        final int lastResize;

        LeastSize(int call, long bytes, int lastResize) {
            super(call);
            this.bytes = bytes;
            this.lastResize = lastResize;
        }
    }

    /** After one sync, some sync has covered the calls before {@code end}. */
    private static final class Covered extends HistoryEntry {
        final int end;

        Covered(int call, int end) {
            super(call);
            this.end = end;
        }
    }

    private final FileHistory history;
    /** For each page that the next sync will write, the first version that made it so. */
    private final PageMap<PageVersion> dirty = new PageMap<>();
    /** The changes since the last sync of any range. */
    private final List<Durability> recent = new ArrayList<>();

    private final List<Durability> resizes = new ArrayList<>();
    private final List<Durability> unwrittenZeros = new ArrayList<>();
    private final List<LeastSize> leastSizes = new ArrayList<>();
    private final List<Covered> syncs = new ArrayList<>();
    /** Where the last failed sync began. */
    private int lastFailure;

    FileSyncs(FileHistory history) {
        this.history = history;
    }

    void add(Durability durability) {
        recent.add(durability);
        if (durability.change instanceof FileCall.Resize) {
            resizes.add(durability);
        }
    }

    void zeroes(Durability truncation) {
        unwrittenZeros.add(truncation);
    }

    void dirty(long start, PageVersion version) {
        if (dirty.get(start) == null) {
            dirty.put(start, version);
        }
    }

    /** Returns the last write that it made durable which grew the file or needed a block. */
    int succeed(Sync sync, int point) {

        unwrittenZeros.removeIf(truncation -> {
            long start = Page.startOf(history.sizeBefore(truncation.call + 1));
            boolean written = truncation.call < sync.began() && start < sync.to() && start + PAGE > sync.from();
            if (written) {
                truncation.settleEverywhere(point);
            }
            return written;
        });
        int lastResize = lastResizeBefore(sync.began());
        long size = history.sizeBefore(sync.began());
        long least = 0;
        int lastAllocation = HistoryEntry.START;
        for (long start : clean(sync)) {
            List<PageVersion> versions = HistoryEntry.between(history.versionsAt(start), 0, sync.began());
            // The page is written whole, and so with what a failed sync had left of earlier writes.
            for (int i = versions.size() - 1; i >= 0 && versions.get(i).syncedAt == HistoryEntry.NEVER; i--) {
                PageVersion version = versions.get(i);
                version.syncedAt = point;
                if (version.write != null && --version.write.unsyncedPages == 0) {
                    version.write.settleEverywhere(point);
                }
                if (version.call > lastResize) {
                    least = Math.max(least, Math.min(size, start + version.page.length()));
                }
                if (history.needsRecords(version, start)) {
                    lastAllocation = Math.max(lastAllocation, version.call);
                }
            }
        }
        LeastSize last = HistoryEntry.lastBefore(leastSizes, HistoryEntry.NEVER);
        if (last == null || lastResize > last.lastResize || (lastResize == last.lastResize && least > last.bytes)) {
            leastSizes.add(new LeastSize(point - 1, least, lastResize));
        }
        settleRecords(sync, point);
        return lastAllocation;
    }

    private void settleRecords(Sync sync, int point) {
        List<Durability> covered = HistoryEntry.between(recent, 0, sync.began());
        for (Durability durability : covered) {
            durability.settlePartly(point);
            if (!(durability.change instanceof FileCall.Write)) {
                Arrays.stream(Profile.values()).forEach(profile -> durability.settleRecord(profile, point));
            }
            if (durability.call >= lastFailure) {
                // Its log takes a whole inode, whatever the range.
                durability.settle(Profile.BTRFS, point);
            }
        }
        syncs.add(new Covered(point - 1, Math.max(sync.began(), coveredBefore(point))));
        covered.clear();
    }

    /** The pages count as clean, so no later sync writes them unless they are changed again. */
    void fail(Sync sync) {
        clean(sync);
        lastFailure = Math.max(lastFailure, sync.began());
    }

    /** Takes what the sync covers off the dirty pages, and returns where those start. */
    private List<Long> clean(Sync sync) {
        List<Long> starts = new ArrayList<>();
        dirty.forEach(Page.startOf(sync.from()), sync.to(), (first, start) -> {
            if (first.call < sync.began()) {
                starts.add(start);
            }
        });
        for (long start : starts) {
            List<PageVersion> later = HistoryEntry.between(history.versionsAt(start), sync.began(), HistoryEntry.NEVER);
            if (later.isEmpty()) {
                dirty.remove(start);
            } else {
                dirty.put(start, later.get(0));
            }
        }
        return starts;
    }

    /** The size below which no loss of the write {@code call} can end the file, in a crash at {@code point}. */
    long size(int call, int point) {
        LeastSize least = HistoryEntry.lastBefore(leastSizes, point);
        return least != null && least.lastResize == lastResizeBefore(call) ? least.bytes : 0;
    }

    /** The first call that no sync before {@code point}, of whatever range, came after. */
    int coveredBefore(int point) {
        Covered last = HistoryEntry.lastBefore(syncs, point);
        return last == null ? 0 : last.end;
    }

    int lastResizeBefore(int point) {
        Durability resize = HistoryEntry.lastBefore(resizes, point);
        return resize == null ? HistoryEntry.START : resize.call;
    }
}
