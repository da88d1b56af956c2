package dev.powercut.oracle.chaos;

import dev.powercut.oracle.chaos.evidence.Counter;
import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the moments of the aimed crashes. The less often a seed has seen a moment, the likelier a crash there. */
final class CrashAims {
    private static final int MOST_DOUBLINGS = 7;
    private static final int STEPS_OF_A_SPILL = 40;

    private final Simulation simulation;
    private final SeededRandom random;
    private final int[] crashesByShape = new int[64];
    private long rareHitsSeen;
    private long spillsSeen;

    /** For so many more steps, the store is taken to be using new metadata for the first time. */
    private int spilling;

    /** What the aim waits for, and its count at the start; null if it waits only for steps. */
    private @Nullable Counter moment;

    private long countAtStart;

    /** Negative if there is no aim. */
    private int stepsLate = -1;

    private boolean writesFirst;

    CrashAims(Simulation simulation, SeededRandom random) {
        this.simulation = simulation;
        this.random = random;
    }

    /** At an acknowledgement, a write to one area, an fsync, or a store's coverage mark. */
    void aimAtNextMoment() {
        // An aim at a mark that this world never reaches would be wasted.
        List<Counter> reached = new ArrayList<>();
        for (Counter mark : simulation.coverage.marks()) {
            if (mark.count() > 0) {
                reached.add(mark);
            }
        }
        List<Counter> choices = reached.isEmpty() || random.oneIn(3) ? simulation.coverage.moments() : reached;
        moment = choices.get(random.below(choices.size()));
        countAtStart = moment.count();
        writesFirst = random.oneIn(3);
        stepsLate = writesFirst || random.oneIn(2) ? 0 : random.between(1, 6);
    }

    /** After something rare, whose window may be a step wide or a hundred. */
    void aimSoon() {
        moment = null;
        writesFirst = random.oneIn(4);
        stepsLate = random.below(1 << random.between(0, MOST_DOUBLINGS));
    }

    /** Asked once a step. */
    boolean isDue() {
        long rareHits =
                simulation.coverage.rareHits() + simulation.disk.faults().errorCount();
        if (rareHits > rareHitsSeen && random.oneIn(12)) {
            aimSoon();
        }
        rareHitsSeen = rareHits;
        long spills = simulation.disk.metadataSpills();
        spilling = spills > spillsSeen ? STEPS_OF_A_SPILL : Math.max(0, spilling - 1);
        spillsSeen = spills;
        int shape = simulation.disk.shapeOfFullestCache();
        if (shape != 0 && random.oneIn(spilling > 0 ? 2 : 2 + 8 * crashesByShape[shape])) {
            crashesByShape[shape]++;
            writesFirst = false;
            stepsLate = -1;
            if (spilling > 0) {
                // What the crash has left in the new sector may come to light when the store next takes it into use.
                moment = null;
                stepsLate = random.below(STEPS_OF_A_SPILL);
                spilling = 0;
            }
            return true;
        }
        return stepsLate >= 0 && (moment == null || moment.count() > countAtStart) && stepsLate-- == 0;
    }

    /** Whether a write slips in just before the crash that is due, to land on whatever the store has just freed. */
    boolean writesFirst() {
        return writesFirst;
    }
}
