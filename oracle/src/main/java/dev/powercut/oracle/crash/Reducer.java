package dev.powercut.oracle.crash;

import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.CrashState;
import dev.powercut.oracle.files.Fate;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.Loss;
import dev.powercut.oracle.files.Profile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings a failing crash down to the fewest losses, and the earliest point, at which it fails in the same way. */
final class Reducer<S extends Subject, V extends Violation> {
    private static final int MOST_SUBSTITUTES = 24;

    /** A failure that needs very many losses is reported with some that it does not need. */
    private static final int MOST_REMOVALS = 300;

    private static final int MOST_CALLS_SCANNED = 200;

    private record Asked(long state, int followUp) {}

    private final Exploration<S, V> exploration;
    private final Recording recording;
    private final Observer<S, V> observer;
    private final Map<Asked, Evidence<V>> observed = new HashMap<>();

    /** A call that must stay lost in the reduction that is under way, or -1. */
    private int pinned = -1;

    Reducer(Exploration<S, V> exploration, Observer<S, V> observer) {
        this.exploration = exploration;
        this.recording = exploration.subject.recording();
        this.observer = observer;
    }

    /**
     * Fewer losses can also lead to another mistake with the same verdict. That has happened if none is left, and the
     * harm is put down to a change which the first crash lost. Then that one stays lost, or an accepted cause would hide
     * the other.
     */
    FailingCrash<S, V> reduce(FailingCrash<S, V> start) {
        FailingCrash<S, V> reduced = simplest(start);
        int last = reduced.crash().point() - 1;
        if (!reduced.crash().losses().isEmpty() || !isLost(start.crash(), last)) {
            return reduced;
        }
        pinned = last;
        reduced = simplest(start);
        pinned = -1;
        return reduced;
    }

    private boolean isLost(Crash crash, int call) {
        return call >= 0
                && call < crash.point()
                && recording.call(call) instanceof FileCall.Change
                && recording.after(crash).fateOf(call) == Fate.DROPPED;
    }

    private FailingCrash<S, V> simplest(FailingCrash<S, V> start) {
        FailingCrash<S, V> reduced = withFewestLosses(start);
        for (Loss loss : reduced.crash().losses()) {
            reduced = withPlainest(reduced, loss);
        }
        reduced = atEarliestPoint(reduced);
        // At an earlier point, or with plainer losses, fewer may do.
        FailingCrash<S, V> fewer = reduced.crash().losses().size() > 1 ? withFewestLosses(reduced) : reduced;
        if (fewer.crash().losses().size() < reduced.crash().losses().size()) {
            return simplest(fewer);
        }
        return afterWholeLook(reduced.crash().losses().isEmpty() ? atFirstWrongStep(reduced) : reduced);
    }

    /** The stores that one look at a mapping found have no order, so to stop among them is to lose the others. */
    private FailingCrash<S, V> afterWholeLook(FailingCrash<S, V> start) {
        List<Loss> losses = new ArrayList<>(start.crash().losses());
        int point = start.crash().point();
        for (; isStore(point - 1) && isStore(point); point++) {
            losses.add(Loss.dropped(point));
        }
        FailingCrash<S, V> whole = point == start.crash().point()
                ? null
                : attempt(start, start.crash().with(losses).at(point));
        return whole == null ? start : withFewestLosses(whole);
    }

    private boolean isStore(int call) {
        return call >= 0
                && call < recording.size()
                && recording.call(call) instanceof FileCall.Write write
                && write.mapped();
    }

    /** What {@code crash} comes to, if it fails like {@code like}. */
    private @Nullable FailingCrash<S, V> attempt(FailingCrash<S, V> like, Crash crash) {
        FailingCrash<S, V> failing = anyFailure(like, crash);
        return failing != null && like.failsLike(failing.violation()) ? failing : null;
    }

    /** What {@code crash} comes to with the follow-up of {@code like}, if it fails at all. */
    @Nullable
    FailingCrash<S, V> anyFailure(FailingCrash<S, V> like, Crash crash) {
        if (pinned >= 0 && !isLost(crash, pinned)) {
            return null;
        }
        Probe<S> probe = Probe.of(like.subject(), crash, like.followUp());
        Asked asked = new Asked(probe.state(), probe.followUp());
        Evidence<V> evidence = observed.getOrDefault(asked, exploration.recall(probe));
        evidence = evidence != null ? evidence : observer.observe(probe);
        if (evidence == null) {
            return null;
        }
        observed.put(asked, evidence);
        V violation = evidence.judge(crash.point(), crash.point(), like.followUp() != 0);
        return violation == null
                        || (violation.isInFirstOpen() && !like.violation().isInFirstOpen())
                ? null
                : new FailingCrash<>(like.subject(), crash, violation.afterFollowUp() ? like.followUp() : 0, violation);
    }

    /** What the crash comes to on another file system: with the same losses, or else with all of their kinds. */
    Stream<FailingCrash<S, V>> on(Profile profile, FailingCrash<S, V> reduced) {
        Crash crash = reduced.crash();
        Set<String> roles = crash.losses().stream()
                .map(loss -> recording.roleOf(loss.call()))
                .collect(Collectors.toSet());
        List<Loss> alike = Arrays.stream(exploration.cuts.unsynced(profile, crash.point(), Integer.MAX_VALUE))
                .filter(call -> roles.contains(recording.roleOf(call)))
                .mapToObj(Loss::dropped)
                .toList();
        return Stream.of(crash.losses(), alike)
                .distinct()
                .flatMap(losses -> Stream.ofNullable(anyFailure(reduced, new Crash(profile, crash.point(), losses))))
                .map(this::reduce);
    }

