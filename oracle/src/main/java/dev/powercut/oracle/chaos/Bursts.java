package dev.powercut.oracle.chaos;

import static dev.powercut.engine.api.BlockStore.GRANULE;

import dev.powercut.oracle.chaos.schedule.Action;
import dev.powercut.oracle.chaos.schedule.ChaosStep;
import dev.powercut.oracle.chaos.world.ChaosFault;
import dev.powercut.oracle.chaos.world.Knob;
import dev.powercut.oracle.chaos.world.World;
import dev.powercut.oracle.random.SeededRandom;

/** Runs of steps that reach what single random ones seldom do.  */
final class Bursts {
    private static final int WRITES_PER_SYNC = 16;
    private static final int FLOOD_WRITERS = 24;

    private static final int FLIPS = 8;
    private static final Action[] IN_CHAINS = {
        Action.WRITE,
        Action.WRITE,
        Action.WRITE_OTHER,
        Action.READ,
        Action.DELETE,
        Action.SYNC,
        Action.SYNC,
        Action.SYNC,
        Action.STABILIZE_ANY,
        Action.ROLLBACK_ANY,
        Action.LIST,
        Action.RECLAIM
    };

    private final Simulation simulation;
    private final World world;
    private final SeededRandom random;
    private final RandomSteps steps;
    private final int objects;
    private final StepQueue queue;

    Bursts(Simulation simulation, SeededRandom random, RandomSteps steps, StepQueue queue) {
        this.queue = queue;
        this.simulation = simulation;
        world = simulation.world;
        this.random = random;
        this.steps = steps;
        objects = world.get(Knob.OBJECTS);
    }

    /** One call on object after object, then mostly one second phase for them all, and often a crash. */
    void sweep() {
        Action action = switch (random.below(8)) {
            case 0 -> Action.READ;
            case 1 -> Action.DELETE;
            case 2, 3 -> write(true);
            default -> write(false);
        };
        int first = random.below(objects);
        for (int i = Math.max(objects, random.between(4, 48)); i > 0; i--) {
            queue.add(steps.on((first + i) % objects, action));
        }
        if (!random.oneIn(6)) {
            resolve(random.oneIn(3) ? random.between(1, objects) : objects);
        }
        if (!random.oneIn(3)) {
            queue.add(steps.of(Action.FINISH).withWait(random.oneIn(2) ? 0 : random.below(4 * objects)));
            queue.add(steps.recovery(Action.CRASH));
        }
    }

    /** Holds back a request for one object, while calls on the others free and reuse all that they can. */
    void overtake() {
        int slow = random.below(objects);
        ChaosStep write = steps.on(slow, write(random.oneIn(2)));
        queue.add(write);
        if (!random.oneIn(3)) {
            queue.settle();
        }
        boolean read = random.oneIn(2);
        queue.add(steps.of(read ? Action.HOLD_READ : random.oneIn(2) ? Action.HOLD_WRITE : Action.HOLD_FSYNC)
                .withCount(random.below(1 + random.below(read ? 2 : 6))));
        Action first = read && !random.oneIn(3) ? Action.READ : write.action();
        queue.add(steps.on(slow, first, write.offset() / GRANULE, write.length() / GRANULE));
        if (!random.oneIn(4)) {
            queue.add(Action.RECLAIM);
        }
        for (int i = objects == 1 ? 0 : random.between(2, read ? 32 : 12); i > 0; i--) {
            int other = (slow + random.between(1, objects - 1)) % objects;
            queue.add(
                    switch (random.below(8)) {
                        case 0 -> steps.on(other, Action.DELETE);
                        case 1 -> steps.of(Action.SYNC);
                        case 2 -> steps.of(Action.STABILIZE_ANY).withCount(objects);
                        default -> steps.on(other, write(true));
                    });
        }
        if (!read && random.oneIn(2)) {
            queue.add(steps.recovery(Action.CRASH));
        }
    }

    /** A caller that makes each call from inside a reply. A few such chains run side by side. */
    void chain() {
        int chains = random.between(1, 3);
        for (int i = 0, calls = chains + random.between(3, 12); i < calls; i++) {
            Action action = IN_CHAINS[random.below(IN_CHAINS.length)];
            ChaosStep call =
                    steps.on(random.below(objects), action == Action.WRITE_OTHER ? write(random.oneIn(2)) : action);
            boolean namesVersions = action == Action.STABILIZE_ANY || action == Action.ROLLBACK_ANY;
            queue.add(call.withCount(namesVersions ? objects : 0).withInReply(i >= chains));
        }
    }

    /** Gives up a synced version, and writes as much to another object while that decision is on its way to the disk. */
    void freeAndReuse() {
        int first = random.below(objects);
        ChaosStep write = random.oneIn(2)
                ? steps.on(first, write(false), 0, world.get(Knob.OBJECT_GRANULES))
                : steps.on(first, write(false));
        queue.add(write);
        queue.syncAll();
        Action frees = switch (random.below(4)) {
            case 0 -> Action.DELETE;
            case 1 -> Action.STABILIZE_ANY;
            default -> Action.ROLLBACK_ANY;
        };
        queue.add(steps.of(Action.HOLD_FSYNC));
        queue.add(steps.on(first, frees)
                .withCount(frees == Action.DELETE ? 0 : objects)
                .withWait(random.below(4)));
        queue.add(Action.RECLAIM);
        queue.add(write.withObject((first + 1) % objects).withDice(random.below(Integer.MAX_VALUE)));
    }

