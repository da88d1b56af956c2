package dev.powercut.runner.gallery;

import static dev.powercut.runner.gallery.Gallery.Broken.ATOMICITY;
import static dev.powercut.runner.gallery.Gallery.Broken.DURABILITY;
import static dev.powercut.runner.gallery.Gallery.Broken.INTEGRITY;
import static dev.powercut.runner.gallery.Gallery.Broken.ORDER;
import static dev.powercut.runner.gallery.Gallery.Broken.SCAN;
import static dev.powercut.runner.gallery.Gallery.Due.EITHER;
import static dev.powercut.runner.gallery.Gallery.Due.FINDING;
import static dev.powercut.runner.gallery.Gallery.Due.NO_FINDING;
import static dev.powercut.runner.gallery.Gallery.Due.NO_VERDICT;
import static dev.powercut.runner.gallery.Gallery.Due.PASS;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.runner.gallery.faults.CarelessLog;
import dev.powercut.runner.gallery.faults.CarelessLogFlaw;
import dev.powercut.runner.gallery.faults.CloseSwallowsError;
import dev.powercut.runner.gallery.faults.ExitingLog;
import dev.powercut.runner.gallery.faults.RepairingLog;
import dev.powercut.runner.gallery.faults.StoppingLog;
import dev.powercut.runner.gallery.fresh.BackgroundThreadsLog;
import dev.powercut.runner.gallery.fresh.DirectorySwapLog;
import dev.powercut.runner.gallery.fresh.DoubleWriteFiles;
import dev.powercut.runner.gallery.fresh.HardLinkLog;
import dev.powercut.runner.gallery.fresh.LengthInNameLog;
import dev.powercut.runner.gallery.fresh.NameSyncedOnlyByCreator;
import dev.powercut.runner.gallery.fresh.OldSegmentNeverSynced;
import dev.powercut.runner.gallery.fresh.PreallocatedRing;
import dev.powercut.runner.gallery.fresh.ReadOnlyFiles;
import dev.powercut.runner.gallery.fresh.RecycledLogEndMark;
import dev.powercut.runner.gallery.fresh.SegmentsSortedAsText;
import dev.powercut.runner.gallery.fresh.ShadowPages;
import dev.powercut.runner.gallery.fresh.SignedKeyLength;
import dev.powercut.runner.gallery.fresh.SparseLog;
import dev.powercut.runner.gallery.fresh.SyncsReplacedFile;
import dev.powercut.runner.gallery.fresh.TornTailKept;
import dev.powercut.runner.gallery.fresh.TransferToLog;
import dev.powercut.runner.gallery.fresh.TwoSectorSuperblock;
import dev.powercut.runner.gallery.fresh.UnlinksTrustedInOrder;
import dev.powercut.runner.gallery.fresh.ValueOutsideChecksum;
import dev.powercut.runner.gallery.known.AbsolutePathLog;
import dev.powercut.runner.gallery.known.CheckpointTruncatesLog;
import dev.powercut.runner.gallery.known.DsyncAppendLog;
import dev.powercut.runner.gallery.known.EmptyValueDeletes;
import dev.powercut.runner.gallery.known.FalseRefusal;
import dev.powercut.runner.gallery.known.HeaderOnlyIfAbsent;
import dev.powercut.runner.gallery.known.IdleDeleteSkipped;
import dev.powercut.runner.gallery.known.LargeValueUnsynced;
import dev.powercut.runner.gallery.known.LeftoverBlocksLargeValues;
import dev.powercut.runner.gallery.known.LogBesideDirectory;
import dev.powercut.runner.gallery.known.LongLogUnsynced;
import dev.powercut.runner.gallery.known.PickyLog;
import dev.powercut.runner.gallery.known.PidFileLog;
import dev.powercut.runner.gallery.known.RecoveryRewritesInPlace;
import dev.powercut.runner.gallery.known.RefusalForgetsOldValue;
import dev.powercut.runner.gallery.known.RefusesWhatDoesNotFit;
import dev.powercut.runner.gallery.known.RenameSyncsSourceOnly;
import dev.powercut.runner.gallery.known.StaleReadCache;
import dev.powercut.runner.gallery.known.SymlinkLog;
import dev.powercut.runner.gallery.known.XattrChecksumFiles;
import dev.powercut.runner.gallery.mapped.MappedLog;
import dev.powercut.runner.gallery.mapped.MappedLogFlaw;
import dev.powercut.runner.gallery.promises.GroupCommitFlaw;
import dev.powercut.runner.gallery.promises.GroupCommitStore;
import dev.powercut.runner.gallery.promises.LazySyncLog;
import dev.powercut.runner.gallery.promises.SalvagingLog;
import dev.powercut.runner.gallery.promises.UnorderedShards;
import dev.powercut.runner.gallery.support.FlawSetting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Small engines, correct in unusual ways or broken in subtle ones, each with the verdicts that it is due. The verdicts
 * follow from each engine's code and from the rules for a power loss, not from what the tester says.
 *
 * <p>{@code kill} is taken to run enough rounds to meet each shape of the workload. {@code verify} follows one complete
 * {@code fill} of 200 or more plain puts and deletes by one writer, with short keys and no empty value.
 */
