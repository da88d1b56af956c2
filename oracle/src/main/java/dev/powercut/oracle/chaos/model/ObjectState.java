package dev.powercut.oracle.chaos.model;

import static dev.powercut.engine.api.BlockStore.GRANULE;
import static dev.powercut.engine.api.BlockStore.OBJECT_SIZE;

import java.util.Arrays;

/** One state of one object: what a write left, or its absence. */
public final class ObjectState {
    private static final Granule[] NO_CONTENT = noContent();

    /** Grows over the whole run, and so names a version even across deletes. */
    private final int sequence;

    /** As the store counts: from 1, and 0 for an absent object. */
    private final int number;

    private final int bitmap;

    final Granule[] granules;

    /** A delete or an instant write. */
    private final boolean instant;

    /** This instance of the store has listed it as stable, after a crash had cut off its stabilize. */
    boolean listedStable;

    /** A stabilize of it was submitted, so the store may rightly hold it stable even if no answer came. */
    boolean stabilizeSubmitted;

    private ObjectState(int sequence, int number, int bitmap, Granule[] granules, boolean instant) {
        this.sequence = sequence;
        this.number = number;
        this.bitmap = bitmap;
        this.granules = granules;
        this.instant = instant;
    }

    static ObjectState absent(int sequence) {
        return new ObjectState(sequence, 0, 0, NO_CONTENT, true);
    }

    ObjectState overwritten(int nextSequence, int offset, int length, boolean instant, Oddity oddity) {
        Granule[] next = new Granule[granules.length];
        System.arraycopy(granules, 0, next, 0, next.length);
        Granule usual = new Granule(ContentRecord.stamp(nextSequence, number + 1), null);
        Granule odd = oddity.bytes() == null ? null : new Granule(0, oddity.bytes());
        for (int i = offset / GRANULE; i < (offset + length) / GRANULE; i++) {
            if ((oddity.granules() >>> i & 1) == 0) {
                next[i] = usual;
            } else if (odd != null) {
                next[i] = odd;
            }
        }
        Integer oddBitmap = oddity.bitmap();
        return new ObjectState(
                nextSequence, number + 1, oddBitmap == null ? usualBitmap(nextSequence) : oddBitmap, next, instant);
    }

    public int sequence() {
        return sequence;
    }

    public int number() {
        return number;
    }

    public boolean isAbsent() {
        return number == 0;
    }

    boolean isStableOnceSynced() {
        return instant || listedStable;
    }

    public int bitmap() {
        return bitmap;
    }

    /** Whether the granule at this offset holds records, which can be searched for on the disk. */
    public boolean hasRecordsAt(int offset) {
        return granules[offset / GRANULE].bytes == null;
    }

    /** An odd factor keeps bitmaps unique, and makes all four of their bytes vary. */
    public static int usualBitmap(int sequence) {
        return sequence * 0x9E3779B1;
    }

    /** The inverse of {@link #usualBitmap}. */
    static int sequenceOfBitmap(int bitmap) {
        return bitmap * 0x0E8B2F51;
    }

    private static Granule[] noContent() {
        Granule[] granules = new Granule[OBJECT_SIZE / GRANULE];
        Arrays.fill(granules, Granule.ZEROS);
        return granules;
    }

    @Override
    public String toString() {
        if (isAbsent()) {
            return sequence == 0 ? "absent (as at the start)" : "absent (delete #" + sequence + ")";
        }
        return "v" + number + " (write #" + sequence + ")";
    }
}
