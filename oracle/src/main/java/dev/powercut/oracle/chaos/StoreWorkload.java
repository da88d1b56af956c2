package dev.powercut.oracle.chaos;

import dev.powercut.oracle.chaos.result.Count;
import dev.powercut.oracle.chaos.schedule.Action;
import dev.powercut.oracle.chaos.schedule.ChaosStep;
import dev.powercut.oracle.chaos.world.ChaosFault;
import dev.powercut.oracle.chaos.world.Knob;
import dev.powercut.oracle.chaos.world.World;
import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Draws the steps of a seed: mostly by weight, and otherwise in answer to what has just happened. */
final class StoreWorkload implements StepSource {
    private static final int MOST_REQUESTS_BEFORE_ERROR = 40;
    private static final int RESTARTS_PER_AUDIT = 2;

    /** Late enough that a run of a few steps stays quick. */
    private static final int STEP_OF_LONG_BURSTS = 500;

    /** Rot that the store has read excuses much, so its disk is replaced after about this many steps. */
    private static final int STEPS_WITH_ROT = 60;

    private final StoreDriver driver;
    private final Simulation simulation;
    private final World world;
    private final SeededRandom random;
    private final Weights weights;
    private final RandomSteps steps;
    private final StepQueue queue;
    private final Bursts bursts;
    private final int length;
    private final CrashAims aims;

    /** Only with a cache. Without one a power loss has little to choose from, and the aimed crashes are enough. */
    private final @Nullable CrashScout scout;

    private final boolean aiming;
    private final boolean formats;
    private final int patience;
    private final int phaseSteps;
    private final ArrayDeque<Action> planned = new ArrayDeque<>();
    private int number;
    private boolean closed;

    private ChaosStep lastWrite = ChaosStep.ONE_EVENT;
    private long refusalsSeen;

    StoreWorkload(StoreDriver driver, long seed, int length) {
        this.driver = driver;
        simulation = driver.simulation;
        world = simulation.world;
        random = new SeededRandom(seed);
        weights = new Weights(world, random);
        steps = new RandomSteps(driver, random);
        queue = new StepQueue(steps);
        bursts = new Bursts(simulation, random, steps, queue);
        this.length = length;
        aims = new CrashAims(simulation, random);
        aiming = world.has(ChaosFault.AIMED_CRASH);
        scout = aiming && world.configuration().volatileCache() ? new CrashScout(driver, random, steps) : null;
        formats = world.get(Knob.P_FORMAT) > 0;
        patience = world.get(Knob.PATIENCE);
        phaseSteps = world.get(Knob.PHASE_STEPS);
    }

    @Override
    public @Nullable ChaosStep next() {
        if (scout == null || closed) {
            return nextDrawn();
        }
        ChaosStep crash = scout.crashWorthMaking();
        ChaosStep step = crash == null ? nextDrawn() : crash;
        if (step != null) {
            scout.note(step);
        }
        return step;
    }