public final class Gallery {
    public enum Group {
        KNOWN,
        FRESH,
        PROMISES,
        MAPPED,
        FAULTS
    }

    /** What a command may end with. */
    public enum Due {
        PASS(0),
        FINDING(1),
        NO_VERDICT(2),
        /** The engine is broken, but only luck, or a scan that verify need not make, shows it. */
        EITHER(0, 1),
        /** Nothing is lost, but the engine reaches outside its directory: a pass, or a reason why there is none. */
        NO_FINDING(0, 2);

        private final int status;
        private final int orElse;

        Due(int status) {
            this(status, status);
        }

        Due(int status, int orElse) {
            this.status = status;
            this.orElse = orElse;
        }

        public boolean allows(int exitStatus) {
            return exitStatus == status || exitStatus == orElse;
        }
    }

    /** The promise that a finding names. Foreign bytes, and an open or read that fails, break integrity. */
    public enum Broken {
        DURABILITY,
        ATOMICITY,
        ORDER,
        SCAN,
        INTEGRITY
    }

    /**
     * One engine in one setup.
     *
     * @param settings each is a {@code --set}
     * @param options more of the command line, for the commands that take them: {@code --faults} is powercut's alone
     * @param broken the promises that a finding under powercut may fairly name; empty if none is due
     */
    public record Entry(
            Group group,
            Class<? extends KeyValueEngine> engine,
            Map<String, String> settings,
            List<String> options,
            Due powercut,
            Due kill,
            Due verify,
            Set<Broken> broken) {
        Entry with(Enum<?> flaw) {
            return new Entry(group, engine, FlawSetting.of(flaw), options, powercut, kill, verify, broken);
        }

        Entry with(String... words) {
            return new Entry(group, engine, settings, List.of(words), powercut, kill, verify, broken);
        }

        /** Returns a name that no other entry has. */
        @Override
        public String toString() {
            List<String> words = new ArrayList<>(List.of(engine.getSimpleName()));
            words.addAll(settings.values());
            words.addAll(options);
            return String.join(" ", words);
        }
    }

    public static final List<Entry> ENTRIES = Stream.of(known(), fresh(), promises(), mapped(), faults())
            .flatMap(List::stream)
            .toList();

    private Gallery() {}

