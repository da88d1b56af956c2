package dev.powercut.oracle.chaos;

import dev.powercut.engine.api.BlockStore;
import dev.powercut.engine.api.Done;
import dev.powercut.engine.api.Reply;
import dev.powercut.oracle.chaos.evidence.Check;
import dev.powercut.oracle.chaos.evidence.CheckFailure;
import dev.powercut.oracle.chaos.evidence.TimelineEvent.EventType;
import dev.powercut.oracle.chaos.model.ObjectModel;
import dev.powercut.oracle.chaos.result.Count;
import dev.powercut.oracle.chaos.world.ChaosFault;
import dev.powercut.oracle.chaos.world.Knob;
import dev.powercut.oracle.random.SeededRandom;
import java.util.function.BiConsumer;

/** Ends one instance of the store and starts the next: formatting, restarts and crashes, with the checks of each. */
final class Lifecycle {
    private static final BiConsumer<BlockStore, Reply<Done>> OPEN = BlockStore::open;

    /** A recovery is cut off within this many events of its start, or of its first write. */
    private static final int EVENTS_BEFORE_CUT = 12;

    private final StoreDriver driver;
    private final Simulation simulation;

    Lifecycle(StoreDriver driver) {
        this.driver = driver;
        simulation = driver.simulation;
    }

    /** On a blank disk. With {@code powerFails}, it does so as soon as the format is answered. */
    void format(boolean powerFails, SeededRandom dice) {
        simulation.disk.faults().makeFsyncLie(false);
        while (!formatBlankDisk()) {
            simulation.count(Count.CRASHES);
        }
        if (powerFails) {
            cutPower();
        } else {
            driver.awaitIdleDisk();
        }
        simulation.disk.faults().makeFsyncLie(simulation.world.has(ChaosFault.LYING_FSYNC));
        recover(false, 0, dice);
    }

    /** {@code cuts} is how often the power fails again during the recovery, here and below. */
    void restart(int cuts, SeededRandom dice) {
        readEverything();
        driver.awaitIdleDisk();
        simulation.timeline.add(EventType.RESTART, "clean restart", 0);
        simulation.count(Count.RESTARTS);
        recover(!simulation.world.configuration().volatileCache(), cuts, dice);
    }

    void losePower(int cuts, SeededRandom dice) {
        cutPower();
        recover(false, cuts, dice);
    }

    void loseProcess(int cuts, SeededRandom dice) {
        simulation.disk.loseProcess();
        simulation.count(Count.CRASHES);
        recover(false, cuts, dice);
    }

    /** Only opens a new instance of the store, and judges nothing. */
    static void open(StoreDriver driver) {
        driver.replaceStore();
        new TesterCall<>(driver, "open", Check.START_FAILED, OPEN).await();
    }

    /** Finishes all in flight, then reads every object whole. */
    void readEverything() {
        driver.finishAll();
        for (ObjectModel object : simulation.objects) {
            ReadOperation read = new ReadOperation(driver, object);
            driver.run(read);
            if (!read.wasJudged() && simulation.disk.faults().errorDelivered()) {
                throw new StoreGone(); // So that the recovery reads it: no object may go unchecked.
            }
        }
    }

    /** False if an injected error stopped it. Nothing is promised about half a format. */
    private boolean formatBlankDisk() {
        simulation.disk.erase();
        simulation.forgetObjects();
        driver.replaceStore();
        try {
            new TesterCall<Done>(driver, "format", Check.START_FAILED, BlockStore::format).await();
            return true;
        } catch (StoreGone e) {
            return false;
        }
    }

    private void cutPower() {
        simulation.disk.losePower();
        simulation.count(Count.CRASHES);
    }

    /** It ends, since each further round uses up a cut or an injected error. */
    private void recover(boolean mustBeUnchanged, int cuts, SeededRandom dice) {
        for (int round = 0; ; round++) {
            try {
                if (round >= cuts) {
                    openAndJudge(mustBeUnchanged && round == 0, dice);
                    simulation.disk.faults().healUnseenRot();
                    return;
                }
                openPartly(dice);
            } catch (StoreGone e) {
                if (!simulation.disk.faults().errorDelivered()) {
                    throw RotOutcome.REFUSED.end(simulation);
                }
            }
            cutPower();
        }
    }

    /** Mostly up to recovery's own writes, since a cut among its reads changes nothing. */
    private void openPartly(SeededRandom dice) {
        driver.replaceStore();
        long writesBefore = simulation.disk.writeCount();
        driver.submit(new TesterCall<>(driver, "open", Check.START_FAILED, OPEN));
        if (!dice.oneIn(4)) {
            for (int events = 0; events < StoreDriver.MOST_EVENTS; events++) {
                if (driver.operationsInFlight() == 0 || simulation.disk.writeCount() > writesBefore) {
                    break;
                }
                driver.runEvent();
            }
        }
        for (int events = dice.below(1 + dice.below(EVENTS_BEFORE_CUT)); events > 0; events--) {
            driver.runEvent();
        }
    }

    /** It takes an object that can have come back in only one state, since the others have not been read yet. */
    private void writeAtOnce(SeededRandom dice) {
        ObjectModel object = simulation.objects.get(dice.below(simulation.objects.size()));
        if (object.isStable() && !simulation.faulted()) {
            object.recovered(object.durable());
            driver.submit(new WriteOperation(driver, object, 0, BlockStore.GRANULE));
        }
    }

    private void openAndJudge(boolean mustBeUnchanged, SeededRandom dice) {
        driver.replaceStore();
        int percent = simulation.world.get(Knob.P_IN_OPEN);
        boolean callsInReply = percent > 0 && dice.percent(percent);
        if (callsInReply) {
            driver.inNextReply(open -> writeAtOnce(dice));
        }
        new TesterCall<>(driver, "open", Check.START_FAILED, OPEN, !callsInReply).await();
        for (ObjectModel object : simulation.objects) {
            driver.run(new RecoveryRead(driver, object, mustBeUnchanged));
        }
        try {
            driver.run(new ListOperation(driver, true));
        } catch (CheckFailure violation) {
            // With every object's bytes right, what rot can have taken is the record of a stabilize.
            boolean excused = violation.check() == Check.WRONG_LIST
                    && simulation.disk.faults().rotDelivered();
            throw excused ? RotOutcome.OLDER_VERSION.end(simulation) : violation;
        }
    }
}
