package dev.powercut.oracle.chaos.world;

import java.util.EnumSet;

/** What a drawn world is extreme in. Extreme worlds reach in a few steps what an average one never does. */
enum Theme {
    /** Nothing. */
    MIXED,
    /** Writers queue for room, so that whatever is freed is written again at once. */
    SQUEEZE,
    /** Requests stall on a fast disk, while the space that they use is freed and written again. */
    STRAGGLE,
    /** Unstable versions pile up, until the metadata runs out before the journal does. */
    HOARD,
    /** The same on one blank disk after another, so that power often fails while the metadata first grows. */
    YOUNG,
    /** Unstable versions are synced, rolled back and deleted from inside replies, while fsyncs take long. */
    WAVER,
    /** Hundreds of objects: tables take many sectors, and one call's versions many records. */
    CROWD,
    /** Hundreds of recoveries, with little between them. */
    STORM,
    /** One instance lives long in little room, so that small leaks add up. */
    CALM,
    /** Disk requests fail often. */
    ERRORS,
    /** Bytes flip often, and each flip is followed by a blank disk. */
    ROT,
    /** Version numbers, sequences and journal positions pass 16 bits. */
    AGE,
    /** More disk requests are wanted at once than the queue holds. */
    FLOOD;

    /** Of prime length, so that each theme meets each configuration. */
    private static final Theme[] CYCLE = {
        MIXED, SQUEEZE, ROT, HOARD, WAVER, ERRORS, CROWD, STRAGGLE, YOUNG, SQUEEZE, ROT, STORM, MIXED, CALM, ERRORS,
        HOARD, CROWD, WAVER, STRAGGLE
    };

    private static final int CHECKSUM_KINDS = 3;

    /** The two themes that cost ten seeds' time come once per store in so many rounds of the configurations. */
    private static final int ROUNDS_PER_COSTLY = 8;

    /** Themes take turns, since chance would leave one out of too many short runs. */
    static Theme of(long seed) {
        long round = seed / Configuration.COUNT;
        int config = (int) (seed % Configuration.COUNT);
        int perStore = Configuration.COUNT / 2;
        long lap = round / ROUNDS_PER_COSTLY;
        if (round % ROUNDS_PER_COSTLY == 5 && config % perStore == (4 + 5 * lap) % perStore) {
            return AGE;
        }
        if (round % ROUNDS_PER_COSTLY == 6 && config % perStore == (3 + 5 * lap) % perStore) {
            return FLOOD;
        }
        long turn = round * CHECKSUM_KINDS + config % CHECKSUM_KINDS + 5L * (config / CHECKSUM_KINDS);
        return CYCLE[(int) (turn % CYCLE.length)];
    }

    int drawObjects(WorldDraft world) {
        return switch (this) {
            case CROWD ->
                world.draw(
                        Knob.OBJECTS,
                        world.random.between(20, 140),
                        world.random.between(170, 400),
                        world.random.between(260, 400));
            case FLOOD -> world.draw(Knob.OBJECTS, 300);
            case AGE -> world.draw(Knob.OBJECTS, 2);
            case YOUNG -> world.draw(Knob.OBJECTS, 3, 6, world.random.between(24, 70));
            case HOARD, STORM, ROT -> world.draw(Knob.OBJECTS, 1, 2, 3, 4);
            case SQUEEZE, STRAGGLE, WAVER -> world.draw(Knob.OBJECTS, 2, 3, 4, 6);
            default -> world.draw(Knob.OBJECTS, 1, 2, 2, 3, 3, 4, 4, 6, world.random.between(5, 16));
        };
    }

    /** Changes a world that has been drawn like any other. */
    void apply(WorldDraft world) {
        switch (this) {
            case MIXED -> {}
            case SQUEEZE -> squeeze(world);
            case STRAGGLE -> straggle(world);
            case HOARD -> hoard(world);
            case YOUNG -> young(world);
            case WAVER -> waver(world);
            case CROWD -> crowd(world);
            case STORM -> storm(world);
            case CALM -> calm(world);
            case ERRORS -> errors(world);
            case ROT -> rot(world);
            case AGE -> age(world);
            case FLOOD -> flood(world);
        }
    }

    private static void squeeze(WorldDraft world) {
        world.draw(Knob.P_WAIT, 3000);
        world.draw(Knob.P_WRITE, 1200);
        world.draw(Knob.P_DELETE, 100, 400);
        world.draw(Knob.P_SYNC, 150, 300);
        world.draw(Knob.P_STABILIZE, 500);
        world.draw(Knob.P_CRASH, 8);
        world.draw(Knob.CACHE_SURVIVAL, 30, 50);
        world.draw(Knob.MAX_WRITE, 4, 8, 16);
        world.draw(Knob.MAX_INFLIGHT, 8, 16);
        world.draw(Knob.JOURNAL_KIB, 192, 196, 204);
        world.draw(Knob.DATA_BLOCKS, world.get(Knob.OBJECTS), world.get(Knob.OBJECTS) + 1);
    }