    private static List<Entry> known() {
        return List.of(
                entry(Group.KNOWN, AbsolutePathLog.class, NO_FINDING, NO_FINDING, NO_FINDING),
                correct(Group.KNOWN, DsyncAppendLog.class),
                correct(Group.KNOWN, PidFileLog.class),
                correct(Group.KNOWN, IdleDeleteSkipped.class),
                correct(Group.KNOWN, SymlinkLog.class),
                entry(Group.KNOWN, RefusalForgetsOldValue.class, FINDING, FINDING, NO_VERDICT, DURABILITY),
                entry(Group.KNOWN, RefusesWhatDoesNotFit.class, PASS, PASS, NO_VERDICT),
                entry(Group.KNOWN, LeftoverBlocksLargeValues.class, FINDING, EITHER, PASS, INTEGRITY),
                correct(Group.KNOWN, PickyLog.class),
                flawed(FalseRefusal.STOPS_AFTER_A_REFUSAL, PASS),
                flawed(FalseRefusal.UNREADABLE_AFTER_A_REFUSAL, PASS),
                flawed(FalseRefusal.LARGE_OVERWRITE, NO_VERDICT),
                flawed(FalseRefusal.ONE_EXACT_SIZE, PASS),
                flawed(FalseRefusal.DELETE_OF_A_LONG_KEY, PASS),
                flawed(FalseRefusal.READ_OF_AN_ABSENT_LONG_KEY, PASS),
                correct(Group.KNOWN, XattrChecksumFiles.class),
                entry(Group.KNOWN, LogBesideDirectory.class, NO_VERDICT, NO_FINDING, NO_FINDING),
                entry(Group.KNOWN, HeaderOnlyIfAbsent.class, FINDING, EITHER, PASS, INTEGRITY),
                entry(Group.KNOWN, CheckpointTruncatesLog.class, FINDING, PASS, PASS, INTEGRITY, DURABILITY),
                entry(Group.KNOWN, LargeValueUnsynced.class, FINDING, PASS, PASS, DURABILITY),
                entry(Group.KNOWN, LongLogUnsynced.class, FINDING, PASS, PASS, DURABILITY),
                entry(Group.KNOWN, EmptyValueDeletes.class, FINDING, FINDING, PASS, DURABILITY),
                entry(Group.KNOWN, StaleReadCache.class, FINDING, FINDING, PASS, DURABILITY),
                entry(Group.KNOWN, RecoveryRewritesInPlace.class, FINDING, PASS, PASS, DURABILITY),
                entry(Group.KNOWN, RenameSyncsSourceOnly.class, FINDING, PASS, PASS, DURABILITY));
    }

    private static List<Entry> fresh() {
        return List.of(
                correct(Group.FRESH, ShadowPages.class),
                correct(Group.FRESH, PreallocatedRing.class),
                correct(Group.FRESH, DoubleWriteFiles.class),
                correct(Group.FRESH, HardLinkLog.class),
                correct(Group.FRESH, ReadOnlyFiles.class),
                correct(Group.FRESH, BackgroundThreadsLog.class),
                correct(Group.FRESH, TransferToLog.class),
                correct(Group.FRESH, SparseLog.class),
                correct(Group.FRESH, DirectorySwapLog.class),
                correct(Group.FRESH, LengthInNameLog.class),
                entry(Group.FRESH, ValueOutsideChecksum.class, FINDING, PASS, PASS, INTEGRITY),
                entry(Group.FRESH, SyncsReplacedFile.class, FINDING, PASS, PASS, DURABILITY),
                entry(Group.FRESH, UnlinksTrustedInOrder.class, FINDING, PASS, PASS, DURABILITY),
                entry(Group.FRESH, SegmentsSortedAsText.class, FINDING, FINDING, FINDING, DURABILITY),
                // What it loses was never acknowledged, so it breaks only a promise of order.
                correct(Group.FRESH, OldSegmentNeverSynced.class),
                entry(Group.FRESH, OldSegmentNeverSynced.class, FINDING, PASS, PASS, ORDER)
                        .with("--promise", "ordered"),
                entry(Group.FRESH, NameSyncedOnlyByCreator.class, FINDING, PASS, PASS, DURABILITY),
                entry(Group.FRESH, TornTailKept.class, FINDING, EITHER, PASS, DURABILITY),
                entry(Group.FRESH, SignedKeyLength.class, FINDING, FINDING, PASS, INTEGRITY),
                entry(Group.FRESH, RecycledLogEndMark.class, FINDING, EITHER, PASS, DURABILITY),
                entry(Group.FRESH, TwoSectorSuperblock.class, FINDING, PASS, PASS, INTEGRITY));
    }