    void damage() {
        queue.add(steps.of(Action.DAMAGE).withCount(FLIPS));
    }

    /** Holds back one of a recovery's repairs, and cuts the power again as soon as the store has answered a few calls. */
    void overtakeRecovery() {
        queue.add(steps.of(random.oneIn(2) ? Action.HOLD_WRITE : Action.HOLD_FSYNC)
                .withCount(random.below(3)));
        queue.add(Action.CRASH);
        for (int i = random.below(4); i > 0; i--) {
            queue.add(steps.on(random.below(objects), Action.WRITE));
        }
        queue.add(Action.FINISH, Action.CRASH);
    }

    /** Fails one of the first disk requests of a call on an object that is in several pieces. */
    void failWithinCall(Action error, Action call) {
        int object = random.below(objects);
        queue.add(steps.on(object, Action.WRITE));
        queue.add(steps.on(object, Action.WRITE));
        queue.add(Action.FINISH);
        queue.add(steps.of(error).withCount(random.below(1 + random.below(3))));
        queue.add(
                call == Action.READ
                        ? steps.on(object, call, 0, world.get(Knob.OBJECT_GRANULES))
                        : steps.on(object, call));
    }

    /** After refusals: frees what holds the store up, and writes again, which must now succeed if it fits. */
    void makeRoom(ChaosStep write) {
        if (!simulation.spareObjects().isEmpty()) {
            queue.add(Action.FILL);
        } else if (!simulation.writeFits()) {
            queue.add(steps.onFreeObject(Action.DELETE));
        }
        if (random.oneIn(3)) {
            resolve(objects);
        }
        queue.settle();
        queue.add(write);
    }

    /** Flips a byte of live data, and then has the store read, overwrite, move or recover what lies around it. */
    void rotData() {
        int object = random.below(objects);
        ChaosStep write = steps.on(object, Action.WRITE);
        int granules = world.get(Knob.OBJECT_GRANULES);
        int rotten = write.offset() / GRANULE + random.below(write.length() / GRANULE);
        queue.add(write);
        queue.settle();
        if (random.oneIn(2)) {
            queue.add(Action.RECLAIM, Action.FINISH);
        }
        queue.add(steps.on(object, Action.ROT_DATA, rotten, 0));
        for (int i = random.below(3); i > 0; i--) {
            switch (random.below(4)) {
                case 0 -> queue.add(Action.AUDIT);
                case 1 -> queue.add(steps.recovery(Action.CRASH));
                default ->
                    queue.add(
                            steps.on(object, Action.WRITE, Math.floorMod(rotten + random.between(-2, 2), granules), 1));
            }
        }
        int first = Math.max(0, rotten - random.below(1 << random.below(5)));
        int last = Math.min(granules - 1, rotten + random.below(1 << random.below(5)));
        queue.add(steps.on(object, Action.READ, first, last - first + 1));
    }

    /** Takes one object's version number, and the store's counters, to where they need more bits. */
    void age(int writes) {
        queue.settle();
        for (int i = 1; i <= writes; i++) {
            queue.add(steps.on(0, write(true), 0, 1));
            if (i % WRITES_PER_SYNC == 0) {
                queue.add(Action.SYNC);
            }
        }
    }

    /** Leaves each object in as many pieces as can be, reads them all at once, and writes behind those reads. */
    void flood() {
        int granules = world.get(Knob.OBJECT_GRANULES);
        queue.settle();
        for (int object = 0; object < objects; object++) {
            queue.add(steps.on(object, write(false), 0, granules));
        }
        for (int granule = 1; granule < granules; granule += 2) {
            for (int object = FLOOD_WRITERS; object < objects; object++) {
                queue.add(steps.on(object, write(false), granule, 1));
            }
        }
        queue.add(Action.FINISH);
        for (int object = objects - 1; object >= 0; object--) {
            queue.add(
                    object < FLOOD_WRITERS
                            ? steps.on(object, write(false))
                            : steps.on(object, Action.READ, 0, granules));
        }
        queue.add(Action.SYNC);
        queue.syncAll();
        queue.add(Action.CRASH);
    }

    /** A crash judges all that the old disk holds. */
    void format(boolean judgeFirst) {
        if (judgeFirst) {
            queue.add(steps.recovery(Action.CRASH));
        } else {
            queue.clear();
        }
        queue.addWhateverItsWeight(
                steps.of(Action.FORMAT).withCount(world.get(Knob.P_CRASH) > 0 && random.oneIn(2) ? 1 : 0));
    }

    /** After the last step. Rot that is still about would end the seed early, so it goes with its disk. */
    void close() {
        damage();
        queue.add(Action.FILL);
        if (world.has(ChaosFault.LAST_CRASH)) {
            queue.addWhateverItsWeight(steps.of(Action.CRASH));
        }
        if (world.has(ChaosFault.BIT_ROT) && world.get(Knob.P_FORMAT) > 0) {
            queue.addWhateverItsWeight(steps.of(Action.FORMAT));
        }
    }

    private void resolve(int count) {
        queue.syncAll();
        queue.add(steps.of(random.oneIn(3) ? Action.ROLLBACK_ANY : Action.STABILIZE_ANY)
                .withCount(count));
    }

    /** In that style, if the world mixes them. */
    private Action write(boolean instant) {
        boolean other = instant != world.configuration().instantWrites() && world.get(Knob.P_OTHER_STYLE) > 0;
        return other ? Action.WRITE_OTHER : Action.WRITE;
    }
}
