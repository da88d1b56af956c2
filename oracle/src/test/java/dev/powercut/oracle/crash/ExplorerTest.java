package dev.powercut.oracle.crash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.files.Loss;
import dev.powercut.oracle.files.Node;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.DirectoryImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Exploring, reducing and grouping, on recordings made in memory of a subject that knows nothing of keys. */
class ExplorerTest {
    private record Wrong(Verdict verdict, Guarantee broken, int point, boolean isHang, boolean isInFirstOpen)
            implements Violation {}

    @SuppressWarnings("ArrayRecordComponent") // Saves are never compared.
    private record Save(String name, byte[] content, int began, int acknowledged) {}

    /** It saves whole files. Each must hold its last acknowledged content, or that of the save under way. */
    private static final class Saver implements Subject, Observer<Saver, Wrong> {
        final LiveFiles files = new LiveFiles(new FileSystemModel(path -> false));
        final List<Save> saves = new ArrayList<>();
        final Set<Long> observed = new HashSet<>();
        Recording recording;
        int repeats;
        int opened;
        boolean rightAfresh;
        boolean failsInFirstOpen;

        Saver save(String name, String temporary, boolean syncsData, boolean syncsDirectory) {
            byte[] content = new byte[5000];
            Arrays.fill(content, (byte) (saves.size() + 1));
            files.mark(Milestone.Moment.BEGIN.mark(saves.size()));
            int began = files.point();
            Node file = files.create(temporary, Attributes.of(0644));
            files.write(file, 0, content.clone());
            if (syncsData) {
                files.sync(Sync.Call.FSYNC, file, files.point());
            }
            files.rename(temporary, name, false);
            if (syncsDirectory) {
                files.sync(Sync.Call.FSYNC, Node.ROOT, files.point());
            }
            files.mark(Milestone.Moment.ACKNOWLEDGE.mark(saves.size()));
            saves.add(new Save(name, content, began, files.point()));
            return this;
        }

        Explorer<Saver, Wrong> explore(long seed, int states) {
            recording = new Recording(
                    files.model(), saves.stream().map(Save::acknowledged).toList(), null);

            Explorer<Saver, Wrong> explorer = new Explorer<>(this, List.of(Profile.values()), seed);
            explorer.add(this, states);
            explorer.explore(states, false, () -> {});
            explorer.explainFailures();
            return explorer;
        }

        @Override
        public Recording recording() {
            return recording;
        }

        Wrong judge(DirectoryImage image, int first, int last) {
            for (int point = first; point <= last && image != null; point++) {
                for (String name : saves.stream().map(Save::name).distinct().toList()) {
                    List<byte[]> legal = new ArrayList<>(Collections.singletonList(null));
                    for (Save save : saves) {
                        if (save.name().equals(name) && save.began() <= point) {
                            legal.subList(0, save.acknowledged() <= point ? legal.size() : 0)
                                    .clear();
                            legal.add(save.content());
                        }
                    }
                    byte[] actual = image.read(name).orElse(null);
                    if (legal.stream().noneMatch(content -> Arrays.equals(content, actual))) {
                        boolean old = actual == null
                                || saves.stream().anyMatch(save -> Arrays.equals(save.content(), actual));
                        return new Wrong(
                                old ? Verdict.LOST : Verdict.CORRUPT,
                                old ? Guarantee.DURABILITY : Guarantee.INTEGRITY,
                                point,
                                false,
                                failsInFirstOpen);
                    }
                }
            }
            return null;
        }

        @Override
        public void observeAll(Supplier<Probe<Saver>> probes, BiConsumer<Probe<Saver>, Evidence<Wrong>> results) {
            for (Probe<Saver> probe = probes.get(); probe != null; probe = probes.get()) {
                repeats += observed.add(probe.image().hashWithTimes()) ? 0 : 1;
                results.accept(probe, observe(probe));
            }
        }

        @Override
        public Evidence<Wrong> observe(Probe<Saver> probe) {
            opened++;
            return (first, last, followedUp) -> judge(probe.image(), first, last);
        }

        @Override
        public Evidence<Wrong> observeAfresh(Probe<Saver> probe) {
            return rightAfresh ? (first, last, followedUp) -> null : observe(probe);
        }
    }

    private static Saver saving(int times, boolean syncsData, boolean syncsDirectory) {
        Saver saver = new Saver();
        IntStream.range(0, times).forEach(i -> saver.save("config", "config.tmp", syncsData, syncsDirectory));
        return saver;
    }

    private static List<String> ids(Explorer<Saver, Wrong> outcome) {
        return outcome.causes().stream().map(Cause::id).toList();
    }

    @Test
    void aCorrectSubjectPassesInAllItsStatesAndNoneIsOpenedTwice() {
        Saver saver = saving(2, true, true);
        Explorer<Saver, Wrong> outcome = saver.explore(1, 5000);
        assertThat(outcome.causes()).isEmpty();
        assertThat(outcome.reach().exhausted()).isTrue();
        assertThat(outcome.reach().situationsTried()).isEqualTo(outcome.reach().situations());
        assertThat(outcome.reach().states()).isEqualTo(saver.observed.size()).isGreaterThan(20);
        assertThat(saver.repeats).isZero();
    }

