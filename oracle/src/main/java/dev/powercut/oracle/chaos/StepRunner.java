package dev.powercut.oracle.chaos;

import static dev.powercut.engine.api.BlockStore.GRANULE;

import dev.powercut.oracle.chaos.evidence.TimelineEvent;
import dev.powercut.oracle.chaos.model.ContentRecord;
import dev.powercut.oracle.chaos.model.ObjectModel;
import dev.powercut.oracle.chaos.model.ObjectState;
import dev.powercut.oracle.chaos.schedule.Action;
import dev.powercut.oracle.chaos.schedule.ChaosStep;
import dev.powercut.oracle.chaos.world.Knob;
import dev.powercut.oracle.disk.DiskFaults;
import dev.powercut.oracle.disk.RequestKind;
import dev.powercut.oracle.random.SeededRandom;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Carries out steps, whether a workload has just drawn them or a file has kept them. */
final class StepRunner {
    private final StoreDriver driver;
    private final Simulation simulation;
    private final Lifecycle lifecycle;
    private final Audit audit;
    private final SpaceCheck spaceCheck;
    private final int mostInFlight;
    private SeededRandom dice = new SeededRandom(0);

    StepRunner(StoreDriver driver) {
        this.driver = driver;
        simulation = driver.simulation;
        lifecycle = new Lifecycle(driver);
        audit = new Audit(driver);
        spaceCheck = new SpaceCheck(driver, audit, lifecycle);
        mostInFlight = simulation.world.get(Knob.MAX_INFLIGHT);
    }

    void begin() {
        lifecycle.format(false, dice);
        audit.syncWhenIdle();
    }

    void perform(ChaosStep step) {
        if (step.inReply()) {
            driver.inNextReply(answered -> actInReply(step, answered));
        } else if (step.action() != Action.WAIT) {
            dice = new SeededRandom(step.dice());
            simulation.disk.drawFrom(dice);
            try {
                act(step);
            } catch (StoreGone e) {
                lifecycle.losePower(0, dice);
            }
        }
        boolean eventsLeft = true;
        for (int events = step.waitEvents(); events > 0 && eventsLeft; events--) {
            try {
                eventsLeft = driver.runEvent();
            } catch (StoreGone e) {
                lifecycle.losePower(0, dice);
            }
        }
    }

    /** Reads everything, and again after the audit has made the store finish its background work. */
    void end() {
        while (true) {
            try {
                lifecycle.readEverything();
                audit.run();
                lifecycle.readEverything();
                return;
            } catch (StoreGone e) {
                lifecycle.losePower(0, dice);
                if (simulation.disk.faults().rotDelivered()) {
                    return; // The recovery has read everything, and the rot would stop the store again.
                }
            }
        }
    }

    /** The reply has just freed its object and a place in the queue, so nothing here waits. */
    private void actInReply(ChaosStep step, StoreOperation<?> answered) {
        int index = answered.objects.isEmpty() ? -1 : simulation.objects.indexOf(answered.objects.get(0));
        ChaosStep moved = index >= 0 && index < simulation.world.get(Knob.OBJECTS) ? step.withObject(index) : step;
        boolean blocked = step.action().hasObject()
                ? simulation.objects.get(moved.object()).isBusy()
                : step.action() == Action.SYNC && driver.hasExclusiveRollbackInFlight();
        if (!blocked && !queueIsFull()) {
            act(moved);
        }
    }

    private void act(ChaosStep step) {
        switch (step.action()) {
            case WAIT -> {}
            case WRITE, WRITE_OTHER -> write(step);
            case READ ->
                driver.submit(new ReadOperation(
                        driver, awaitFree(step.object()), step.offset(), step.length(), oddDice(step), false));
            case DELETE -> delete(awaitFree(step.object()));
            case SYNC -> sync();
            case STABILIZE -> stabilize(step.count());
            case ROLLBACK -> rollBack();
            case STABILIZE_ANY -> driver.submit(StabilizeOperation.ofAny(awaitRoom(), step.count(), dice));
            case ROLLBACK_ANY -> driver.submit(RollbackOperation.ofAny(awaitRoom(), step.count(), dice));
            case LIST -> driver.submit(new ListOperation(awaitRoom(), false));
            case RECLAIM -> driver.submit(new ReclaimOperation(awaitRoom(), false));
            case NO_OP -> driver.submit(new NoOp(driver, awaitFree(step.object()), dice));
            case FINISH -> driver.finishAll();
            case RESTART -> lifecycle.restart(step.count(), dice);
            case CRASH -> lifecycle.losePower(step.count(), dice);
            case PROCESS_CRASH -> lifecycle.loseProcess(step.count(), dice);
            case FAIL_READ -> simulation.disk.faults().failAfter(RequestKind.READ, step.count());
            case FAIL_WRITE -> simulation.disk.faults().failAfter(RequestKind.WRITE, step.count());
            case FAIL_FSYNC -> simulation.disk.faults().failAfter(RequestKind.FSYNC, step.count());
            case HOLD_READ -> simulation.disk.faults().holdAfter(RequestKind.READ, step.count());
            case HOLD_WRITE -> simulation.disk.faults().holdAfter(RequestKind.WRITE, step.count());
            case HOLD_FSYNC -> simulation.disk.faults().holdAfter(RequestKind.FSYNC, step.count());
            case FAIL_ANY -> simulation.disk.faults().failInAnySituation(requestKind(step), dice);
            case STALL_ANY -> simulation.disk.faults().stallInAnySituation(requestKind(step), dice);
            case DAMAGE -> new DamageCheck(driver, audit).run(step.count(), dice);
            case ROT -> rot();
            case ROT_DATA -> rotData(simulation.objects.get(step.object()), step.offset());
            case AUDIT -> audit.run();
            case FILL -> spaceCheck.run();
            case FORMAT -> {
                simulation.timeline.add(TimelineEvent.EventType.RESTART, "a blank disk is formatted", 0);
                lifecycle.format(step.count() > 0, dice);
            }
        }
    }