    /** Tries without ever smaller runs of losses, the earliest first. */
    private FailingCrash<S, V> withFewestLosses(FailingCrash<S, V> start) {
        FailingCrash<S, V> best = start;
        int attempts = 0;
        for (int run = best.crash().losses().size(); run > 0; run = run == 1 ? 0 : (run + 1) / 2) {
            for (int at = 0; at < best.crash().losses().size() && attempts++ < MOST_REMOVALS; ) {
                List<Loss> fewer = new ArrayList<>(best.crash().losses());
                fewer.subList(at, Math.min(at + run, fewer.size())).clear();
                FailingCrash<S, V> smaller = attempt(best, best.crash().with(fewer));
                best = smaller == null ? best : smaller;
                at += smaller == null ? run : 0;
            }
        }
        return best;
    }

    /**
     * A loss may matter only for a later change that it takes with it, as an early rename does on ext4: then the later
     * one is to blame. And a tear is blamed only if losing the whole write does no such harm.
     */
    private FailingCrash<S, V> withPlainest(FailingCrash<S, V> start, Loss loss) {
        Crash crash = start.crash();
        CrashState state = recording.after(crash);
        int[] unsynced = exploration.cuts.unsynced(crash.profile(), crash.point(), Integer.MAX_VALUE);
        int tried = 0;
        for (int i = unsynced.length - 1; i >= 0 && unsynced[i] >= loss.call(); i--) {
            int call = unsynced[i];
            boolean implied = tried < MOST_SUBSTITUTES
                    && crash.losses().stream().noneMatch(other -> other.call() == call)
                    && state.fateOf(call) != Fate.KEPT;
            if (implied || (call == loss.call() && !loss.whole())) {
                tried++;
                List<Loss> losses = new ArrayList<>(crash.losses());
                losses.set(losses.indexOf(loss), Loss.dropped(call));
                losses.sort(Comparator.comparingInt(Loss::call));
                FailingCrash<S, V> plainer = attempt(start, crash.with(losses));
                if (plainer != null) {
                    return plainer;
                }
            }
        }
        return start;
    }

    /** Steps back in doubling strides to a point that passes, then bisects. The call in between does the harm. */
    private FailingCrash<S, V> atEarliestPoint(FailingCrash<S, V> start) {
        List<Loss> losses = start.crash().losses();
        int passing = losses.isEmpty() ? 0 : losses.get(losses.size() - 1).call();
        FailingCrash<S, V> best = atFirstDuePoint(start, passing);
        boolean bisecting = false;
        for (int stride = 1; best.crash().point() - passing > 1; stride *= bisecting ? 1 : 2) {
            int failing = best.crash().point();
            int point = bisecting ? (passing + failing) >>> 1 : Math.max(passing + 1, failing - stride);
            FailingCrash<S, V> earlier = earlier(best, point);
            if (earlier == null) {
                passing = point;
                bisecting = true;
            } else {
                best = earlier;
            }
        }
        return withoutLostLastCall(best);
    }

    /** The same losses at an earlier point. If it fails there without them too, that is another mistake's doing. */
    private @Nullable FailingCrash<S, V> earlier(FailingCrash<S, V> start, int point) {
        Crash crash = start.crash().at(point);
        FailingCrash<S, V> failing = attempt(start, crash);
        return failing == null || crash.losses().isEmpty() || attempt(start, crash.with(List.of())) == null
                ? failing
                : null;
    }

    /** Later operations can hide a loss and show it again, so a search from the end may stop short of this point. */
    private FailingCrash<S, V> atFirstDuePoint(FailingCrash<S, V> start, int after) {
        NavigableSet<Integer> since = recording.dueBetween(after, start.crash().point());
        FailingCrash<S, V> first = since.isEmpty() ? null : earlier(start, since.first());
        return first == null ? start : first;
    }

    /** To lose the whole of the last call is to crash before it. */
    private FailingCrash<S, V> withoutLostLastCall(FailingCrash<S, V> start) {
        Crash crash = start.crash();
        int kept = crash.losses().size() - 1;
        if (kept < 0
                || !crash.losses().get(kept).whole()
                || crash.losses().get(kept).call() != crash.point() - 1) {
            return start;
        }
        FailingCrash<S, V> before =
                attempt(start, crash.with(crash.losses().subList(0, kept)).at(crash.point() - 1));
        return before == null ? start : atEarliestPoint(before);
    }

    /**
     * A procedure that is not crash-safe may go wrong in one way and then in another. That is one mistake. With a right
     * state in between there are two, or to accept the first would hide the second.
     */
    private FailingCrash<S, V> atFirstWrongStep(FailingCrash<S, V> start) {
        FailingCrash<S, V> first = start;
        int least = Math.max(1, start.crash().point() - MOST_CALLS_SCANNED);
        for (int point = start.crash().point() - 1; point >= least && recording.milestone(point - 1) == null; point--) {
            FailingCrash<S, V> earlier = anyFailure(start, start.crash().at(point));
            if (earlier == null) {
                break;
            }
            first = earlier;
        }
        return first;
    }
}