    @Test
    void onceAFirstOpenIsKnownToFailNoMoreSuchStatesAreReduced() {
        Saver saver = saving(20, false, true);
        saver.failsInFirstOpen = true;
        Explorer<Saver, Wrong> outcome = saver.explore(1, 10);
        int failing = outcome.causes().get(0).states();
        saver.opened = 0;

        outcome.explore(200, false, () -> {});
        outcome.explainFailures();

        assertThat(ids(outcome)).containsExactly("first-open");
        assertThat(outcome.causes().get(0).states()).isGreaterThan(failing);
        assertThat(saver.opened).isEqualTo(200);
    }

    @Test
    void theSeedDecidesWhichStatesAreOpened() {
        List<Saver> savers = List.of(saving(20, true, true), saving(20, true, true), saving(20, true, true));
        savers.get(0).explore(1, 40);
        savers.get(1).explore(1, 40);
        savers.get(2).explore(2, 40);
        assertThat(savers.get(0).observed)
                .hasSize(40)
                .isEqualTo(savers.get(1).observed)
                .isNotEqualTo(savers.get(2).observed);
    }

    @Test
    void aMissingDirectorySyncIsReducedToOneRenameAndItsAcknowledgement() {
        Saver saver = saving(10, true, false);
        assertThat(saver.explore(1, 300).causes()).singleElement().satisfies(cause -> {
            assertThat(cause.id()).isEqualTo("unsynced:rename:config~");
            assertThat(cause.fileSystems()).contains(Profile.EXT4);
            assertThat(cause.states()).isGreaterThan(5);
            Mistake.Unsynced mistake = (Mistake.Unsynced) cause.mistakes().get(0);
            assertThat(cause.example().crash().losses()).containsExactly(Loss.dropped(mistake.call()));
            assertThat(saver.recording.is(mistake.reliedOnBy(), Milestone.Moment.ACKNOWLEDGE))
                    .isTrue();
            assertThat(mistake.reliedOnBy()).isEqualTo(mistake.call() + 1);
        });
    }

    @Test
    void aRareMistakeIsCutAsEarlyAsTheCommonCalls() {
        Saver saver = saving(300, true, true).save("rare", "rare.tmp", false, true);
        assertThat(ids(saver.explore(1, 80))).containsExactly("unsynced:write:rare~");
    }

    @Test
    void eachFileHasItsOwnIdInEverySeedAndManyAlikeMakeOneFinding() {
        for (int seed = 1; seed <= 3; seed++) {
            Saver saver = new Saver();
            Random random = new Random(seed);
            for (String name : List.of("spo", "pos", "osp", "nodes", "prefixes", "gspo", "gpos")) {
                saver.save(name + ".dat", "tmp" + Long.toString(random.nextLong() >>> 20, 36), false, true);
            }
            Explorer<Saver, Wrong> explorer = saver.explore(seed, 300);
            assertThat(ids(explorer)).hasSize(7).contains("unsynced:write:spo.dat~", "unsynced:write:gpos.dat~");
            assertThat(SameFix.group(explorer.causes())).hasSize(1);
        }
    }

    @Test
    void twoMistakesAreTwoCauses() {
        assertThat(ids(saving(10, false, false).explore(1, 400)))
                .containsExactlyInAnyOrder("unsynced:rename:config~", "unsynced:write:config~");
    }

    @Test
    void manyCausesCrowdNoneOut() {
        Saver saver = new Saver();
        List<String> names = IntStream.range(0, 14)
                .mapToObj(i -> "file.x" + (char) ('g' + i))
                .toList();
        names.forEach(name -> saver.save(name, name + ".tmp", false, true));
        assertThat(ids(saver.explore(1, 1000)))
                .containsExactlyInAnyOrderElementsOf(names.stream()
                        .map(name -> "unsynced:write:" + name + "~")
                        .toList());
    }

    @Test
    void aFailureThatAFreshProcessDoesNotShowIsNoCause() {
        Saver saver = saving(3, true, false);
        saver.rightAfresh = true;
        Explorer<Saver, Wrong> outcome = saver.explore(1, 100);
        assertThat(outcome.causes()).isEmpty();
        assertThat(outcome.unrepeated()).isNotEmpty();
    }

    @Test
    void mistakesThatNeedTwoFixesStayTwoFindings() {
        Explorer<Saver, Wrong> explorer = new Saver()
                .save("a", "tmp", true, false)
                .save("b", "tmp2", false, true)
                .explore(1, 300);
        assertThat(SameFix.group(explorer.causes()))
                .as("the sync of a directory saves no data")
                .hasSize(2);
    }

    @Test
    void theSituationsThatAFewStatesLeaveOutAreCountedAndCanBeTried() {
        Explorer<Saver, Wrong> explorer = saving(50, true, true).explore(1, 2);
        assertThat(explorer.reach().situationsTried())
                .isLessThan(explorer.reach().situations());
        explorer.explore(1000, true, () -> {});
        assertThat(explorer.reach().situationsTried())
                .isEqualTo(explorer.reach().situations());
        assertThat(explorer.reach().states())
                .isLessThanOrEqualTo(explorer.reach().situations());
    }

    @Test
    void aDirectoryThatIsNeverSyncedIsOneFinding() {
        Explorer<Saver, Wrong> explorer = new Saver()
                .save("a", "tmp", true, false)
                .save("b", "tmp", true, false)
                .explore(1, 300);
        assertThat(ids(explorer)).contains("unsynced:rename:a~", "unsynced:rename:b~");
        assertThat(SameFix.group(explorer.causes())).hasSize(1);
    }
}
