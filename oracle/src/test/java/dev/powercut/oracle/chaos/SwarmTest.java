package dev.powercut.oracle.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.chaos.result.Count;
import dev.powercut.oracle.chaos.result.SeedResult;
import dev.powercut.oracle.chaos.schedule.Schedule;
import dev.powercut.oracle.chaos.schedule.ScheduleFile;
import dev.powercut.oracle.chaos.world.ChaosFault;
import dev.powercut.oracle.chaos.world.ChaosOptions;
import dev.powercut.oracle.chaos.world.Knob;
import dev.powercut.oracle.chaos.world.World;
import dev.powercut.oracle.chaos.world.Worlds;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SwarmTest {
    @ParameterizedTest
    @EnumSource
    void twoHundredSeedsPassAndHitEveryCoverageMark(RealStores store) {
        assertThat(store.passes(200, ChaosOptions.STANDARD_STEPS, Worlds.DEFAULT))
                .isNotEmpty()
                .allSatisfy((mark, count) -> assertThat(count).as(mark).isPositive());
    }

    @ParameterizedTest
    @CsvSource({"DEFAULT, 48, false", "DEFAULT, 49, true", "PLAIN, 49, false", "SWARM, 0, true"})
    void whichSeedsDrawAWorld(Worlds worlds, long seed, boolean drawn) {
        assertThat(options(worlds, Map.of()).worldOf(seed).differences().isEmpty())
                .isNotEqualTo(drawn);
    }

    @Test
    void someWorldChangesEachSettingAndDrawsEachFaultThatAStoreCanSurvive() {
        Set<Object> reached = new HashSet<>(Set.of(ChaosFault.LYING_FSYNC));
        for (long seed = 0; seed < 200; seed++) {
            World world = options(Worlds.DEFAULT, Map.of()).worldOf(seed);
            assertThat(world.has(ChaosFault.LYING_FSYNC)).isFalse();
            reached.addAll(world.faults());
            Stream.of(Knob.values())
                    .filter(knob -> world.get(knob) != knob.standard())
                    .forEach(reached::add);
        }

        assertThat(reached).contains((Object[]) Knob.values()).contains((Object[]) ChaosFault.values());
    }

    @ParameterizedTest
    @CsvSource({
        "P_WRITE, WRITES",
        "P_DELETE, DELETES",
        "P_SYNC, SYNCS",
        "P_STABILIZE, STABILIZES",
        "P_ROLLBACK, ROLLBACKS",
        "P_RESTART, RESTARTS",
        "P_CRASH, CRASHES"
    })
    void aWeightOfZeroHoldsInEveryDrawnWorld(Knob weight, Count count) {
        Simulator simulator = new Simulator();
        for (long seed = 0; seed < 30; seed++) {
            World world = options(Worlds.SWARM, Map.of(weight, 0)).worldOf(seed);
            SeedResult result =
                    simulator.runSeed(RealStores.of(world.configuration()).factory(), world, seed, 1000, null);

            assertThat(result.failure()).as("seed %d", seed).isNull();
            assertThat(result.count(count)).as("seed %d", seed).isZero();
        }
    }

    /** As release 0.1.0 gave them. A saved schedule keeps its luck only while they stay. */
    @ParameterizedTest
    @CsvSource({"5, eb5bcdb0a1db3365", "6, 6b097581f7a07408", "16, 290f1076a686d8d8", "23, 3c02dc9ab939484e"})
    void theStandardWorldKeepsItsDigests(long seed, String digest) {
        World world = options(Worlds.DEFAULT, Map.of()).worldOf(seed);
        StoreFactory store = RealStores.of(world.configuration()).factory();

        assertThat(new Simulator().runSeed(store, world, seed, 10_000, null).digest())
                .isEqualTo(digest);
    }

    /** A drawn world's steps as commit 06f44ce saved them, and the digest that it gave. */
    @Test
    void aStoredScheduleKeepsItsDigest() throws IOException {
        String text;
        try (InputStream in = getClass().getResourceAsStream("/drawn-world.schedule")) {
            text = new String(in.readAllBytes(), UTF_8);
        }
        Schedule schedule = ScheduleFile.parse("stored", text).schedule();
        StoreFactory store = RealStores.of(schedule.world().configuration()).factory();
        assertThat(new Simulator().replay(store, schedule, 81, null).digest()).isEqualTo("f9022c6d04c658b0");
    }

    private static ChaosOptions options(Worlds worlds, Map<Knob, Integer> pinned) {
        return new ChaosOptions(1, null, worlds, pinned, Set.of());
    }
}
