package dev.powercut.oracle.files;

import dev.powercut.oracle.files.FileCall.NameChange;
import dev.powercut.oracle.files.FileCall.Rename;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Every change to a name, replayed with some left out. */
final class NameHistory {
    private static final int LEAST_BETWEEN_SNAPSHOTS = 32;

    /** The names after one call. A replay starts at the last before its first loss, and not with the recording. */
    private static final class Snapshot extends HistoryEntry {
        final Names names;

        Snapshot(int call, Names names) {
            super(call);
            this.names = names.copy();
        }
    }

    private final List<Durability> changes = new ArrayList<>();
    private final List<Snapshot> snapshots = new ArrayList<>();
    private final Names current;
    private int untilSnapshot = LEAST_BETWEEN_SNAPSHOTS;

    NameHistory(StartingTree start) {
        current = new Names(start);
        snapshots.add(new Snapshot(HistoryEntry.START, current));
    }

    Names current() {
        return current;
    }

    void add(Durability durability) {
        if (durability.change instanceof Rename rename
                && !rename.exchange()
                && !rename.comesFromOutside()
                && !rename.node().isDirectory()
                && !rename.from().directory().equals(rename.entry().directory())) {
            durability.split();
        }
        changes.add(durability);
        current.apply((NameChange) durability.change, true);
        if (--untilSnapshot == 0) {
            snapshots.add(new Snapshot(durability.call, current));
            // Larger snapshots are rarer, so that all together take no more room than the changes.
            untilSnapshot = Math.max(LEAST_BETWEEN_SNAPSHOTS, current.size());
        }
    }

    /**
     * The names after the calls before {@code point}, without those in {@code dropped}, and with the old
     * names of the moves in {@code torn}. The set is corrected to what
     * follows from those losses.
     */
    Names replay(Profile profile, int point, BitSet dropped, BitSet torn) {
        int firstLoss = Math.min(firstBefore(dropped, point), firstBefore(torn, point));
        Snapshot snapshot = snapshots.get(HistoryEntry.countBefore(snapshots, firstLoss) - 1);
        Names names = snapshot.names.copy();
        NameReplay replay = new NameReplay(names, profile, point);
        for (Durability step : HistoryEntry.between(changes, snapshot.call + 1, point)) {
            if (step.call < firstLoss) {
                names.apply((NameChange) step.change, true);
            } else {
                dropped.set(step.call, !replay.apply(step, dropped.get(step.call), torn.get(step.call)));
            }
        }
        return names;
    }

    private static int firstBefore(BitSet calls, int point) {
        return calls.isEmpty() ? point : Math.min(point, calls.nextSetBit(0));
    }
}
