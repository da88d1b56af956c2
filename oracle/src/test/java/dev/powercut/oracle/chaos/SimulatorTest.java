package dev.powercut.oracle.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.engine.api.ObjectId;
import dev.powercut.engine.api.ReadResult;
import dev.powercut.engine.api.Reply;
import dev.powercut.engine.api.StoreError;
import dev.powercut.oracle.chaos.evidence.TimelineEvent;
import dev.powercut.oracle.chaos.result.Count;
import dev.powercut.oracle.chaos.result.SeedResult;
import dev.powercut.oracle.chaos.schedule.Action;
import dev.powercut.oracle.chaos.schedule.ChaosStep;
import dev.powercut.oracle.chaos.schedule.Schedule;
import dev.powercut.oracle.chaos.shrink.ScheduleShrinker;
import dev.powercut.oracle.chaos.world.ChaosFault;
import dev.powercut.oracle.chaos.world.ChaosOptions;
import dev.powercut.oracle.chaos.world.Configuration;
import dev.powercut.oracle.chaos.world.Knob;
import dev.powercut.oracle.chaos.world.World;
import dev.powercut.oracle.chaos.world.Worlds;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whole seeds on the real stores. */
class SimulatorTest {
    private static final int STEPS = 3000;

    private final Simulator chaos = new Simulator();

