package dev.powercut.oracle.chaos.world;

import dev.powercut.oracle.random.SeededRandom;
import java.util.Map;
import java.util.Set;

/** Draws a world of its own for each seed, from all that the contracts of the store and the disk allow. */
final class Swarm {
    private static final long STREAM = 0x535741524DL;
    private static final int KIB_IN_2_GIB = 1 << 21;

    private Swarm() {}

    /** What the user has pinned stays as it is, and their faults come on top of the drawn ones. */
    static World draw(long seed, Configuration configuration, Map<Knob, Integer> pinned, Set<ChaosFault> extraFaults) {
        WorldDraft world = new WorldDraft(new SeededRandom(SeededRandom.mix(seed) + STREAM), configuration, pinned);
        Theme theme = Theme.of(seed);
        int objects = theme.drawObjects(world);
        drawWeights(world, objects);
        drawCalls(world);
        drawDisk(world);
        drawGeometry(world, objects);
        drawFaults(world);
        theme.apply(world);
        if (world.random.oneIn(8)) {
            // Offsets pass 31 or 32 bits: before the journal, within it, or within the data area.
            int boundary = world.pick(1, 2) * KIB_IN_2_GIB;
            world.draw(Knob.METADATA_KIB, boundary, boundary - 64, boundary - 128 - world.get(Knob.JOURNAL_KIB));
        }
        if (world.get(Knob.P_CRASH) == 0) {
            world.faults.clear(); // Each of them can end in a crash.
        }
        if (extraFaults.contains(ChaosFault.LYING_FSYNC)) {
            world.faults.remove(ChaosFault.BIT_ROT); // It would excuse what is lost.
            world.draw(Knob.CACHE_PATTERNS, 0); // Or a world with one crash might lose nothing that matters.
            world.draw(Knob.CACHE_SURVIVAL, 0, 30, 50);
        }
        world.faults.addAll(extraFaults);
        return world.toWorld();
    }

    /** Ten times the standard scale, which leaves room for rarer actions. */
    private static void drawWeights(WorldDraft world, int objects) {
        world.draw(Knob.P_WAIT, 4000, 6000, 8000, 10_000);
        world.draw(Knob.P_WRITE, 400, 600, 900);
        world.draw(Knob.P_DELETE, 0, 30, 60, 100, 200, 300);
        world.draw(Knob.P_READ, 10, 20, 50, 50, 200);
        world.draw(Knob.P_SYNC, 10, 100, 150, 150, 200, 200, 300, 300, 400, 600);
        world.draw(Knob.P_STABILIZE, 50, 200, 500, 1000);
        world.draw(Knob.P_ROLLBACK, 10, 50, 100, 200, 400);
        world.draw(Knob.P_LIST, 20, 50, 200);
        world.draw(Knob.P_RECLAIM, 0, 5, 30);
        world.draw(Knob.P_NO_OP, 10, 30, 100);
        world.draw(Knob.P_BURST, 0, 0, 5, 15);
        world.draw(Knob.P_OVERTAKE, 0, 3, 10);
        world.draw(Knob.P_CHAIN, 0, 5, 15);
        world.draw(Knob.P_STALL, 0, 20, 60);
        world.draw(Knob.P_DAMAGE, 0, world.configuration.checksumBlock() > 0 ? 1 : 0);
        world.draw(Knob.P_FILL, 1, 2);
        world.draw(Knob.P_FORMAT, 0, 1, 2, 4);
        world.draw(Knob.P_RESTART, 0, 3, 10);
        // Each recovery reads every object.
        world.draw(Knob.P_CRASH, world.pick(4, 4, 8, 12, 16) / (1 + Math.min(objects, 16) / 5));
        world.draw(Knob.PHASE_STEPS, 0, 500, 1500);
        world.draw(Knob.PATIENCE, 1, 2, 4, 8);
    }

    private static void drawCalls(WorldDraft world) {
        world.draw(Knob.P_FULL_READ, 0, 0, 25, 75);
        world.draw(Knob.P_FULL_WRITE, 0, 1, 3, 10);
        world.draw(Knob.P_OTHER_STYLE, 0, 10, 30, 50);
        world.draw(Knob.P_ODD_INPUT, 0, 5, 20, 50);
        world.draw(Knob.P_ANY_VERSIONS, 10, 50, 90);
        world.draw(Knob.P_IN_REPLY, 0, 5, 30);
        world.draw(Knob.P_IN_OPEN, 0, 10, 50);
        world.draw(Knob.MAX_WRITE, 1, 2, 2, 2, 3, 4, 4, 8, 32);
        // Short writes are cheap, but only on a few granules do they overwrite each other.
        int hot = world.draw(Knob.HOT_GRANULES, 2, 4, 4, 6, 8, 32);
        world.draw(Knob.HOT_START, 0, 32 - hot, world.random.between(0, Math.max(0, 32 - hot)));
        world.draw(Knob.MAX_INFLIGHT, 1, 4, 8, 8, 8, 16, 16, 32, 64);
        world.draw(Knob.NAMES, world.random.between(1, Knob.NAMES.max()));
        world.draw(Knob.DEVICE, 0, 1, 7, Integer.MAX_VALUE);
        world.draw(Knob.CHECKSUM_DOUBLINGS, 0, 0, 0, 0, 1, 2, 3);
    }

    private static void drawDisk(WorldDraft world) {
        world.draw(Knob.IO_LATENCY, 20, 200, 200, 2000);
        world.draw(Knob.FSYNC_LATENCY, 100, 400, 2000, 5000);
        world.draw(Knob.STALLS, 0, 0, 3, 10, 20);
        world.draw(Knob.CACHE_SURVIVAL, 0, 30, 40, 50, 50, 50, 50, 60, 70, 85);
        world.draw(Knob.CACHE_PATTERNS, 30, 60, 80);
        world.draw(Knob.SLOW_FSYNC, 0, 3, 8, 20);
    }

    private static void drawGeometry(WorldDraft world, int objects) {
        int blocks =
                world.draw(Knob.DATA_BLOCKS, objects - 1, objects + 1, objects + 2, 2 * objects + 2, 4 * objects + 16);
        world.draw(Knob.METADATA_KIB, World.smallestMetadataKib(blocks) + world.pick(0, 0, 4, 16));
        world.draw(Knob.JOURNAL_KIB, world.pick(192, 192, 256, 512, 2048) + 4 * world.random.below(8));
    }

    /** All but the lying fsync, under which no store can pass. */
    private static void drawFaults(WorldDraft world) {
        world.faults.add(ChaosFault.LAST_CRASH);
        world.drawFault(ChaosFault.AIMED_CRASH, 90);
        world.drawFault(ChaosFault.RECOVERY_CRASH, 60);
        world.drawFault(ChaosFault.PROCESS_CRASH, 60);
        world.drawFault(ChaosFault.READ_ERRORS, 25);
        world.drawFault(ChaosFault.WRITE_ERRORS, 25);
        world.drawFault(ChaosFault.FSYNC_ERRORS, 25);
        world.drawFault(ChaosFault.BIT_ROT, 30);
        world.draw(Knob.P_FAULT, 3, 10);
        if (world.faults.contains(ChaosFault.BIT_ROT)) {
            world.draw(Knob.P_FORMAT, 1, 2);
        }
    }
}