    private static void straggle(WorldDraft world) {
        world.draw(Knob.P_WAIT, 5000);
        world.draw(Knob.P_READ, 400);
        world.draw(Knob.P_WRITE, 1200);
        world.draw(Knob.P_SYNC, 300);
        world.draw(Knob.P_STABILIZE, 500);
        world.draw(Knob.P_CRASH, 5);
        world.draw(Knob.MAX_INFLIGHT, 8, 16);
        world.draw(Knob.STALLS, 0, 10);
        world.draw(Knob.P_OVERTAKE, 20);
        world.draw(Knob.P_CHAIN, 0);
        world.draw(Knob.P_STALL, 100);
        world.draw(Knob.P_OTHER_STYLE, 30);
        world.draw(Knob.DATA_BLOCKS, world.get(Knob.OBJECTS) + 1, world.get(Knob.OBJECTS) + 2);
        world.draw(Knob.IO_LATENCY, 20);
        world.draw(Knob.FSYNC_LATENCY, 100);
        world.draw(Knob.JOURNAL_KIB, 192);
    }

    private static void hoard(WorldDraft world) {
        lasting(world);
        world.draw(Knob.P_OTHER_STYLE, world.configuration.instantWrites() ? 100 : 0);
        world.draw(Knob.P_STABILIZE, 1);
        world.draw(Knob.P_ROLLBACK, 0, 1);
        world.draw(Knob.P_DELETE, 0, 0, 1);
        world.draw(Knob.P_RESTART, 0);
        world.draw(Knob.P_CRASH, 5, 10);
        world.draw(Knob.P_WRITE, 1500);
        world.draw(Knob.P_FULL_WRITE, 0);
        world.draw(Knob.P_ODD_INPUT, 0);
        world.draw(Knob.MAX_WRITE, 1);
        world.draw(Knob.PATIENCE, 10, 30);
        world.draw(Knob.JOURNAL_KIB, 2048, 8192);
        world.draw(Knob.DATA_BLOCKS, world.get(Knob.OBJECTS) + 2);
    }

    private static void young(WorldDraft world) {
        hoard(world);
        world.faults.add(ChaosFault.AIMED_CRASH);
        world.draw(Knob.OBJECT_GRANULES, 2);
        world.draw(Knob.SLOW_FSYNC, 0);
        world.draw(Knob.P_STALL, 0);
        world.draw(Knob.P_WAIT, 6000);
        world.draw(Knob.P_CRASH, 2);
        world.draw(Knob.P_FORMAT, 8);
        world.draw(Knob.STALLS, 0);
        world.draw(Knob.CACHE_PATTERNS, 80);
        if (world.get(Knob.OBJECTS) > 6) {
            world.draw(Knob.P_STABILIZE, 100);
            world.draw(Knob.P_DELETE, 100);
        }
    }

    private static void waver(WorldDraft world) {
        world.faults.retainAll(EnumSet.of(ChaosFault.LAST_CRASH, ChaosFault.PROCESS_CRASH));
        world.faults.add(ChaosFault.AIMED_CRASH);
        world.draw(Knob.P_OTHER_STYLE, world.configuration.instantWrites() ? 80 : 20);
        world.draw(Knob.P_WAIT, 5000);
        world.draw(Knob.P_SYNC, 300, 500);
        world.draw(Knob.P_STABILIZE, 100, 200);
        world.draw(Knob.P_ROLLBACK, 300, 500);
        world.draw(Knob.P_DELETE, 30, 100);
        world.draw(Knob.P_RECLAIM, 30, 100);
        world.draw(Knob.P_ANY_VERSIONS, 90);
        world.draw(Knob.P_IN_REPLY, 30, 60);
        world.draw(Knob.P_CHAIN, 30);
        world.draw(Knob.P_OVERTAKE, 20);
        world.draw(Knob.P_CRASH, 3);
        world.draw(Knob.MAX_INFLIGHT, 8, 16);
        world.draw(Knob.SLOW_FSYNC, 3, 8);
        world.draw(Knob.CACHE_SURVIVAL, 50);
        world.draw(Knob.CACHE_PATTERNS, 80);
        world.draw(Knob.DATA_BLOCKS, 2 * world.get(Knob.OBJECTS) + 2);
    }