    private static List<Entry> promises() {
        return List.of(
                correct(Group.PROMISES, GroupCommitStore.class),
                flawed(GroupCommitFlaw.HALF_BATCH, EITHER, PASS, ATOMICITY),
                flawed(GroupCommitFlaw.LARGE_BATCH_SPLIT, EITHER, PASS, ATOMICITY),
                flawed(GroupCommitFlaw.LARGEST_BATCH_SPLIT, EITHER, PASS, ATOMICITY),
                flawed(GroupCommitFlaw.UNSYNCED_BATCH_SPLIT, EITHER, PASS, ATOMICITY),
                flawed(GroupCommitFlaw.HALF_BATCH_AFTER_SECOND_CRASH, EITHER, PASS, ATOMICITY, DURABILITY),
                flawed(GroupCommitFlaw.JOINS_RUNNING_FSYNC, PASS, PASS, DURABILITY),
                flawed(GroupCommitFlaw.SYNC_FORGETS_PREVIOUS_LOG, PASS, PASS, DURABILITY, ORDER),
                flawed(GroupCommitFlaw.SYNC_COVERS_ONLY_COMMITS, PASS, PASS, DURABILITY),
                flawed(GroupCommitFlaw.DELETES_UNSYNCED, PASS, PASS, DURABILITY),
                flawed(GroupCommitFlaw.LOG_NAME_UNSYNCED, PASS, PASS, DURABILITY, ORDER),
                flawed(GroupCommitFlaw.NEW_LOG_OVERTAKES_OLD, PASS, PASS, ORDER),
                flawed(GroupCommitFlaw.COMMIT_OVERTAKES_BUFFER, FINDING, PASS, ORDER, DURABILITY),
                flawed(GroupCommitFlaw.REPLAYS_PAST_HOLE, PASS, PASS, ORDER),
                flawed(GroupCommitFlaw.RECOVERY_UNSYNCED, PASS, PASS, DURABILITY, ORDER),
                flawed(GroupCommitFlaw.APPENDS_BEHIND_TORN_TAIL, EITHER, PASS, DURABILITY),
                flawed(GroupCommitFlaw.SNAPSHOT_UNSYNCED, PASS, PASS, DURABILITY, INTEGRITY),
                flawed(GroupCommitFlaw.LOGS_DELETED_EARLY, PASS, PASS, DURABILITY),
                flawed(GroupCommitFlaw.COMPACTION_DROPS_WRITES, FINDING, PASS, DURABILITY, ORDER),
                flawed(GroupCommitFlaw.SCAN_SHOWS_DELETED, FINDING, EITHER, SCAN),
                flawed(GroupCommitFlaw.SCAN_SKIPS_EMPTY_VALUES, FINDING, PASS, SCAN),
                flawed(GroupCommitFlaw.SCAN_REPEATS_KEYS, FINDING, EITHER, SCAN),
                flawed(GroupCommitFlaw.SCAN_STOPS_EARLY, EITHER, EITHER, SCAN),
                flawed(GroupCommitFlaw.SCAN_SHOWS_INTERNAL_KEY, FINDING, EITHER, SCAN, INTEGRITY),
                correct(Group.PROMISES, LazySyncLog.class).with("--promise", "ordered"),
                entry(Group.PROMISES, LazySyncLog.class, FINDING, PASS, PASS, DURABILITY),
                correct(Group.PROMISES, SalvagingLog.class).with("--promise", "atomic"),
                entry(Group.PROMISES, SalvagingLog.class, FINDING, PASS, PASS, ORDER)
                        .with("--promise", "ordered"),
                correct(Group.PROMISES, UnorderedShards.class));
    }

