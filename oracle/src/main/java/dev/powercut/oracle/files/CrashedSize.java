package dev.powercut.oracle.files;

import static dev.powercut.oracle.image.Page.PAGE;

import dev.powercut.oracle.files.FileHistory.Size;
import dev.powercut.oracle.image.Page;
import java.util.TreeMap;

/** Picks from one file's history the size that the losses of one crash leave. */
final class CrashedSize {
    private final FileHistory history;
    private final Profile profile;
    private final int point;
    private final CrashedPages pages;
    /** Where appends ended early, by call. */
    private final TreeMap<Integer, Long> earlyEnds = new TreeMap<>();

    CrashedSize(FileHistory history, Profile profile, int point, CrashedPages pages) {
        this.history = history;
        this.profile = profile;
        this.point = point;
        this.pages = pages;
    }

    void loseWrite(FileCall.Write write, Loss loss) {
        long synced = history.syncs.size(loss.call(), point);
        if (loss.size() < write.end() && synced < write.end()) {
            long end = Math.max(synced, loss.size() - loss.size() % profile.unit());
            earlyEnds.put(loss.call(), Math.max(end, history.sizeBefore(loss.call())));
        }
    }

    long bytes() {
        long size = inRecords();
        boolean whole = earlyEnds.isEmpty() && !pages.missesAWrite();
        return whole || profile.growsAheadOfData() ? size : Math.min(size, reachedByPages(size));
    }

    /** An append that ended early holds the size there, unless a later call that survived set the size outright. */
    private long inRecords() {
        long size = history.sizeBefore(pages.recordsEnd());
        for (int i = HistoryEntry.countBefore(history.sizes, pages.recordsEnd()) - 1;
                i >= 0 && !earlyEnds.isEmpty();
                i--) {
            Size step = history.sizes.get(i);
            boolean outright = step.cause == Size.Cause.RESIZE
                    || (step.cause == Size.Cause.REPLACING_RENAME
                            && profile.sizesWhatReplaces()
                            && needsNewPages(step));
            if (outright || step.call < earlyEnds.firstKey()) {
                break;
            }
            size = earlyEnds.getOrDefault(step.call, size);
        }
        return size;
    }

    /** Only blocks that are yet to be allocated make ext4 flush at a rename, and an fallocate has rounded up to a page. */
    private boolean needsNewPages(Size rename) {
        int lastResize = history.syncs.lastResizeBefore(rename.call);
        return lastResize < 0
                || Page.countFor(history.sizeBefore(rename.call)) > Page.countFor(history.sizeBefore(lastResize + 1));
    }

    /** Past what was set outright, a size gets to the disk only with a page that is written while the file has it. */
    private long reachedByPages(long size) {
        int lastResize = history.syncs.lastResizeBefore(pages.recordsEnd());
        long reached = history.sizeBefore(lastResize + 1);
        // A write past the end has the rest of the last page zeroed, and so that page written too.
        if (reached % PAGE != 0) {
            reached = Math.max(reached, sizeWith(Page.startOf(reached), HistoryEntry.NEVER));
        }
        for (long start = history.pages.lastBefore(size);
                reached < size && start >= 0;
                start = history.pages.lastBefore(start)) {
            PageVersion version = pages.survivor(history.versionsAt(start), pages.keptUntil(start), 0);
            if (version != null && wasDirtyAfter(version, lastResize)) {
                int latest = version.page.length() < PAGE ? HistoryEntry.NEVER : version.syncedAt;
                reached = Math.max(reached, sizeWith(start, latest));
            }
        }
        return reached;
    }

    private boolean wasDirtyAfter(PageVersion version, int call) {
        return version.call > call || (!profile.growsByThePage() && version.write != null && version.syncedAt > call);
    }

    /** The greatest size that the page can have taken to the disk, if it was written before {@code latest}. */
    private long sizeWith(long start, int latest) {
        long size = history.sizeBefore(Math.min(latest, pages.keptUntil(start)));
        return profile.growsByThePage() ? Math.min(size, start + PAGE) : size;
    }
}
