package dev.powercut.oracle.files;

import static dev.powercut.oracle.image.Page.PAGE;
import static dev.powercut.oracle.image.Page.SECTOR;

import dev.powercut.oracle.image.FileImage;
import dev.powercut.oracle.image.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Every size that one file had, and every content of each page that the recording touched. */
final class FileHistory {
    /** The size after one call. */
    static final class Size extends HistoryEntry {
        enum Cause {
            APPEND,
            RESIZE,
            /** ext4 writes out the size of a file that is renamed over another. */
            REPLACING_RENAME
        }

        final long bytes;
        final Cause cause;

        Size(int call, long bytes, Cause cause) {
            super(call);
            this.bytes = bytes;
            this.cause = cause;
        }
    }

    /** A range that a truncation or a punched hole turned to zeros. */
    static final class Erasure extends HistoryEntry {
        final long from;
        final long to;
        /** The page that it cut through, as it was, if that had anything to be zeroed. */
        @Nullable
        PageVersion cutThrough;

        Erasure(int call, long from, long to) {
            super(call);
            this.from = from;
            this.to = to;
        }
    }

    final FileImage start;
    /** By the page's offset in the file. Pages that are not here are as at the start, or erased whole. */
    final PageMap<List<PageVersion>> pages = new PageMap<>();

    final List<Size> sizes = new ArrayList<>();
    final List<Erasure> erasures = new ArrayList<>();
    final FileSyncs syncs = new FileSyncs(this);

    private int lastChange = HistoryEntry.START;
    private volatile @Nullable FileImage finalImage;

    FileHistory(FileImage start) {
        this.start = start;
        finalImage = start;
    }

    long size() {
        return sizeBefore(HistoryEntry.NEVER);
    }

    long sizeBefore(int point) {
        Size last = HistoryEntry.lastBefore(sizes, point);
        return last == null ? start.size() : last.bytes;
    }

    void add(Durability durability) {
        int call = durability.call;
        if (lastChange == HistoryEntry.START) {
            start.forEachPageInMemory((page, at) -> pages.put(at, List.of(new PageVersion(page))));
        }
        lastChange = call;
        finalImage = null;
        syncs.add(durability);
        if (durability.change instanceof FileCall.Write write) {
            write(durability, write);
        } else if (durability.change instanceof FileCall.Resize resize) {
            if (resize.size() < size()) {
                truncate(durability, resize.size());
            }
            sizes.add(new Size(call, resize.size(), Size.Cause.RESIZE));
        } else if (durability.change instanceof FileCall.Erase erase) {
            erasures.add(new Erasure(call, erase.from(), erase.to()));
        }
    }

    private void write(Durability durability, FileCall.Write write) {
        int call = durability.call;
        for (long at = Page.startOf(write.offset()); at < write.end(); at += PAGE) {
            List<PageVersion> versions = touch(at);
            PageVersion last = HistoryEntry.lastBefore(versions, call);
            Page before = last == null ? Page.ZEROS : erasedBetween(last, at, call);
            int allocatedBy = last == null || before.length() == 0 ? call : last.allocatedBy;
            int from = (int) Math.max(0, write.offset() - at);
            int count = (int) Math.min(PAGE, write.end() - at) - from;
            Page page = before.written(from, write.bytes(), (int) (at + from - write.offset()), count);
            int sectors = (2 << ((from + count - 1) / SECTOR)) - (1 << (from / SECTOR));
            PageVersion version = new PageVersion(durability, page, sectors, allocatedBy);
            append(at, versions, version);
            syncs.dirty(at, version);
            durability.unsyncedPages++;
        }
        if (write.end() > size()) {
            sizes.add(new Size(call, write.end(), Size.Cause.APPEND));
        }
    }