    private @Nullable ChaosStep nextDrawn() {
        ChaosStep step = queue.poll();
        if (step != null || closed) {
            return step;
        }
        if (number == length) {
            closed = true;
            bursts.close();
            return queue.poll();
        }
        number++;
        react();
        step = planned.isEmpty() ? draw(weights.draw()) : planned(planned.remove());
        return step.action().fitsInReply() && steps.chance(Knob.P_IN_REPLY) && driver.expectsReply()
                ? step.withInReply(true)
                : step;
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public boolean skipToFormat() {
        if (formats) {
            bursts.format(false);
        }
        return formats;
    }

    private void react() {
        if (phaseSteps > 0 && number % phaseSteps == 0) {
            weights.shift();
        }
        if (number == STEP_OF_LONG_BURSTS && world.get(Knob.AGE) > 0) {
            bursts.age(world.get(Knob.AGE));
        }
        if (number == STEP_OF_LONG_BURSTS && world.get(Knob.FLOOD) > 0) {
            bursts.flood();
        }
        if (patience > 0 && simulation.countOf(Count.REFUSED) >= refusalsSeen + patience) {
            refusalsSeen = simulation.countOf(Count.REFUSED);
            bursts.makeRoom(lastWrite);
        }
        if (formats && simulation.disk.faults().rotDelivered() && random.oneIn(STEPS_WITH_ROT)) {
            bursts.format(true);
        }
        if (aiming && planned.isEmpty() && aims.isDue()) {
            if (aims.writesFirst()) {
                plan(Action.WRITE);
            }
            planned.add(world.has(ChaosFault.PROCESS_CRASH) && random.oneIn(4) ? Action.PROCESS_CRASH : Action.CRASH);
        }
    }

    private ChaosStep draw(Weights.Choice choice) {
        switch (choice) {
            case AIM -> aims.aimAtNextMoment();
            case BURST -> bursts.sweep();
            case OVERTAKE -> {
                switch (random.below(7)) {
                    case 0 -> bursts.overtakeRecovery();
                    case 1, 2 -> bursts.freeAndReuse();
                    default -> bursts.overtake();
                }
            }
            case CHAIN -> bursts.chain();
            case DAMAGE -> bursts.damage();
            case FORMAT -> bursts.format(true);
            default -> {}
        }
        return switch (choice) {
            case WAIT, AIM, BURST, OVERTAKE, FORMAT, CHAIN, DAMAGE -> ChaosStep.ONE_EVENT;
            case STALL -> steps.of(Action.STALL_ANY).withCount(random.below(3));
            case WRITE -> write();
            case READ -> steps.onFreeObject(Action.READ);
            case DELETE -> steps.onFreeObject(Action.DELETE);
            case NO_OP -> steps.onFreeObject(Action.NO_OP);
            case SYNC -> steps.sync();
            case STABILIZE -> steps.stabilize();
            case ROLLBACK -> steps.rollback();
            case LIST -> steps.of(Action.LIST);
            case RECLAIM -> steps.of(Action.RECLAIM);
            case FILL -> steps.isOn(Action.FILL) ? steps.of(Action.FILL) : ChaosStep.ONE_EVENT;
            case RESTART -> restart();
            case CRASH -> recovery(Action.CRASH);
            case PROCESS_CRASH -> recovery(Action.PROCESS_CRASH);
            case FAIL_READ -> error(Action.FAIL_READ, MOST_REQUESTS_BEFORE_ERROR, Action.READ);
            case FAIL_WRITE -> error(Action.FAIL_WRITE, MOST_REQUESTS_BEFORE_ERROR, Action.WRITE);
            case FAIL_FSYNC -> error(Action.FAIL_FSYNC, MOST_REQUESTS_BEFORE_ERROR / 4, Action.SYNC);
            case ROT -> rot();
        };
    }

    private ChaosStep planned(Action action) {
        return switch (action) {
            case WRITE -> write();

            case RESTART, CRASH, PROCESS_CRASH -> recovery(action);
            default -> steps.of(action);
        };
    }

    private void plan(Action action) {
        if (steps.isOn(action)) {
            planned.add(action);
        }
    }

    private ChaosStep write() {
        ChaosStep write = steps.write();
        lastWrite = write.action() == Action.WAIT ? lastWrite : write;
        return write;
    }

    /** A restart wipes out what has leaked, so some are preceded by an audit. */
    private ChaosStep restart() {
        if (steps.isOn(Action.AUDIT) && random.oneIn(RESTARTS_PER_AUDIT)) {
            planned.add(Action.RESTART);
            return steps.of(Action.AUDIT);
        }
        return recovery(Action.RESTART);
    }

    /** A caller often asks what has come back. And what a recovery got wrong often shows only in the next. */
    private ChaosStep recovery(Action action) {
        if (steps.isOn(Action.LIST) && random.oneIn(2)) {
            planned.add(Action.LIST);
        }
        if (aiming && random.oneIn(6)) {
            aims.aimSoon();
        }
        return steps.recovery(action);
    }

    /** Some are left for a recovery to meet, and some for the next call that makes such a request. */
    private ChaosStep error(Action action, int mostRequestsBefore, Action victim) {
        if (aiming && random.oneIn(2)) {
            return steps.of(Action.FAIL_ANY).withCount(victim == Action.READ ? 0 : victim == Action.WRITE ? 1 : 2);
        }
        int before = random.below(mostRequestsBefore);
        if (aiming && random.oneIn(3)) {
            planned.add(Action.CRASH);
            before = random.below(1 + before / 2);
        } else if (aiming && random.oneIn(2)) {
            bursts.failWithinCall(action, victim);
            return ChaosStep.ONE_EVENT;
        }
        return steps.of(action).withCount(before);
    }

    /** A running store soon overwrites a flip. So a recovery reads some at once, or after an audit has moved them. */
    private ChaosStep rot() {
        if (formats && random.oneIn(2)) {
            bursts.rotData();
            return ChaosStep.ONE_EVENT;
        }
        if (steps.isOn(Action.CRASH) && !random.oneIn(3)) {
            if (steps.isOn(Action.AUDIT) && random.oneIn(2)) {
                planned.add(Action.AUDIT);
            }
            planned.add(Action.CRASH);
        }
        return steps.of(Action.ROT);
    }
}
