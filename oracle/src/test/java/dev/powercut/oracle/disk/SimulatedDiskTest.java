package dev.powercut.oracle.disk;

import static dev.powercut.engine.api.Disk.SECTOR;
import static dev.powercut.oracle.disk.DiskRig.GEOMETRY;
import static dev.powercut.oracle.disk.DiskRig.TRIALS;
import static dev.powercut.oracle.disk.DiskRig.outcomes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.chaos.evidence.TimelineEvent;
import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A disk that is kinder than it says hides bugs, so each rule demands that every legal outcome really occurs. */
class SimulatedDiskTest {
    private static final DiskProfile CACHED = DiskRig.profile(true);
    private static final DiskProfile IMMEDIATE = DiskRig.profile(false);

    @Test
    void theGeneratorIsSplitMix64() {
        // The first outputs of the published algorithm from state 0.
        SeededRandom random = new SeededRandom(0);
        assertThat(List.of(random.nextLong(), random.nextLong()))
                .containsExactly(0xE220A8397B1DCDAFL, 0x6E789E6AA1B965F4L);
    }

    @Test
    void anEventCompletesTheEarliestRequestAndMovesTheClockToIt() {
        DiskRig rig = new DiskRig(CACHED, 1).submit(0, "a").submit(1, "b").submit(2, "c");
        assertThat(rig.completions).isEmpty();
        List<Long> due =
                rig.events.stream().map(TimelineEvent::duration).sorted().toList();
        for (int i = 0; i < due.size(); i++) {
            assertThat(rig.disk.runEvent()).isTrue();
            assertThat(rig.timeline.now()).isEqualTo(due.get(i));
            assertThat(rig.completions).hasSize(i + 1);
        }
        assertThat(rig.disk.runEvent()).isFalse();
    }

    @Test
    void latenciesFillTheirRanges() {
        DiskRig rig = new DiskRig(CACHED, 1);
        for (int i = 0; i < 3000; i++) {
            rig.write(0, "a").fsync().read(1);
        }
        for (TimelineEvent.EventType kind :
                List.of(TimelineEvent.EventType.DISK_READ, TimelineEvent.EventType.DISK_WRITE)) {
            assertThat(latencies(rig, kind).getMin()).isEqualTo(10);
            assertThat(latencies(rig, kind).getMax()).isEqualTo(200);
            assertThat(latencies(rig, kind).getAverage()).isBetween(100.0, 110.0);
        }
        assertThat(latencies(rig, TimelineEvent.EventType.FSYNC).getMin()).isBetween(100L, 105L);
        assertThat(latencies(rig, TimelineEvent.EventType.FSYNC).getMax()).isBetween(1995L, 2000L);
    }

    @Test
    void completionsArriveInAnyOrderAndDeferredTasksInTheirOwn() {
        assertThat(outcomes(CACHED, rig -> {
                    StringBuilder order = new StringBuilder();
                    rig.store.write(0, 0, new byte[SECTOR], 0, SECTOR, ok -> order.append('a'));
                    rig.store.write(0, SECTOR, new byte[SECTOR], 0, SECTOR, ok -> order.append('b'));
                    rig.store.defer(() -> order.append('1'));
                    rig.store.defer(() -> order.append('2'));
                    order.append('>');
                    rig.settle();
                    return order.toString();
                }))
                .containsOnlyKeys(">12ab", ">12ba");
    }

    @Test
    void aCopyMeetsTheSameFatesAndLeavesTheOriginalAlone() {
        assertThat(outcomes(CACHED, rig -> {
                    rig.write(0, "abcd")
                            .fsync()
                            .write(0, "ef")
                            .write(1, "gh")
                            .submit(3, "ij")
                            .submit(0, "k");
                    int dice = (int) rig.timeline.now();
                    DiskRig copy = new DiskRig(rig);
                    copy.disk.drawFrom(new SeededRandom(dice));
                    String onTheCopy = copy.losePower().read(5);
                    copy.write(0, "XXXXX").fsync();

                    rig.disk.drawFrom(new SeededRandom(dice));
                    assertThat(rig.losePower().read(5)).isEqualTo(onTheCopy);
                    return onTheCopy;
                }))
                .containsKeys("abcd.", "kghij");
    }

    @Test
    void aStalledRequestLetsManyEventsPass() {
        DiskRig rig = new DiskRig(new DiskProfile(0, GEOMETRY, true, 50, 0, 200, 2000, 1000, 0), 1).submit(0, "a");
        int events = 0;
        while (rig.disk.runEvent()) {
            events++;
        }
        assertThat(events).isGreaterThan(2);
        assertThat(rig.timeline.now()).isEqualTo(rig.events.get(0).duration()).isGreaterThan(200);
    }

    @Test
    void aReadSeesEachSectorAsAtItsSubmissionOrItsCompletion() {
        assertThat(outcomes(CACHED, rig -> rig.write(0, "ab").submit(0, "XY").read(2)))
                .containsOnlyKeys("ab", "Xb", "aY", "XY");
    }

