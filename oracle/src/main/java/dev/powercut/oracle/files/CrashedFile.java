package dev.powercut.oracle.files;

import static dev.powercut.oracle.image.Page.PAGE;
import static dev.powercut.oracle.image.Page.SECTOR;

import dev.powercut.oracle.image.FileImage;
import dev.powercut.oracle.image.Page;
import java.util.List;

/** One file in one crash: its image, and what became of each change to it. */
final class CrashedFile {
    private final FileHistory history;
    private final int point;
    private final CrashedPages pages;
    private final CrashedSize crashedSize;

    /** Where records are ordered, {@code journalEnd} is the first call whose record is lost; otherwise the point. */
    CrashedFile(FileHistory history, Profile profile, int point, int journalEnd) {
        this.history = history;
        this.point = point;
        int logged = profile.logsInodesAlone() ? history.syncs.coveredBefore(point) : 0;
        pages = new CrashedPages(history, profile, point, Math.max(journalEnd, logged));
        crashedSize = new CrashedSize(history, profile, point, pages);
    }

    void lose(FileCall.Change change, Loss loss) {
        if (change instanceof FileCall.Write write) {
            crashedSize.loseWrite(write, loss);
            pages.loseWrite(write, loss);
        } else {
            pages.loseRecord(loss);
        }
    }

    void loseZeros(int call) {
        pages.loseZeros(call);
    }

    FileImage image() {
        long size = crashedSize.bytes();
        FileImage.Builder image = history.start.later(size, Math.min(history.pages.size(), Page.countFor(size)));
        HistoryEntry.between(history.erasures, 0, pages.recordsEnd())
                .forEach(erasure -> image.disinherit(erasure.from, erasure.to));
        history.pages.forEach(
                0,
                size,
                (versions, start) ->
                        image.put(start, pages.page(start, versions).erased(size - start, Long.MAX_VALUE)));
        return image.build();
    }

    List<Long> pagesKeptFrom(int call, FileCall.Change change) {
        if (!(change instanceof FileCall.Write write)) {
            return pages.zeroed.stream()
                    .filter(erasure -> erasure.call == call)
                    .map(erasure -> Page.startOf(erasure.from))
                    .toList();
        }
        long size = crashedSize.bytes();
        return FileHistory.pagesOf(write)
                .filter(start -> {
                    PageVersion version = pages.survivor(start, 0);
                    return version != null && version.call == call && start < size;
                })
                .boxed()
                .toList();
    }

    /** What became of a change that was not durable. */
    Fate fateOf(int call, FileCall.Change change) {
        if (!(change instanceof FileCall.Write write)) {
            boolean kept = call < pages.recordsEnd();
            boolean torn = (kept ? pages.unzeroed : pages.zeroed).stream().anyMatch(erasure -> erasure.call == call);
            return torn ? Fate.TORN : kept ? Fate.KEPT : Fate.DROPPED;
        }
        long size = crashedSize.bytes();
        long visible = size < history.sizeBefore(point) ? size : Long.MAX_VALUE;
        boolean some = false;
        boolean all = write.end() <= visible;
        for (long at = write.offset(); at < write.end(); at += SECTOR - at % SECTOR) {
            PageVersion version = pages.survivor(Page.startOf(at), (int) (at % PAGE) / SECTOR);
            boolean there = version != null && version.call >= call && at < visible;
            some |= there;
            all &= there;
        }
        return all ? Fate.KEPT : some ? Fate.TORN : Fate.DROPPED;
    }
}