    private static void crowd(WorldDraft world) {
        int objects = world.get(Knob.OBJECTS);
        lasting(world);
        world.draw(Knob.OBJECT_GRANULES, 1, 2);
        world.draw(Knob.P_WAIT, 30_000);
        world.draw(Knob.P_BURST, 35);
        world.draw(Knob.P_OTHER_STYLE, 30);
        world.draw(Knob.P_CRASH, 4);
        world.draw(Knob.P_RESTART, 1);
        world.draw(Knob.P_LIST, 20);
        world.draw(Knob.P_FILL, 1);
        world.draw(Knob.P_FORMAT, 0, 4);
        world.draw(Knob.P_ANY_VERSIONS, 50);
        world.draw(Knob.STALLS, 0);
        world.draw(Knob.MAX_INFLIGHT, 16, 64, 512);
        world.draw(Knob.DATA_BLOCKS, objects + 1, objects + 20);
        world.draw(Knob.JOURNAL_KIB, 16 * objects + 192, 32 * objects + 192);
    }

    private static void storm(WorldDraft world) {
        world.draw(Knob.OBJECT_GRANULES, 4, 8);
        world.draw(Knob.P_WAIT, 5000);
        world.draw(Knob.P_CRASH, 70);
        world.draw(Knob.P_RESTART, 20);
        world.draw(Knob.P_FORMAT, 0);
        world.faults.remove(ChaosFault.BIT_ROT);
        world.faults.add(ChaosFault.RECOVERY_CRASH);
    }

    private static void calm(WorldDraft world) {
        lasting(world);
        world.faults.retainAll(EnumSet.of(ChaosFault.LAST_CRASH));
        world.draw(Knob.P_CRASH, 1);
        world.draw(Knob.P_RESTART, 0);
        world.draw(Knob.P_FILL, 5);
        world.draw(Knob.P_ROLLBACK, 300);
        world.draw(Knob.P_DELETE, 100);
        world.draw(Knob.P_ANY_VERSIONS, 50);
        world.draw(Knob.P_OTHER_STYLE, 30, 70);
        world.draw(Knob.JOURNAL_KIB, 192);
        world.draw(Knob.PHASE_STEPS, 1000);
    }

    private static void errors(WorldDraft world) {
        world.faults.addAll(EnumSet.of(ChaosFault.READ_ERRORS, ChaosFault.WRITE_ERRORS, ChaosFault.FSYNC_ERRORS));
        world.draw(Knob.P_FAULT, 20, 40);
        world.draw(Knob.P_READ, 200);
        world.draw(Knob.P_CRASH, 4);
        world.draw(Knob.P_FORMAT, 5);
    }

    private static void rot(WorldDraft world) {
        if (world.configuration.checksumBlock() > 0) {
            world.faults.add(ChaosFault.BIT_ROT);
            world.draw(Knob.P_FAULT, 60);
            world.draw(Knob.P_DAMAGE, 4);
            world.draw(Knob.P_FORMAT, 5);
            world.draw(Knob.P_CRASH, 4);
            world.draw(Knob.JOURNAL_KIB, 192);
        }
    }

    private static void age(WorldDraft world) {
        lasting(world);
        world.draw(Knob.AGE, (1 << 16) - 40);
        world.draw(Knob.P_OTHER_STYLE, 30);
        world.draw(Knob.P_DELETE, 0);
        world.draw(Knob.P_WRITE, 900);
        world.draw(Knob.P_SYNC, 300);
        world.draw(Knob.P_STABILIZE, 500);
        world.draw(Knob.STALLS, 0);
        world.draw(Knob.DATA_BLOCKS, 8);
        world.draw(Knob.JOURNAL_KIB, 512);
    }

    private static void flood(WorldDraft world) {
        lasting(world);
        world.faults.retainAll(EnumSet.of(ChaosFault.LAST_CRASH));
        world.draw(Knob.FLOOD, 1);
        world.draw(Knob.P_OTHER_STYLE, 30);
        world.draw(Knob.P_CRASH, 1);
        world.draw(Knob.P_RESTART, 0);
        world.draw(Knob.STALLS, 0);
        world.draw(Knob.MAX_INFLIGHT, 512);
        world.draw(Knob.DATA_BLOCKS, world.get(Knob.OBJECTS) + 50);
        world.draw(Knob.METADATA_KIB, 2048);
        world.draw(Knob.JOURNAL_KIB, 65536);
    }

    /** Nothing clears away the state that the theme builds up. */
    private static void lasting(WorldDraft world) {
        world.faults.remove(ChaosFault.BIT_ROT);
        world.draw(Knob.P_FORMAT, 0);
        world.draw(Knob.P_FILL, 0);
        world.draw(Knob.P_BURST, 0);
        world.draw(Knob.P_OVERTAKE, 0);
        world.draw(Knob.P_CHAIN, 0);
        world.draw(Knob.P_FAULT, 1);
        world.draw(Knob.PHASE_STEPS, 0);
    }
}