    @Test
    void readsSeeTheCacheAndZerosElsewhere() {
        assertThat(new DiskRig(CACHED, 1).write(1, "ab").fsync().write(2, "c").read(4))
                .isEqualTo(".ac.");
    }

    @Test
    void withoutACacheACompletedWriteIsDurable() {
        assertThat(outcomes(IMMEDIATE, rig -> rig.write(0, "ab").losePower().read(2)))
                .containsOnlyKeys("ab");
    }

    @Test
    void anFsyncCoversWhatHadCompletedAtItsSubmissionAndNothingLater() {
        assertThat(outcomes(CACHED, rig -> {
                    rig.write(0, "a").submit(1, "b");
                    rig.store.fsync(0, ok -> {});
                    return rig.submit(2, "c").settle().losePower().read(3);
                }))
                .containsOnlyKeys("a..", "ab.", "a.c", "abc");
    }

    @Test
    void anFsyncInFlightPromisesNothing() {
        assertThat(outcomes(CACHED, rig -> {
                    rig.write(0, "a").store.fsync(0, ok -> {});
                    return rig.losePower().read(1);
                }))
                .containsOnlyKeys("a", ".");
    }

    @Test
    void aWriteInFlightLandsWholeTornOrNotAtAllAndNowAndThenInAnyPart() {
        Map<String, Integer> fates =
                outcomes(IMMEDIATE, rig -> rig.submit(0, "abc").losePower().read(3));
        assertThat(fates).containsOnlyKeys("...", "a..", "ab.", "abc", ".b.", "..c", "a.c", ".bc");
        assertThat(List.of(fates.get("..."), fates.get("abc"), fates.get("a..") + fates.get("ab.")))
                .allMatch(count -> count > TRIALS / 4);
    }

    @Test
    void aCachedWriteLandsHalfTheTimeAndNowAndThenInAnyPart() {
        Map<String, Integer> fates =
                outcomes(CACHED, rig -> rig.write(0, "ab").losePower().read(2));
        assertThat(fates).containsOnlyKeys("..", "ab", "a.", ".b");
        assertThat(List.of(fates.get(".."), fates.get("ab"))).allMatch(count -> count > TRIALS * 2 / 5);
    }

    @Test
    void theChanceOfSurvivalCanBeSet() {
        DiskProfile harsh = new DiskProfile(0, GEOMETRY, true, 10, 0, 200, 2000, 0, 0);
        assertThat(outcomes(harsh, rig -> rig.write(0, "a").losePower().read(1)).get("a"))
                .isBetween(TRIALS / 20, TRIALS * 3 / 20);
    }

    @Test
    void survivorsApplyInOrderOfCompletion() {
        Map<String, Integer> fates = outcomes(
                CACHED, rig -> rig.write(0, "a").write(0, "b").losePower().read(1));
        assertThat(fates).containsOnlyKeys(".", "a", "b");
        assertThat(fates.get("b")).isGreaterThan(TRIALS * 2 / 5);
    }

    @Test
    void nothingLandsOverANewerDurableSector() {
        assertThat(outcomes(
                        CACHED,
                        rig -> rig.write(0, "a")
                                .write(0, "b")
                                .fsync()
                                .losePower()
                                .read(1)))
                .containsOnlyKeys("b");
    }

    @Test
    void whatSurvivedOnePowerLossSurvivesAll() {
        assertThat(outcomes(
                        CACHED,
                        rig -> rig.write(0, "a").losePower().read(1)
                                + rig.losePower().read(1)))
                .containsOnlyKeys("..", "aa");
    }

    @Test
    void noCallbackReachesADeadStore() {
        List<String> calls = new ArrayList<>();
        DiskRig rig = new DiskRig(CACHED, 1).submit(0, "a");
        rig.store.read(0, 0, new byte[SECTOR], 0, SECTOR, ok -> calls.add("read"));
        rig.store.fsync(0, ok -> calls.add("fsync"));
        rig.store.defer(() -> calls.add("task"));
        rig.losePower().settle();
        assertThat(calls).isEmpty();
        assertThat(rig.completions).isEmpty();
    }

    @Test
    void aCleanRestartKeepsTheCacheVolatile() {
        assertThat(outcomes(
                        CACHED,
                        rig -> rig.write(0, "a").restart().read(1)
                                + rig.losePower().read(1)))
                .containsOnlyKeys("aa", "a.");
    }

    @Test
    void aProcessCrashKeepsTheCacheVolatileAndMayLoseWhatIsInFlight() {
        assertThat(outcomes(CACHED, rig -> {
                    rig.write(0, "a").submit(1, "b").disk.loseProcess();
                    return rig.restart().read(2) + " " + rig.losePower().read(2);
                }))
                .containsOnlyKeys("a. ..", "a. a.", "ab ..", "ab a.", "ab .b", "ab ab");
    }

    private static LongSummaryStatistics latencies(DiskRig rig, TimelineEvent.EventType kind) {
        return rig.events.stream()
                .filter(event -> event.kind() == kind)
                .mapToLong(TimelineEvent::duration)
                .summaryStatistics();
    }
}
