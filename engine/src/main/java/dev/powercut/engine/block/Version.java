package dev.powercut.engine.block;

import dev.powercut.engine.api.ObjectId;
import java.util.Comparator;

/**
 * One state of one object: a layer of granules over the version before it, and all that describes the result. It does
 * not change once a store has logged it.
 */
public final class Version {
    /** Where a version's own granules are. */
    public enum Placement {
        /** In a data block, with all earlier versions folded in by background work. */
        BASE('B'),
        /** In a data block of its own: a first or whole-object write, which needs no earlier version. */
        REDIRECT('R'),
        /** In the journal area: a smaller write. */
        PATCH('P'),
        /** Nowhere: a delete. */
        TOMBSTONE('T');

        final byte code;

        Placement(char code) {
            this.code = (byte) code;
        }
    }

    /** The {@link #previous} of a version that starts its object, or ends it. */
    public static final long NO_PREVIOUS = 0;

    /** Oldest first. */
    public static final Comparator<Version> BY_SEQUENCE = (a, b) -> Long.compare(a.sequence, b.sequence);

    public final ObjectId object;
    public final Placement placement;

    /** Whether the entry itself says that the version is stable. Its chain knows whether it has become so since. */
    public final boolean stable;

    /** Orders all the changes to a store, and is never used twice. Version numbers are, after a delete or rollback. */
    public long sequence;

    /** The sequence of the version that this one was written on. */
    public long previous = NO_PREVIOUS;

    /** The data block, or for a patch the first sector of its payload within the journal area. */
    public int location;

    /** Where the store keeps the entry: a journal position or a heap slot. Not part of the entry. */
    public long place;

    long number;
    int bitmap;

    /** The granules in this layer. */
    int granules;

    /** The granules that this or an earlier version has written. The others are zeros, whatever the disk holds. */
    int written;

    /** The sum of a patch's payload, by which recovery knows a torn one. */
    int payloadSum;

    /** The sum of each checksum block of the whole object as of this version, wherever its granules are. */
    final int[] sums;

    Version(ObjectId object, Placement placement, boolean stable, int[] sums) {
        this.object = object;
        this.placement = placement;
        this.stable = stable;
        this.sums = sums;
    }

    /** Whether the version owns the data block that {@link #location} names. */
    public boolean hasBlock() {
        return placement == Placement.BASE || placement == Placement.REDIRECT;
    }

    /** The sectors that the version takes in the journal area. */
    public int payloadSectors() {
        return placement == Placement.PATCH ? Integer.bitCount(granules) : 0;
    }

    /** The same entry, saying that it is stable. */
    public Version stabilized() {
        return stableCopy(placement);
    }

    Version stableCopy(Placement newPlacement) {
        Version copy = new Version(object, newPlacement, true, sums);
        copy.sequence = sequence;
        copy.previous = previous;
        copy.location = location;
        copy.place = place;
        copy.number = number;
        copy.bitmap = bitmap;
        copy.granules = granules;
        copy.written = written;
        copy.payloadSum = payloadSum;
        return copy;
    }

    @Override
    public String toString() {
        return placement + " " + object + " v" + number;
    }
}
