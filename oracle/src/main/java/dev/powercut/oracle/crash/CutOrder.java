package dev.powercut.oracle.crash;

import dev.powercut.oracle.crash.Cut.LossPattern;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileCall.Write;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The order in which cuts are tried: the telling ones at every crash point, then random ones.
 *
 * <p>There may be more telling cuts than states to spend. So they are grouped by what they share (what kind of cut, after
 * what kind of call, in which phase) and the groups take turns: the one rename of a compaction is cut as early as the
 * first of a thousand appends.
 */
final class CutOrder {
    /** Of more unsynced changes than this, only the latest are lost one by one. Random cuts reach the rest. */
    static final int MOST_SINGLE_LOSSES = 16;

    /** Of this many turns, one goes to the due points and one to torn overwrites, or else to torn appends. */
    private static final int TURNS = 5;

    private static final List<LossPattern> SWEEPING =
            List.of(LossPattern.NOTHING_SURVIVES, LossPattern.ONLY_NAMES_SURVIVE, LossPattern.NAMES_AND_SIZES_SURVIVE);
    static final List<LossPattern> TEARS = List.of(
            LossPattern.ENDS_AFTER_FIRST_UNIT,
            LossPattern.ENDS_BEFORE_LAST_UNIT,
            LossPattern.FIRST_UNIT_IS_MISSING,
            LossPattern.MIDDLE_UNIT_IS_MISSING,
            LossPattern.LAST_UNIT_IS_MISSING);

    private record Place(Milestone.Moment phase, String last) {}

    private record Group(Profile profile, LossPattern kind, Place place, String lost, boolean lostIsLast) {}

    private final Recording recording;
    private final Cuts cuts;
    private final SeededRandom random;
    private final Queue<List<Cut>> ordinary = new ArrayDeque<>();

    /** Nothing unsynced survives a due point: the plainest test of each promise. */
    private final Queue<List<Cut>> promises = new ArrayDeque<>();

    /** Every page that is being overwritten tears at once: an engine of many files has too many groups for that. */
    private final Queue<List<Cut>> overwrites = new ArrayDeque<>();

    /** All but the end of the last write survives: the plainest test of atomicity. These are among the ordinary ones too. */
    private final Queue<List<Cut>> appends = new ArrayDeque<>();

    /** The crash points at which something can be lost. */
    private final List<Cut> exposed = new ArrayList<>();

    private final Consumer<Cut> noted;
    /** The calls for which each kind of loss has been noted. A call stays unsynced for many points. */
    private final Map<Profile, Map<LossPattern, BitSet>> notedCalls = new EnumMap<>(Profile.class);

    private int turn;

    /** Of the crash points that are alike, only {@code mostAlike} are kept, as no more will ever be tried. {@code noted} gets a telling cut of each kind for each call. */
    CutOrder(Subject subject, Cuts cuts, List<Profile> profiles, long seed, int mostAlike, Consumer<Cut> noted) {
        this.noted = noted;
        this.recording = subject.recording();
        this.cuts = cuts;
        random = new SeededRandom(SeededRandom.mix(seed) + 1);
        Map<Place, List<Integer>> places = new LinkedHashMap<>();
        for (int point = 1; point <= recording.size(); point++) {
            // A mark changes no directory, and each state is judged at all the marks that it can last until.
            if (recording.milestone(point - 1) == null || subject.contextAt(point) != subject.contextAt(point - 1)) {
                places.computeIfAbsent(placeOf(point), unused -> new ArrayList<>())
                        .add(point);
            }
        }
        Map<Group, List<Cut>> groups = new LinkedHashMap<>();
        places.forEach((place, points) -> {
            for (int kept = 0; !points.isEmpty(); kept++) {
                int point = takeAny(points);
                for (Profile profile : profiles) {
                    addTelling(profile, point, kept < mostAlike ? groups : null);
                }
            }
        });
        enqueue(groups, subject.hasAServer());
        Map<String, List<Cut>> afterWhat = new LinkedHashMap<>();
        for (int point : recording.dueBetween(0, recording.size())) {
            for (Profile profile : profiles) {
                afterWhat
                        .computeIfAbsent(profile + lastLosable(profile, point), unused -> new ArrayList<>())
                        .add(new Cut(profile, point, LossPattern.NOTHING_SURVIVES, -1));
                noted.accept(new Cut(profile, point, LossPattern.NOTHING_SURVIVES, -1));
            }
        }
        promises.addAll(afterWhat.values());
    }

    private Place placeOf(int point) {
        return new Place(recording.phaseOf(point - 1), recording.shapeOf(point - 1));
    }

    /** The rare acknowledgement that leaves something unsynced gets as many turns as the many that leave nothing. */
    private String lastLosable(Profile profile, int point) {
        int[] unsynced = cuts.unsynced(profile, point, 1);
        return unsynced.length == 0 ? "" : recording.shapeOf(unsynced[0]);
    }

