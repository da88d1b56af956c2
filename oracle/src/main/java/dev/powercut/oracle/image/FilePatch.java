package dev.powercut.oracle.image;

import static dev.powercut.oracle.image.Page.PAGE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Gives a large real file other contents, by writing only the pages that differ. */
final class FilePatch {
    private static final int LEAST_PAGES = 64;
    private static final int COMPARED_AT_ONCE = 64 * PAGE;

    private FilePatch() {}

    /** A small file, or one that is mostly holes, is written anew in less time than it is compared. */
    static boolean paysFor(FileImage wanted) {
        return wanted.pagesWithData() > Math.max(LEAST_PAGES, Page.countFor(wanted.size()) / 2);
    }

    /**
     * If what the file holds is not {@code known}, all of it is read. Returns false if it has data where a hole is wanted,
     * since Java cannot punch one.
     */
    static boolean apply(Path real, @Nullable FileImage known, FileImage wanted) throws IOException {
        try (FileChannel file = FileChannel.open(real, READ, WRITE)) {
            FileImage.resize(file, wanted.size());
            BitSet pages = known == null ? pagesThatDiffer(file, wanted) : wanted.pagesThatMayDifferFrom(known);
            BitSet data = wanted.dataPages();
            for (int page = pages.nextSetBit(0);
                    page >= 0 && (long) page * PAGE < wanted.size();
                    page = pages.nextSetBit(page + 1)) {
                if (!data.get(page)) {
                    return false;
                }
                long at = (long) page * PAGE;
                FileImage.write(file, ByteBuffer.wrap(wanted.read(at, (int) Math.min(PAGE, wanted.size() - at))), at);
            }
            return true;
        }
    }

    private static BitSet pagesThatDiffer(FileChannel file, FileImage wanted) throws IOException {
        BitSet pages = new BitSet();
        InputStream in = Channels.newInputStream(file);
        byte[] real = new byte[COMPARED_AT_ONCE];
        for (long at = 0; at < wanted.size(); at += COMPARED_AT_ONCE) {
            int count = in.readNBytes(real, 0, real.length);
            byte[] due = wanted.read(at, count);
            for (int from = 0; from < count; from += PAGE) {
                int to = Math.min(from + PAGE, count);
                if (!Arrays.equals(real, from, to, due, from, to)) {
                    pages.set((int) ((at + from) / PAGE));
                }
            }
        }
        return pages;
    }
}
