package dev.powercut.oracle.files;

import dev.powercut.oracle.image.Page;
import java.util.BitSet;

/**
 * One change that did not reach the disk, or not all of it. The model adds what follows from it and ignores what the
 * rules forbid, so any list of losses gives a directory that the profile allows.
 *
 * @param size where the file ends, if the write's growth was lost; otherwise {@link #FULL_SIZE}
 * @param missing the write's sectors, counted from its first, that hold what they held before
 */
public record Loss(int call, boolean whole, long size, BitSet missing) {
    static final long FULL_SIZE = Long.MAX_VALUE;

    private static final BitSet NONE = new BitSet(0);

    public static Loss dropped(int call) {
        return new Loss(call, true, 0, NONE);
    }

    /**
     * Of a truncation, only the zeros for the rest of its page did reach the disk. Of a move to another directory, only
     * the new name, so that the file has both.
     */
    public static Loss inPart(int call) {
        return new Loss(call, false, FULL_SIZE, NONE);
    }

    /** A truncation whose size reached the disk, but not the zeros for the rest of its page. */
    public static Loss ofZeros(int call) {
        return endsAt(call, 0);
    }

    /** An append that ends early. */
    public static Loss endsAt(int call, long size) {
        return new Loss(call, false, size, NONE);
    }

    /** A write whose bytes {@code from} to {@code to}, as offsets in the file, are missing. */
    public static Loss missing(int call, FileCall.Write write, long from, long to) {
        long first = write.offset() / Page.SECTOR;
        BitSet sectors = new BitSet();
        sectors.set(
                (int) (Math.max(from, write.offset()) / Page.SECTOR - first),
                (int) ((Math.min(to, write.end()) - 1) / Page.SECTOR - first) + 1);
        return new Loss(call, false, FULL_SIZE, sectors);
    }

    /** Both tears of one write. */
    public Loss and(Loss other) {
        BitSet both = (BitSet) missing.clone();
        both.or(other.missing);
        return new Loss(call, whole || other.whole, Math.min(size, other.size), both);
    }
}
