package dev.powercut.oracle.chaos;

import dev.powercut.engine.api.BlockStore;
import dev.powercut.engine.api.ReadResult;
import dev.powercut.oracle.chaos.evidence.Check;
import dev.powercut.oracle.chaos.evidence.TimelineEvent.EventType;
import dev.powercut.oracle.chaos.model.ObjectModel;
import dev.powercut.oracle.chaos.model.ObjectState;
import dev.powercut.oracle.chaos.model.ReadAnswer;
import dev.powercut.oracle.chaos.model.ReadJudge;
import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayList;
import java.util.List;

/**
 * Flips one byte after another, each on a copy of the disk, and opens the store there. It may refuse, and a read may fail.
 * Damage to an object's newest change can look like a torn write, so that change may be gone. But the version before it
 * was synced before that change began, and must not vanish without an error.
 */
final class DamageCheck {
    private static final int MOST_OBJECTS = 6;

    /** An object, and its version before the one that the check has written. */
    private record Witness(ObjectModel object, ObjectState before) {}

    private final StoreDriver driver;
    private final Simulation simulation;
    private final Audit audit;
    private final List<Witness> witnesses = new ArrayList<>();

    DamageCheck(StoreDriver driver, Audit audit) {
        this.driver = driver;
        simulation = driver.simulation;
        this.audit = audit;
    }

    void run(int flips, SeededRandom dice) {
        if (simulation.world.configuration().checksumBlock() == 0 || !syncUnharmed()) {
            return;
        }
        List<ObjectModel> objects = simulation.freeObjectsShuffled(dice);
        // A store may note what is durable only with its next write and fsync. This gives it both.
        if (objects.isEmpty() || !takesWrite(objects.get(0)) || !syncUnharmed()) {
            return;
        }
        for (ObjectModel object : objects) {
            ObjectState before = object.acked();
            if (witnesses.size() < MOST_OBJECTS && takesWrite(object)) {
                witnesses.add(new Witness(object, before));
            }
        }
        if (witnesses.isEmpty() || !syncUnharmed()) {
            return;
        }
        driver.awaitIdleDisk();
        // The intact copy shows which sectors a recovery and the reads depend on.
        StoreDriver intact = copy(dice);
        openAndJudge(intact);
        for (int i = 0; i < flips; i++) {
            StoreDriver damaged = copy(dice);
            damaged.simulation.disk.flipByteReadBy(intact.simulation.disk, dice);
            try {
                openAndJudge(damaged);
            } catch (StoreGone refused) {
                // It has noticed.
            }
        }
    }

    private boolean syncUnharmed() {
        return !simulation.disk.faults().hasRot() && audit.syncWhenIdle() && !simulation.faulted();
    }

    private boolean takesWrite(ObjectModel object) {
        WriteOperation write = new WriteOperation(driver, object, 0, BlockStore.GRANULE);
        driver.run(write);
        return !write.wasRefused();
    }

    private StoreDriver copy(SeededRandom dice) {
        simulation.timeline.add(EventType.RESTART, "a copy of the disk is opened", 0);
        StoreDriver copy = driver.onCopy(simulation.timeline);
        copy.simulation.disk.drawFrom(dice);
        return copy;
    }

    private void openAndJudge(StoreDriver copy) {
        Lifecycle.open(copy);
        for (Witness witness : witnesses) {
            ObjectModel object = witness.object();
            ReadAnswer answer = CopyRead.of(copy, object);
            if (answer == null || ReadJudge.shows(object, object.acked(), answer)) {
                continue;
            }
            if (!copy.simulation.faulted()) {
                ReadJudge.checkLive(object, answer);
            } else if (!ReadJudge.shows(object, witness.before(), answer)) {
                ReadResult result = answer.result();
                throw ReadJudge.violation(
                        result == null ? Check.LOST_OBJECT : Check.LOST_WRITE,
                        object,
                        (result == null
                                        ? "is gone"
                                        : "reads as v" + result.version() + ", which is no version at or above "
                                                + witness.before() + ",")
                                + " after a byte has flipped, and the store reports no damage");
            }
        }
    }
}