    private void truncate(Durability durability, long size) {
        Erasure erasure = new Erasure(durability.call, size, Long.MAX_VALUE);
        long at = Page.startOf(size);
        PageVersion last = size == at ? null : HistoryEntry.lastBefore(touch(at), durability.call);
        Page before = last == null ? Page.ZEROS : erasedBetween(last, at, durability.call);
        if (before.erased(size - at, PAGE).hash() != before.hash()) {
            erasure.cutThrough = last;
            durability.split();
            syncs.zeroes(durability);
        }
        erasures.add(erasure);
    }

    /** The versions of a page, of which the first is from the start if the page was there. */
    private List<PageVersion> touch(long at) {
        List<PageVersion> versions = versionsAt(at);
        Page page = versions.isEmpty() ? start.pageAt(at) : Page.ZEROS;
        if (page.length() > 0) {
            versions = List.of(new PageVersion(page.spooled()));
            pages.put(at, versions);
        }
        return versions;
    }

    /** Most pages are written once, and a list that can grow takes twice the room. */
    private void append(long at, List<PageVersion> versions, PageVersion version) {
        if (versions.size() > 1) {
            versions.add(version);
        } else {
            pages.put(at, versions.isEmpty() ? List.of(version) : new ArrayList<>(List.of(versions.get(0), version)));
        }
    }

    List<PageVersion> versionsAt(long at) {
        return Objects.requireNonNullElse(pages.get(at), List.of());
    }

    void replacedAnother(int call) {
        sizes.add(new Size(call, size(), Size.Cause.REPLACING_RENAME));
    }

    boolean zeroesPartOfAPage(int call) {
        return HistoryEntry.between(erasures, call, call + 1).stream().anyMatch(erasure -> erasure.cutThrough != null);
    }

    /** Whether the write needed the file system's own records for that page: for its block, or for a new size. */
    boolean needsRecords(PageVersion version, long at) {
        long before = sizeBefore(version.call);
        return version.allocatedBy == version.call || Math.min(at + PAGE, sizeBefore(version.call + 1)) > before;
    }

    /** The page at {@code at}, less what was erased after this version and before {@code point}. */
    Page erasedBetween(PageVersion version, long at, int point) {
        return erasedBetween(version, at, point, List.of());
    }

    /** The same, but that the {@code unzeroed} left the page that they cut through as it was. */
    Page erasedBetween(PageVersion version, long at, int point, List<Erasure> unzeroed) {
        Page page = version.page;
        for (int i = HistoryEntry.countBefore(erasures, version.call); i < erasures.size() && page.length() > 0; i++) {
            Erasure erasure = erasures.get(i);
            if (erasure.call >= point) {
                break;
            }
            if (erasure.from <= at || !unzeroed.contains(erasure)) {
                page = page.erased(erasure.from - at, erasure.to - at);
            }
        }
        return page;
    }

    /** Where each of its pages starts. */
    static LongStream pagesOf(FileCall.Write write) {
        return LongStream.iterate(Page.startOf(write.offset()), at -> at < write.end(), at -> at + PAGE);
    }

    /** What a program reads after the last call. */
    byte[] read(long offset, int length) {
        byte[] bytes = new byte[length];
        for (long at = Page.startOf(offset); at < offset + length; at += PAGE) {
            PageVersion last = HistoryEntry.lastBefore(versionsAt(at), HistoryEntry.NEVER);
            int from = (int) Math.max(0, offset - at);
            int count = (int) Math.min(PAGE, offset + length - at) - from;
            erasedBetween(last == null ? new PageVersion(start.pageAt(at)) : last, at, HistoryEntry.NEVER)
                    .copyTo(from, bytes, (int) (at + from - offset), count);
        }
        return bytes;
    }

    /** The file once all of its changes have survived, if that is so before {@code point}. Most files are at rest. */
    @Nullable
    FileImage atRestBefore(int point) {
        if (lastChange >= point) {
            return null;
        }
        FileImage image = finalImage;
        if (image == null) {
            image = new CrashedFile(this, Profile.POSIX, HistoryEntry.NEVER, HistoryEntry.NEVER).image();
            finalImage = image;
        }
        return image;
    }
}
