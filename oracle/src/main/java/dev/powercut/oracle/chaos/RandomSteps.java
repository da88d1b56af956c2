package dev.powercut.oracle.chaos;

import static dev.powercut.engine.api.BlockStore.GRANULE;

import dev.powercut.oracle.chaos.model.ObjectModel;
import dev.powercut.oracle.chaos.schedule.Action;
import dev.powercut.oracle.chaos.schedule.ChaosStep;
import dev.powercut.oracle.chaos.world.ChaosFault;
import dev.powercut.oracle.chaos.world.Knob;
import dev.powercut.oracle.chaos.world.World;
import dev.powercut.oracle.random.SeededRandom;

/** Draws the numbers of single steps. One with nothing to act on runs one event instead. */
final class RandomSteps {
    private static final int MOST_RECOVERY_CUTS = 4;

    private final StoreDriver driver;
    private final Simulation simulation;
    private final World world;
    private final SeededRandom random;
    private final int[] eligible;
    private final int granules;

    RandomSteps(StoreDriver driver, SeededRandom random) {
        this.driver = driver;
        simulation = driver.simulation;
        world = simulation.world;
        this.random = random;
        eligible = new int[world.get(Knob.OBJECTS)];
        granules = world.get(Knob.OBJECT_GRANULES);
    }

    ChaosStep of(Action action) {
        return ChaosStep.of(action, random.below(Integer.MAX_VALUE));
    }

    /** Draws nothing for 0, so that what a world has turned off does not shift the rest. */
    boolean chance(Knob percent) {
        return has(percent) && random.percent(world.get(percent));
    }

    /** False for what a setting of 0 has turned off. */
    boolean isOn(Action action) {
        return switch (action) {
            case WRITE, WRITE_OTHER -> has(Knob.P_WRITE);
            case READ -> has(Knob.P_READ);
            case DELETE -> has(Knob.P_DELETE);
            case SYNC -> has(Knob.P_SYNC);
            case STABILIZE -> has(Knob.P_STABILIZE);
            case STABILIZE_ANY -> has(Knob.P_STABILIZE) && has(Knob.P_ANY_VERSIONS);
            case ROLLBACK_ANY -> has(Knob.P_ROLLBACK) && has(Knob.P_ANY_VERSIONS);
            case LIST -> has(Knob.P_LIST);
            case RECLAIM -> has(Knob.P_RECLAIM);
            case CRASH -> has(Knob.P_CRASH);
            case AUDIT ->
                has(Knob.P_SYNC)
                        && has(Knob.P_WRITE)
                        && (world.configuration().instantWrites() || has(Knob.P_STABILIZE));
            case DAMAGE -> has(Knob.P_DAMAGE) && has(Knob.P_SYNC) && has(Knob.P_WRITE);
            case FILL -> has(Knob.P_FILL) && isOn(Action.AUDIT);
            default -> true;
        };
    }

    ChaosStep write() {
        return onFreeObject(chance(Knob.P_OTHER_STYLE) ? Action.WRITE_OTHER : Action.WRITE);
    }

    ChaosStep sync() {
        return driver.hasExclusiveRollbackInFlight() ? ChaosStep.ONE_EVENT : of(Action.SYNC);
    }

    ChaosStep stabilize() {
        if (chance(Knob.P_ANY_VERSIONS)) {
            return anyVersions(Action.STABILIZE_ANY);
        }
        int stabilizable = StabilizeOperation.candidates(simulation).size();
        if (stabilizable == 0) {
            return ChaosStep.ONE_EVENT;
        }
        int count = random.between(1, stabilizable);
        return of(Action.STABILIZE).withCount(count);
    }

    ChaosStep rollback() {
        if (chance(Knob.P_ANY_VERSIONS)) {
            return anyVersions(Action.ROLLBACK_ANY);
        }
        boolean possible = !driver.hasSyncInFlight()
                && !driver.hasExclusiveRollbackInFlight()
                && RollbackOperation.ofAllUnstable(driver) != null;
        return possible ? of(Action.ROLLBACK) : ChaosStep.ONE_EVENT;
    }

    /** A restart or a crash. */
    ChaosStep recovery(Action action) {
        int cuts = world.has(ChaosFault.RECOVERY_CRASH) && random.oneIn(2) ? random.between(1, MOST_RECOVERY_CUTS) : 0;
        return of(action).withCount(cuts);
    }

    ChaosStep onFreeObject(Action action) {
        boolean existing = action == Action.DELETE || (action.hasRange() && isWorthAvoidingNewObjects());
        int count = 0;
        for (int i = 0; i < eligible.length; i++) {
            ObjectModel object = simulation.objects.get(i);
            if (!object.isBusy() && !(existing && object.acked().isAbsent())) {
                eligible[count++] = i;
            }
        }
        return count == 0 ? ChaosStep.ONE_EVENT : on(eligible[random.below(count)], action);
    }

    ChaosStep on(int object, Action action) {
        boolean read = action == Action.READ;
        if (!action.hasRange()) {
            return action.hasObject() ? of(action).withObject(object) : of(action);
        }
        if (random.percent(world.get(read ? Knob.P_FULL_READ : Knob.P_FULL_WRITE))) {
            return on(object, action, 0, granules);
        }
        int most = read ? granules : world.get(Knob.MAX_WRITE);
        int first = (world.get(Knob.HOT_START) + random.below(world.get(Knob.HOT_GRANULES))) % granules;
        if (chance(Knob.P_ODD_INPUT) && random.oneIn(4)) {
            // At or next to an end of the object, and as long or as short as can be.
            first = Math.floorMod(random.between(-2, 1), granules);
            most = granules - first;
            return on(object, action, first, random.oneIn(3) ? Math.max(1, most - random.below(2)) : 1);
        }
        return on(object, action, first, random.between(1, Math.min(most, granules - first)));
    }

    ChaosStep on(int object, Action action, int firstGranule, int count) {
        return new ChaosStep(
                action, object, firstGranule * GRANULE, count * GRANULE, 0, random.below(Integer.MAX_VALUE), 0, false);
    }

    /** With an object in every data block, another one is only refused. */
    private boolean isWorthAvoidingNewObjects() {
        return has(Knob.PATIENCE) && !simulation.writeFits() && !random.oneIn(8);
    }

    private boolean has(Knob knob) {
        return world.get(knob) > 0;
    }

    /** Mostly there is nothing to name, and an empty call need not be frequent. */
    private ChaosStep anyVersions(Action action) {
        boolean useful = random.oneIn(12);
        for (int i = 0; i < eligible.length && !useful; i++) {
            ObjectModel object = simulation.objects.get(i);
            useful = !object.isBusy()
                    && (action == Action.STABILIZE_ANY
                            ? !object.stabilizable().isEmpty()
                            : object.rollbackTargets().size() > 1);
        }
        int count = random.oneIn(2) ? 1 : random.between(1, eligible.length);
        return useful ? of(action).withCount(count) : ChaosStep.ONE_EVENT;
    }
}
