package dev.powercut.oracle.files;

import static dev.powercut.oracle.files.Profile.SECTORS_PER_PAGE;
import static dev.powercut.oracle.image.Page.PAGE;
import static dev.powercut.oracle.image.Page.SECTOR;

import dev.powercut.oracle.files.FileHistory.Erasure;
import dev.powercut.oracle.files.FileHistory.Size;
import dev.powercut.oracle.image.Page;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks from one file's history the content of each sector that the losses of one crash leave. */
final class CrashedPages {
    private final FileHistory history;
    private final Profile profile;
    private final int point;
    /** The first call whose new size, or erased range, is lost. Those after it go with it. */
    private int recordsEnd;
    /** For each sector of a page, the first write that it does not hold. */
    private final Map<Long, int[]> firstMissing = new HashMap<>();
    /** Lost truncations whose zeros reached the page that they cut through. */
    final List<Erasure> zeroed = new ArrayList<>();
    /** Those that were kept without them. */
    final List<Erasure> unzeroed = new ArrayList<>();

    CrashedPages(FileHistory history, Profile profile, int point, int recordsEnd) {
        this.history = history;
        this.profile = profile;
        this.point = point;
        this.recordsEnd = recordsEnd;
    }

    int recordsEnd() {
        return recordsEnd;
    }

    boolean missesAWrite() {
        return !firstMissing.isEmpty();
    }

    void loseRecord(Loss loss) {
        recordsEnd = Math.min(recordsEnd, loss.call());
        if (loss.equals(Loss.inPart(loss.call()))
                && profile.overwritesInPlace()
                && history.zeroesPartOfAPage(loss.call())) {
            zeroed.addAll(HistoryEntry.between(history.erasures, loss.call(), loss.call() + 1));
        }
    }

    void loseZeros(int call) {
        unzeroed.addAll(HistoryEntry.between(history.erasures, call, call + 1));
    }

    void loseWrite(FileCall.Write write, Loss loss) {
        FileHistory.pagesOf(write).forEach(start -> {
            List<PageVersion> versions = history.versionsAt(start);
            if (versions.get(HistoryEntry.countBefore(versions, loss.call())).syncedAt > point) {
                loseSectors(write, loss, start);
            }
        });
    }

    private void loseSectors(FileCall.Write write, Loss loss, long start) {
        int perUnit = profile.unit() / SECTOR;
        for (long at = Math.max(start, write.offset()) / SECTOR * SECTOR;
                at < Math.min(start + PAGE, write.end());
                at += SECTOR) {
            if (loss.whole() || loss.missing().get((int) (at / SECTOR - write.offset() / SECTOR))) {
                int[] missing = firstMissing.computeIfAbsent(start, unused -> noneMissing());
                int first = (int) (at - start) / profile.unit() * perUnit;
                for (int sector = first; sector < first + perUnit; sector++) {
                    missing[sector] = Math.min(missing[sector], loss.call());
                }
            }
        }
    }

    private int[] noneMissing() {
        int[] missing = new int[SECTORS_PER_PAGE];
        Arrays.fill(missing, point);
        return missing;
    }

    /**
     * Where a truncation waits for its zeros, the page that it cuts through is written whole. That takes a block on the
     * disk: a page that is still to be given one is passed over.
     */
    private int @Nullable [] missingIn(long start) {
        int[] missing = firstMissing.get(start);
        if (missing == null || profile.truncatesAheadOfZeros()) {
            return missing;
        }
        List<PageVersion> versions = history.versionsAt(start);
        int[] later = missing.clone();
        for (Erasure cut : HistoryEntry.between(history.erasures, Math.min(missing[0], recordsEnd), recordsEnd)) {
            PageVersion last = HistoryEntry.lastBefore(versions, cut.call);
            if (cut.to == Long.MAX_VALUE
                    && start < cut.from
                    && cut.from < Math.min(start + PAGE, history.sizeBefore(cut.call))
                    && last != null
                    && versions.stream()
                            .anyMatch(old -> old.allocatedBy == last.allocatedBy && old.syncedAt <= cut.call)) {
                int next = HistoryEntry.countBefore(versions, cut.call);
                Arrays.fill(later, next < versions.size() ? versions.get(next).call : point);
            }
        }
        return later;
    }

    /** The first call of which the page has nothing. */
    int keptUntil(long start) {
        int[] missing = missingIn(start);
        return missing == null ? recordsEnd : Math.min(recordsEnd, missing[0]);
    }

    @Nullable
    PageVersion survivor(long start, int sector) {
        int[] missing = missingIn(start);
        return survivor(history.versionsAt(start), missing == null ? point : missing[sector], sector);
    }

    Page page(long start, List<PageVersion> versions) {
        int[] missing = firstMissing.isEmpty() ? null : missingIn(start);
        if (!profile.tearsWithinAPage() || (missing == null && recordsEnd == point && unzeroed.isEmpty())) {
            return content(start, survivor(versions, missing == null ? point : missing[0], 0));
        }
        Page[] sectors = new Page[SECTORS_PER_PAGE];
        PageVersion previous = null;
        boolean mixed = false;
        for (int i = 0; i < SECTORS_PER_PAGE; i++) {
            PageVersion version = survivor(versions, missing == null ? point : missing[i], i);
            boolean same = i > 0 && version == previous;
            sectors[i] = same ? sectors[i - 1] : content(start, version);
            mixed |= i > 0 && !same;
            previous = version;
        }
        return mixed ? Page.ofSectors(sectors) : sectors[0];
    }

    private Page content(long start, @Nullable PageVersion version) {
        if (version == null) {
            return Page.ZEROS;
        }
        int erasuresEnd = recordsEnd;
        for (Erasure erasure : zeroed) {
            // The page was written as it was then: with the zeros, and with every write before them.
            if (version.equals(erasure.cutThrough)) {
                erasuresEnd = erasure.call + 1;
            }
        }
        return history.erasedBetween(version, start, erasuresEnd, unzeroed.isEmpty() ? unzeroed : stillUnzeroed());
    }

    private List<Erasure> stillUnzeroed() {
        return unzeroed.stream()
                .filter(erasure -> !profile.zeroesBeforeGrowing()
                        || HistoryEntry.between(history.sizes, erasure.call, Math.max(erasure.call, recordsEnd))
                                .stream()
                                .noneMatch(step ->
                                        step.cause == Size.Cause.RESIZE && step.bytes > history.sizeBefore(step.call)))
                .toList();
    }

    /**
     * The last version before that call which the sector can hold. Where records are ordered, a block whose record is lost
     * is out of reach. Under posix, a lost truncation shows only in the sectors that were written after it.
     */
    @Nullable
    PageVersion survivor(List<PageVersion> versions, int before, int sector) {
        for (int i = HistoryEntry.countBefore(versions, before) - 1; i >= 0; i--) {
            PageVersion version = versions.get(i);
            if (profile.ordersRecords()
                    ? (profile.overwritesInPlace() ? version.allocatedBy : version.call) < recordsEnd
                    : (version.call < recordsEnd && unzeroed.isEmpty()) || (version.sectors >> sector & 1) == 1) {
                return version;
            }
        }
        return null;
    }
}