    /** After a first power loss it is the recovery that is new, so that goes first. */
    private void enqueue(Map<Group, List<Cut>> groups, boolean stepsFirst) {
        List<Group> left = new ArrayList<>(groups.keySet());
        List<Group> shuffled = new ArrayList<>();
        while (!left.isEmpty()) {
            shuffled.add(takeAny(left));
        }
        if (stepsFirst) {
            shuffled.sort(
                    Comparator.comparing((Group each) -> !each.place().phase().begins())
                            .thenComparing(each -> each.kind() != LossPattern.EVERYTHING_SURVIVES));
        }
        shuffled.sort(Comparator.comparing(
                each -> recording.earlier() == null || !each.place().phase().recovers()));
        shuffled.forEach(each -> (each.kind().tearsAllOverwrites() ? overwrites : ordinary).add(groups.get(each)));
        shuffled.stream()
                .filter(each -> each.kind() == LossPattern.ENDS_BEFORE_LAST_UNIT)
                .forEach(each -> appends.add(groups.get(each)));
    }

    /** With no {@code groups}, they are only noted. */
    private void addTelling(Profile profile, int point, @Nullable Map<Group, List<Cut>> groups) {
        int[] unsynced = cuts.unsynced(profile, point, MOST_SINGLE_LOSSES);
        if (unsynced.length > 0) {
            exposed.add(new Cut(profile, point, LossPattern.RANDOM, 0));
        }
        Place place = placeOf(point);
        Map<LossPattern, BitSet> byKind =
                notedCalls.computeIfAbsent(profile, unused -> new EnumMap<>(LossPattern.class));
        forEachTelling(recording, profile.unit(), point, unsynced, (kind, call) -> {
            Cut cut = new Cut(profile, point, kind, call);
            BitSet known = byKind.computeIfAbsent(kind, unused -> new BitSet());
            int named = call < 0 ? point - 1 : call;
            if (!known.get(named)) {
                known.set(named);
                noted.accept(cut);
            }
            if (groups != null) {
                Group group =
                        new Group(profile, kind, place, call < 0 ? "" : recording.shapeOf(call), call == point - 1);
                groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(cut);
            }
        });
    }

    static void forEachTelling(
            Recording recording, int unit, int point, int[] unsynced, ObjIntConsumer<LossPattern> each) {
        each.accept(LossPattern.EVERYTHING_SURVIVES, -1);
        for (LossPattern kind : unsynced.length > 0 ? SWEEPING : List.<LossPattern>of()) {
            each.accept(kind, -1);
        }
        if (!recording.model().disks().isEmpty()) {
            Map<Integer, Integer> lastOnEachDisk = new TreeMap<>();
            Arrays.stream(unsynced).forEach(call -> lastOnEachDisk.put(recording.volumeOf(call), call));
            lastOnEachDisk.values().forEach(call -> each.accept(LossPattern.ONE_DISK_LOSES_ALL, call));
        }
        boolean overwritesCanTear = false;
        for (int call : unsynced) {
            each.accept(LossPattern.ONE_IS_LOST, call);
            if (recording.grows(call)) {
                each.accept(LossPattern.ONE_IS_BLANK, call);
            }
            if (recording.call(call) instanceof Write write) {
                if (Cuts.canTear(write, unit)) {
                    (call == point - 1 ? TEARS : List.of(LossPattern.FIRST_UNIT_IS_MISSING))
                            .forEach(kind -> each.accept(kind, call));
                    overwritesCanTear |= !recording.grows(call);
                }
            } else if (recording.model().zeroesPartOfAPage(call)) {
                each.accept(LossPattern.ONLY_ITS_ZEROS_SURVIVE, call);
            }
        }
        if (overwritesCanTear && point < recording.size() && recording.call(point) instanceof FileCall.Sync) {
            each.accept(LossPattern.OVERWRITES_LOSE_THEIR_START, -1);
            each.accept(LossPattern.OVERWRITES_LOSE_THEIR_END, -1);
        }
    }

    /** Null once the telling cuts are used up, if nothing is ever unsynced. */
    @Nullable
    Cut next() {
        turn = (turn + 1) % TURNS;
        Queue<List<Cut>> first = switch (turn) {
            case 1 -> promises;
            case 2 -> overwrites.isEmpty() ? appends : overwrites;
            default -> ordinary;
        };
        for (Queue<List<Cut>> queue : List.of(first, ordinary, promises, overwrites)) {
            List<Cut> group = queue.poll();
            while (group != null && group.isEmpty()) {
                group = queue.poll();
            }
            if (group != null) {
                Cut cut = takeAny(group);
                if (!group.isEmpty()) {
                    queue.add(group);
                }

                return cut;
            }
        }
        if (exposed.isEmpty()) {
            return null;
        }
        Cut where = exposed.get(random.below(exposed.size()));
        return new Cut(where.profile(), where.point(), LossPattern.RANDOM, random.nextLong());
    }

    private <T> T takeAny(List<T> list) {
        Collections.swap(list, random.below(list.size()), list.size() - 1);
        return list.remove(list.size() - 1);
    }
}
