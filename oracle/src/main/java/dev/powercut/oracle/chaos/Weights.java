package dev.powercut.oracle.chaos;

import dev.powercut.oracle.chaos.world.ChaosFault;
import dev.powercut.oracle.chaos.world.Knob;
import dev.powercut.oracle.chaos.world.World;
import dev.powercut.oracle.random.SeededRandom;
import org.jspecify.annotations.Nullable;

/** Draws each step's action by its weight. Between phases the weights shift, so that one seed lives through several. */
final class Weights {
    /** In eighths. */
    private static final int[] SHIFTS = {1, 8, 8, 8, 24};

    enum Choice {
        WAIT(Knob.P_WAIT, null),
        WRITE(Knob.P_WRITE, null),
        STABILIZE(Knob.P_STABILIZE, null),
        READ(Knob.P_READ, null),
        SYNC(Knob.P_SYNC, null),
        DELETE(Knob.P_DELETE, null),
        ROLLBACK(Knob.P_ROLLBACK, null),
        RESTART(Knob.P_RESTART, null),
        CRASH(Knob.P_CRASH, null),
        FAIL_READ(Knob.P_FAULT, ChaosFault.READ_ERRORS),
        FAIL_WRITE(Knob.P_FAULT, ChaosFault.WRITE_ERRORS),
        FAIL_FSYNC(Knob.P_FAULT, ChaosFault.FSYNC_ERRORS),
        PROCESS_CRASH(Knob.P_CRASH, ChaosFault.PROCESS_CRASH),
        AIM(Knob.P_CRASH, ChaosFault.AIMED_CRASH),
        ROT(Knob.P_FAULT, ChaosFault.BIT_ROT),
        LIST(Knob.P_LIST, null),
        RECLAIM(Knob.P_RECLAIM, null),
        NO_OP(Knob.P_NO_OP, null),
        BURST(Knob.P_BURST, null),
        OVERTAKE(Knob.P_OVERTAKE, null),
        FILL(Knob.P_FILL, null),
        FORMAT(Knob.P_FORMAT, null),
        CHAIN(Knob.P_CHAIN, null),
        STALL(Knob.P_STALL, null),
        DAMAGE(Knob.P_DAMAGE, null);

        private final Knob knob;
        private final @Nullable ChaosFault fault;

        Choice(Knob knob, @Nullable ChaosFault fault) {
            this.knob = knob;
            this.fault = fault;
        }

        /** A fault that is turned on has some weight, even if plain crashes have none. */
        private int weightIn(World world) {
            if (fault == null) {
                return world.get(knob);
            }
            int weight = knob == Knob.P_CRASH ? Math.max(1, world.get(knob)) : world.get(knob);
            return world.has(fault) ? (this == AIM ? 2 : 1) * weight : 0;
        }
    }

    private static final Choice[] CHOICES = Choice.values();

    private final World world;
    private final SeededRandom random;

    /** A choice takes the draws below its limit that no earlier one took. */
    private final int[] limits = new int[CHOICES.length];

    Weights(World world, SeededRandom random) {
        this.world = world;
        this.random = random;
        weigh(false);
    }

    Choice draw() {
        int draw = random.below(limits[limits.length - 1]);
        int index = 0;
        while (draw >= limits[index]) {
            index++;
        }
        return CHOICES[index];
    }

    /** Makes some actions rarer and some more frequent than the world has them. None is turned on or off. */
    void shift() {
        weigh(true);
    }

    private void weigh(boolean shifted) {
        int total = 0;
        for (int i = 0; i < limits.length; i++) {
            int weight = CHOICES[i].weightIn(world);
            total += shifted && CHOICES[i] != Choice.WAIT
                    ? (weight * SHIFTS[random.below(SHIFTS.length)] + 7) / 8
                    : weight;
            limits[i] = total;
        }
    }
}