    private static List<Entry> mapped() {
        return List.of(
                correct(Group.MAPPED, MappedLog.class),
                correct(Group.MAPPED, MappedLog.class).with("--writers", "1"),
                flawed(MappedLogFlaw.NO_FORCE, DURABILITY, INTEGRITY),
                flawed(MappedLogFlaw.WRONG_RANGE, INTEGRITY),
                flawed(MappedLogFlaw.LENGTH_BEFORE_DATA, INTEGRITY),
                flawed(MappedLogFlaw.SEGMENT_NAME_UNSYNCED, DURABILITY),
                flawed(MappedLogFlaw.SEGMENT_SIZE_UNSYNCED, INTEGRITY));
    }

    private static List<Entry> faults() {
        List<Entry> entries = new ArrayList<>();
        for (String fault : List.of("fsync-errors", "write-errors", "disk-full")) {
            entries.add(correct(Group.FAULTS, StoppingLog.class).with("--faults", fault));
            entries.add(correct(Group.FAULTS, ExitingLog.class).with("--faults", fault));
            entries.add(correct(Group.FAULTS, RepairingLog.class).with("--faults", fault));
        }
        entries.addAll(shownOnlyBy("fsync-errors", CarelessLogFlaw.RETRIES_FSYNC));
        entries.addAll(shownOnlyBy("write-errors", CarelessLogFlaw.SWALLOWS_ERROR));
        entries.addAll(shownOnlyBy("disk-full", CarelessLogFlaw.SHORT_WRITE_AS_WHOLE));
        entries.addAll(shownOnlyBy("write-errors", CarelessLogFlaw.APPENDS_BEHIND_HALF_RECORD));
        entries.addAll(shownOnlyBy("fsync-errors", CarelessLogFlaw.TRUSTS_PAGE_CACHE));
        entries.addAll(shownOnlyBy("fsync-errors", CarelessLogFlaw.GOES_ON_AFTER_FAILED_FSYNC));
        entries.addAll(shownOnlyBy("fsync-errors", CarelessLogFlaw.IGNORES_FAILED_DIRECTORY_SYNC));
        entries.addAll(shownOnlyBy("write-errors", CarelessLogFlaw.COMPACTION_DELETES_INPUT));
        entries.add(entry(Group.FAULTS, CloseSwallowsError.class, FINDING, PASS, PASS, DURABILITY)
                .with("--promise", "ordered", "--faults", "write-errors"));
        return entries;
    }

    private static Entry entry(
            Group group, Class<? extends KeyValueEngine> engine, Due powercut, Due kill, Due verify, Broken... broken) {
        return new Entry(group, engine, Map.of(), List.of(), powercut, kill, verify, Set.of(broken));
    }

    private static Entry correct(Group group, Class<? extends KeyValueEngine> engine) {
        return entry(group, engine, PASS, PASS, PASS);
    }

    private static Entry flawed(GroupCommitFlaw flaw, Due kill, Due verify, Broken... broken) {
        return entry(Group.PROMISES, GroupCommitStore.class, FINDING, kill, verify, broken)
                .with(flaw);
    }

    private static Entry flawed(FalseRefusal flaw, Due verify) {
        return entry(Group.KNOWN, PickyLog.class, FINDING, FINDING, verify, INTEGRITY)
                .with(flaw);
    }

    private static Entry flawed(MappedLogFlaw flaw, Broken... broken) {
        return entry(Group.MAPPED, MappedLog.class, FINDING, PASS, PASS, broken).with(flaw);
    }

    /** A finding with the fault, and a pass without. */
    private static List<Entry> shownOnlyBy(String fault, CarelessLogFlaw flaw) {
        return List.of(
                entry(Group.FAULTS, CarelessLog.class, FINDING, PASS, PASS, DURABILITY)
                        .with(flaw)
                        .with("--faults", fault),
                correct(Group.FAULTS, CarelessLog.class).with(flaw));
    }
}
