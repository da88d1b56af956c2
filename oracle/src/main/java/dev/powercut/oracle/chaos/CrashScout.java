package dev.powercut.oracle.chaos;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.chaos.evidence.CheckFailure;
import dev.powercut.oracle.chaos.evidence.EventLog;
import dev.powercut.oracle.chaos.model.ObjectModel;
import dev.powercut.oracle.chaos.model.ReadJudge;
import dev.powercut.oracle.chaos.schedule.Action;
import dev.powercut.oracle.chaos.schedule.ChaosStep;
import dev.powercut.oracle.disk.DiskProfile;
import dev.powercut.oracle.disk.SimulatedDisk;
import dev.powercut.oracle.random.SeededRandom;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Tries power losses on copies of the disk, which costs the running store nothing of the state that it has built up. It
 * prefers moments with a pair of features that it has seldom tried: recent calls, recent coverage marks, and the areas
 * that hold unsynced writes.
 *
 * <p>It judges nothing for good. A crash that goes wrong on the copy, or takes the recovery down a new path, is made for
 * real with the same dice, and so has the same checks, timeline and schedule as any other.
 */
@SuppressWarnings("EnumOrdinal") // Never stored.
final class CrashScout {
    private static final int FIRST_AREA_BIT = Integer.SIZE;
    private static final int FIRST_CALL_BIT = FIRST_AREA_BIT + 2 * DiskProfile.AREAS;

    /** A call or a mark stays a feature for so many steps, or up to twice as many. */
    private static final int RECENT_STEPS = 8;

    private static final int MOST_OBJECTS_READ = 8;

    private final StoreDriver driver;
    private final Simulation simulation;
    private final SeededRandom random;
    private final RandomSteps steps;
    private final byte[] triesByPair = new byte[Long.SIZE * Long.SIZE];

    /** The sets of marks that a recovery has hit. */
    private final Set<Long> recoveries = new TreeSet<>();

    private long recent;
    private long earlier;
    private long lastFeatures;
    private int stepCount;
    private long requestsSpent;

    CrashScout(StoreDriver driver, SeededRandom random, RandomSteps steps) {
        this.driver = driver;
        simulation = driver.simulation;
        this.random = random;
        this.steps = steps;
    }

    /** Of each step that is taken. */
    void note(ChaosStep step) {
        if (++stepCount % RECENT_STEPS == 0) {
            earlier = recent;
            recent = 0;
        }
        if (step.action().fitsInReply()) {
            recent |= 1L << (FIRST_CALL_BIT + step.action().ordinal()) | (step.inReply() ? Long.MIN_VALUE : 0);
        }
    }

    /** Asked before each step. Mostly null. */
    @Nullable
    ChaosStep crashWorthMaking() {
        recent |= simulation.coverage.takeHits();
        long atRisk = simulation.disk.areasAtRisk();
        long features = recent | earlier | atRisk << FIRST_AREA_BIT;
        boolean changed = features != lastFeatures;
        lastFeatures = features;
        if (atRisk == 0 || !changed || simulation.disk.faults().hasRot()) {

            return null;
        }
        int tries = fewestTries(features, 0);
        // Well-tried moments leave most of the budget to those that are new.
        long budget = simulation.disk.requestCount() / 2;
        if (requestsSpent * (1 + tries) > budget || !random.oneIn(1 + 4 * tries * tries)) {
            return null;
        }
        fewestTries(features, 1);
        return tryOnCopy(steps.recovery(Action.CRASH));
    }

    /** Of any pair of these features, after so many have been added to each. */
    private int fewestTries(long features, int added) {
        int fewest = Byte.MAX_VALUE;
        for (long first = features; first != 0; first &= first - 1) {
            int row = Long.numberOfTrailingZeros(first) * Long.SIZE;
            for (long second = first; second != 0; second &= second - 1) {
                int pair = row + Long.numberOfTrailingZeros(second);
                triesByPair[pair] = (byte) Math.min(Byte.MAX_VALUE, triesByPair[pair] + added);
                fewest = Math.min(fewest, triesByPair[pair]);
            }
        }
        return fewest;
    }

    private @Nullable ChaosStep tryOnCopy(ChaosStep crash) {
        StoreDriver copy = driver.onCopy(new EventLog(null));
        SimulatedDisk disk = copy.simulation.disk;
        disk.drawFrom(new SeededRandom(crash.dice()));
        disk.losePower();
        try {
            Lifecycle.open(copy);
            int objects = simulation.objects.size();
            for (int i = 0, first = random.below(objects); i < Math.min(objects, MOST_OBJECTS_READ); i++) {
                ObjectModel object = simulation.objects.get((first + i) % objects);
                ReadJudge.identifyRecovered(object, requireNonNull(CopyRead.of(copy, object)));
            }
            return recoveries.add(copy.simulation.coverage.takeHits()) ? crash : null;
        } catch (CheckFailure wrong) {
            return crash.withCount(0);
        } finally {
            // A recovery also works through every version that it finds.
            requestsSpent += disk.requestCount() + simulation.objects.size();
        }
    }
}
