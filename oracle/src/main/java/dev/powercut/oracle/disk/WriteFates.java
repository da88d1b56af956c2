package dev.powercut.oracle.disk;

import dev.powercut.oracle.chaos.evidence.EventLog;
import dev.powercut.oracle.chaos.evidence.TimelineEvent.EventType;
import dev.powercut.oracle.chaos.model.ContentRecord;
import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayList;
import java.util.List;

/** Decides which sectors of an unsynced write survive, and notes it. */
final class WriteFates {
    private static final int ARBITRARY_SUBSET_ONE_IN = 8;

    @SuppressWarnings("ArrayRecordComponent")
    private record Fate(Object request, String state, String sectors, byte[] sample) {
        @Override
        public String toString() {
            ContentRecord content = ContentRecord.at(sample, 0);
            return request + ", " + state
                    + (content.isPlausible() ? ", holding data of write #" + content.sequence() : "")
                    + (sectors.contains("+") && sectors.contains("-") ? "; sectors kept (+) and lost: " + sectors : "");
        }
    }

    private final DiskProfile profile;
    private final Medium medium;
    private final EventLog timeline;

    WriteFates(DiskProfile profile, Medium medium, EventLog timeline) {
        this.profile = profile;
        this.medium = medium;
        this.timeline = timeline;
    }

    /** Whole, torn at a sector boundary, or lost. */
    void ofWriteInFlight(PendingWrite write, String state, SeededRandom random) {
        int sectors = write.sectors.length;
        int kept = switch (random.below(sectors > 1 ? 3 : 2)) {
            case 0 -> sectors;
            case 1 -> 0;
            default -> random.between(1, sectors - 1);
        };
        apply(write, state, kept, random);
    }

    void ofCachedWrite(PendingWrite write, SeededRandom random) {
        apply(write, "in the cache", random.percent(profile.survivalPercent()) ? write.sectors.length : 0, random);
    }

    /** A missing barrier shows when one write is lost and a later one kept, which tossing a coin for each seldom does. */
    void ofCache(SeededRandom random) {
        List<PendingWrite> writes = new ArrayList<>(medium.cachedWrites());
        if (writes.size() < 2 || profile.patternPercent() == 0 || !random.percent(profile.patternPercent())) {
            for (PendingWrite write : writes) {
                ofCachedWrite(write, random);
            }
            return;
        }
        int pattern = random.below(4);
        int chosen = random.below(writes.size() - 1);
        int area = profile.area(writes.get(chosen).offset());
        for (int i = 0; i < writes.size(); i++) {
            PendingWrite write = writes.get(i);
            boolean kept = switch (pattern) {
                case 0 -> i != chosen;
                case 1 -> i > chosen;
                case 2 -> profile.area(write.offset()) != area;
                default ->
                    profile.area(write.offset())
                            == profile.area(writes.get(chosen + 1).offset());
            };
            apply(write, "in the cache", kept ? write.sectors.length : 0, random);
        }
    }

    private void apply(PendingWrite write, String state, int keptPrefix, SeededRandom random) {
        int sectors = write.sectors.length;
        boolean arbitrary = sectors > 1 && random.oneIn(ARBITRARY_SUBSET_ONE_IN);
        SectorBytes last = write.bytes[sectors - 1];
        byte[] sample = (last == null ? SectorBytes.ZEROS : last).head(ContentRecord.SIZE);
        StringBuilder pattern = new StringBuilder(sectors);
        int kept = 0;
        for (int i = 0; i < sectors; i++) {
            if ((arbitrary ? random.oneIn(2) : i < keptPrefix) && write.bytes[i] != null) {
                kept++;
                pattern.append('+');
            } else {
                medium.lose(write, i);
                pattern.append('-');
            }
        }
        EventType kind = kept == sectors ? EventType.KEPT : kept == 0 ? EventType.DROPPED : EventType.TORN;
        String sectorFates = pattern.toString();
        timeline.add(kind, new Fate(write.request, state, sectorFates, sample), sectorFates.hashCode());
    }
}