    @Test
    void aLyingFsyncLosesDataWhereverThereIsACacheAndNowhereElse() {
        for (long seed = 1; seed <= 48; seed++) {
            boolean cached = Configuration.ofSeed(seed).volatileCache();
            ChaosOptions options = new ChaosOptions(
                    cached ? 10_000 : 1000, null, Worlds.PLAIN, Map.of(), Set.of(ChaosFault.LYING_FSYNC));
            SeedResult result = run(options, seed, null);
            if (cached) {
                assertThat(result.failure().check()).isIn("lost-write", "lost-object", "torn-object", "phantom-object");
            } else {
                assertThat(result.failure()).isNull();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "LYING_FSYNC")
    void theStoresPassEveryConfigurationUnderAFaultThatReallyStrikes(ChaosFault fault) {
        List<String> texts = new ArrayList<>();
        for (long seed = 0; seed < Configuration.COUNT; seed++) {
            ChaosOptions options = new ChaosOptions(STEPS, null, Worlds.PLAIN, Map.of(), Set.of(fault));
            assertThat(run(options, seed, event -> texts.add(event.text())).failure())
                    .as("seed " + seed)
                    .isNull();
        }
        String sign = switch (fault) {
            case READ_ERRORS -> "disk read r.* fails";
            case WRITE_ERRORS -> "disk write r.* fails";
            case FSYNC_ERRORS -> "fsync r.* fails";
            case PROCESS_CRASH -> ".*process dies";
            case BIT_ROT -> ".*flips on the medium";
            default -> "power fails";
        };
        assertThat(texts.stream().filter(text -> text.matches(sign))).isNotEmpty();
    }

    @Test
    void recoveryCrashesCutThePowerBeforeAnOpenIsAnswered() {
        List<String> lives = new ArrayList<>();
        run(new ChaosOptions(STEPS, null, Worlds.PLAIN, Map.of(), Set.of(ChaosFault.RECOVERY_CRASH)), 3, event -> {
            if (event.text().matches("open.*|power fails")) {
                lives.add(event.text());
            }
        });
        assertThat(lives).containsSequence("power fails", "open", "power fails", "open", "power fails");
    }

    @Test
    void anAimedCrashComesEvenWhereNoOtherDoes() {
        Map<Knob, Integer> noCrash = Map.of(Knob.P_CRASH, 0);
        assertThat(run(new ChaosOptions(STEPS, null, Worlds.PLAIN, noCrash, Set.of()), 3, null)
                        .count(Count.CRASHES))
                .isZero();
        assertThat(run(new ChaosOptions(STEPS, null, Worlds.PLAIN, noCrash, Set.of(ChaosFault.AIMED_CRASH)), 3, null)
                        .count(Count.CRASHES))
                .isPositive();
    }

    @Test
    void rotEndsSeedsAndIsCountedButNeverExcusesBytesThatNoVersionHeld() {
        ChaosOptions options = new ChaosOptions(10_000, 19, Worlds.PLAIN, Map.of(), Set.of(ChaosFault.BIT_ROT));
        SeedResult ended = LongStream.range(0, 20)
                .mapToObj(seed -> run(options, seed, null))
                .filter(result -> result.marks().containsKey("rot.refused"))
                .findFirst()
                .orElseThrow();
        assertThat(ended.failure()).isNull();
        assertThat(ended.endedEarly()).contains("refused as corrupt");

        List<SeedResult> careless = LongStream.range(0, 20)
                .mapToObj(seed -> chaos.runSeed(
                        Misbehaving.factory(IgnoresChecksums::new), options.worldOf(seed), seed, 10_000, null))
                .toList();
        assertThat(careless).anyMatch(result -> result.failure() != null);
    }

    @Test
    void aSeedItsTraceAndItsScheduleAllHaveOneDigest() {
        ChaosOptions options = new ChaosOptions(
                1500, null, Worlds.SWARM, Map.of(), Set.of(ChaosFault.WRITE_ERRORS, ChaosFault.BIT_ROT));
        List<String> digests = new ArrayList<>();
        for (long seed = 0; seed < Configuration.COUNT; seed++) {
            World world = options.worldOf(seed);
            String digest = new Simulator()
                    .runSeed(storeOf(world), world, seed, 1500, null)
                    .digest();
            assertThat(run(options, seed, event -> {}).digest()).isEqualTo(digest);
            Schedule schedule = chaos.scheduleOf(storeOf(world), world, seed, 1500);
            assertThat(chaos.replay(storeOf(world), schedule, seed, null).digest())
                    .isEqualTo(digest);
            digests.add(digest);
        }
        assertThat(digests).doesNotHaveDuplicates();
    }

    @Test
    void aWeightOfZeroTurnsAnActionOffAndTheQueueDepthHolds() {
        Map<Knob, Integer> knobs = Map.of(Knob.P_DELETE, 0, Knob.P_CRASH, 0, Knob.MAX_INFLIGHT, 2, Knob.P_WAIT, 20);
        int[] inFlight = {0, 0};
        SeedResult result = run(new ChaosOptions(STEPS, null, Worlds.PLAIN, knobs, Set.of()), 3, event -> {
            inFlight[0] += event.kind() == TimelineEvent.EventType.OPERATION ? 1 : 0;
            inFlight[0] -= event.kind() == TimelineEvent.EventType.ANSWER ? 1 : 0;
            inFlight[1] = Math.max(inFlight[0], inFlight[1]);
        });
        assertThat(inFlight).containsExactly(0, 2);
        assertThat(result.count(Count.DELETES)).isZero();
        assertThat(result.count(Count.WRITES)).isPositive();
    }

    @Test
    void shrinkingLeavesOnlyTheStepsThatTheCheckNeeds() {
        World world = new ChaosOptions(10_000, 22, Worlds.PLAIN, Map.of(), Set.of(ChaosFault.LYING_FSYNC)).worldOf(0);
        long seed = LongStream.range(0, 50)
                .filter(candidate -> chaos.runSeed(storeOf(world), world, candidate, 10_000, null)
                        .failure()
                        .check()
                        .equals("lost-object"))
                .findFirst()
                .orElseThrow();
        Schedule whole = chaos.scheduleOf(storeOf(world), world, seed, 10_000);
        Schedule shrunk = ScheduleShrinker.shrink(chaos, storeOf(world), whole, "lost-object", better -> {});
        assertThat(shrunk.steps())
                .extracting(ChaosStep::action)
                .containsExactly(Action.WRITE, Action.SYNC, Action.CRASH);
        assertThat(chaos.replay(storeOf(world), shrunk, seed, null).failure().check())
                .isEqualTo("lost-object");
    }

    private SeedResult run(ChaosOptions options, long seed, Consumer<TimelineEvent> listener) {
        World world = options.worldOf(seed);
        return chaos.runSeed(storeOf(world), world, seed, options.steps(), listener);
    }

    private static StoreFactory storeOf(World world) {
        return RealStores.of(world.configuration()).factory();
    }

    private static final class IgnoresChecksums extends Misbehaving {
        @Override
        public void read(ObjectId object, int offset, int length, byte[] into, Reply<ReadResult> reply) {
            super.read(object, offset, length, into, new Reply<>() {
                @Override
                public void ok(ReadResult result) {
                    reply.ok(result);
                }

                @Override
                public void failed(StoreError error, String detail) {
                    if (error == StoreError.ECORRUPT) {
                        reply.ok(new ReadResult(length, 1, 0));
                    } else {
                        reply.failed(error, detail);
                    }
                }
            });
        }
    }
}