    private static RequestKind requestKind(ChaosStep step) {
        return step.count() == 0 ? RequestKind.READ : step.count() == 1 ? RequestKind.WRITE : RequestKind.FSYNC;
    }

    private void write(ChaosStep step) {
        boolean instant = simulation.world.configuration().instantWrites() == (step.action() == Action.WRITE);
        ObjectModel object = awaitFree(step.object());
        driver.submit(new WriteOperation(driver, object, step.offset(), step.length(), instant, oddDice(step), false));
    }

    /** Null for the usual input. They are apart from the disk's dice, so that odd input does not shift its luck. */
    private @Nullable SeededRandom oddDice(ChaosStep step) {
        SeededRandom odd = new SeededRandom(~step.dice());
        return odd.percent(simulation.world.get(Knob.P_ODD_INPUT)) ? odd : null;
    }

    private StoreDriver awaitRoom() {
        while (queueIsFull()) {
            driver.finishOne();
        }
        return driver;
    }

    private ObjectModel awaitFree(int index) {
        ObjectModel object = simulation.objects.get(index);
        while (object.isBusy() || queueIsFull()) {
            driver.finishOne();
        }
        return object;
    }

    private void delete(ObjectModel object) {
        if (!object.acked().isAbsent()) {
            driver.submit(new DeleteOperation(driver, object, false));
        }
    }

    private void sync() {
        while (queueIsFull() || driver.hasExclusiveRollbackInFlight()) {
            driver.finishOne();
        }
        driver.submit(new SyncOperation(driver, false));
    }

    private void stabilize(int count) {
        List<StabilizeOperation.Target> targets = StabilizeOperation.candidates(simulation);
        while (queueIsFull() || (targets.isEmpty() && driver.operationsInFlight() > 0)) {
            driver.finishOne();
            targets = StabilizeOperation.candidates(simulation);
        }
        if (!targets.isEmpty() && count > 0) {
            driver.submit(new StabilizeOperation(driver, targets.subList(0, Math.min(count, targets.size())), false));
        }
    }

    private void rollBack() {
        RollbackOperation rollback = RollbackOperation.ofAllUnstable(driver);
        while (queueIsFull()
                || driver.hasSyncInFlight()
                || driver.hasExclusiveRollbackInFlight()
                || (rollback == null && driver.operationsInFlight() > 0)) {
            driver.finishOne();
            rollback = RollbackOperation.ofAllUnstable(driver);
        }
        if (rollback != null) {
            driver.submit(rollback);
        }
    }

    /** Most bytes on a disk are dead. A version's bitmap leads to its metadata, and its sequence to its payload. */
    private void rot() {
        DiskFaults faults = simulation.disk.faults();
        ObjectState version =
                simulation.objects.get(dice.below(simulation.objects.size())).acked();
        if (version.isAbsent() || dice.oneIn(3)) {
            faults.flipByte(dice);
        } else {
            faults.flipByteOf(dice.oneIn(2) ? ObjectState.usualBitmap(version.sequence()) : version.sequence(), dice);
        }
    }

    private void rotData(ObjectModel object, int offset) {
        if (object.acked().hasRecordsAt(offset)) {
            byte[] bytes = new byte[offset + GRANULE];
            object.content().generate(object.id(), object.acked(), offset, GRANULE, bytes);
            simulation.disk.faults().flipByteNear(Arrays.copyOfRange(bytes, offset, offset + ContentRecord.SIZE), dice);
        }
    }

    private boolean queueIsFull() {
        return driver.operationsInFlight() >= mostInFlight;
    }
}
