package dev.powercut.oracle.disk;

import dev.powercut.engine.api.Disk;
import dev.powercut.oracle.chaos.evidence.EventLog;
import dev.powercut.oracle.chaos.evidence.TimelineEvent.EventType;
import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One flipped byte on the medium, and whether the store has read it. */
final class FlippedByte {
    /** Headers and short entries sit at the start of a sector, where a uniform choice would seldom hit. */
    private static final int HEAD_BYTES = 128;

    private final Sector sector;
    private final SectorBytes bytes;
    private final byte[] rotten;
    private final int index;
    private boolean seen;

    private FlippedByte(Sector sector, SectorBytes bytes, int index) {
        this.sector = sector;
        this.bytes = bytes;
        this.index = index;
        bytes.flip(index);
        rotten = bytes.head(Disk.SECTOR);
    }

    /** Flips a byte of one of these sectors; null if the chosen one holds nothing yet. */
    static @Nullable FlippedByte strike(
            List<Sector> sectors, DiskProfile profile, SeededRandom random, EventLog timeline) {
        Sector sector = sectors.isEmpty() ? null : sectors.get(random.below(sectors.size()));
        if (sector == null || sector.durable == null) {
            return null;
        }
        return flip(sector, random.below(random.oneIn(2) ? HEAD_BYTES : Disk.SECTOR), profile, timeline);
    }

    /** Where the fields of a format are: at either end of the sector, or in or just before a byte that is not zero. */
    static FlippedByte strikeInUse(Sector sector, DiskProfile profile, SeededRandom random, EventLog timeline) {
        byte[] bytes = Objects.requireNonNull(sector.durable).head(Disk.SECTOR);
        int index = switch (random.below(8)) {
            case 0, 1, 2 -> random.below(2 * Long.BYTES);
            case 3 -> Disk.SECTOR - 1 - random.below(Long.BYTES);
            default -> Math.max(0, anyNotZero(bytes, random) - random.below(1 + random.below(Long.BYTES)));
        };
        return flip(sector, index, profile, timeline);
    }

    private static int anyNotZero(byte[] bytes, SeededRandom random) {
        int index = random.below(bytes.length);
        for (int tries = 0; bytes[index] == 0 && tries < bytes.length; tries++) {
            index = random.below(bytes.length);
        }
        return index;
    }

    /** Flips a byte of one copy of the number, in either byte order; null if these sectors hold none. */
    static @Nullable FlippedByte strikeCopyOf(
            int number, List<Sector> sectors, DiskProfile profile, SeededRandom random, EventLog timeline) {
        record Copy(Sector sector, int index) {}
        List<Copy> copies = new ArrayList<>();
        int reversed = Integer.reverseBytes(number);
        for (Sector sector : sectors) {
            byte[] bytes = sector.durable == null ? null : sector.durable.head(Disk.SECTOR);
            int window = 0;
            for (int i = 0; bytes != null && i < bytes.length; i++) {
                window = window << Byte.SIZE | Byte.toUnsignedInt(bytes[i]);
                if (window == number || window == reversed) {
                    copies.add(new Copy(sector, i));
                }
            }
        }
        if (copies.isEmpty()) {
            return null;
        }
        Copy copy = copies.get(random.below(copies.size()));
        return flip(copy.sector, copy.index, profile, timeline);
    }

    private static FlippedByte flip(Sector sector, int index, DiskProfile profile, EventLog timeline) {
        long offset = sector.offset + index;
        timeline.add(EventType.FAULT, "the byte at " + profile.place(offset) + " flips on the medium", offset);
        return new FlippedByte(sector, Objects.requireNonNull(sector.durable), index);
    }

    void noteRead(long offset) {
        seen |= offset == sector.offset && sector.cached == null && isStillThere();
    }

    boolean seen() {
        return seen;
    }

    void heal() {
        if (isStillThere()) {
            bytes.flip(index);
        }
    }

    /** Buffers are used again, so the same one may hold a later write. */
    private boolean isStillThere() {
        return sector.durable == bytes && bytes.startsWith(rotten);
    }
}
