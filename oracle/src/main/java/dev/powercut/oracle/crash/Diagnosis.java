package dev.powercut.oracle.crash;

import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.crash.Mistake.Unsynced.Why;
import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileCall.Change;
import dev.powercut.oracle.files.FileCall.Write;
import dev.powercut.oracle.files.Loss;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.stream.Stream;

/**
 * Names the mistakes behind a reduced crash. One call earlier the same losses did no harm, so the last call is the one
 * that relied on them: an acknowledgement, a later change, or the torn write itself.
 */
final class Diagnosis {
    static final String FIRST_OPEN = "first-open";

    /** A fault that shows only several operations after a tear is not put down to it. */
    private static final int SOON = 2;

    private final Recording recording;
    private final Crash crash;
    private final Violation violation;
    private final int last;

    private Diagnosis(FailingCrash<?, ?> reduced) {
        recording = reduced.recording();
        crash = reduced.crash();
        violation = reduced.violation();
        last = Math.max(0, crash.point() - 1);
    }

    static List<Mistake> of(FailingCrash<?, ?> reduced) {
        Diagnosis diagnosis = new Diagnosis(reduced);
        Map<String, Mistake> distinct = new LinkedHashMap<>();
        diagnosis.mistakes().forEach(mistake -> distinct.putIfAbsent(nameOf(diagnosis.recording, mistake), mistake));
        List<Mistake> mistakes =
                new ArrayList<>(withFailedCall(diagnosis.recording, diagnosis.crash, List.copyOf(distinct.values())));
        if (reduced.violation().isInFirstOpen()) {
            mistakes.add(new Mistake.InFirstOpen());
        }
        return List.copyOf(mistakes);
    }

    /**
     * Adds the failed call that the mistakes are about: the one that a loss points to, or else the likeliest.
     */
    static List<Mistake> withFailedCall(Recording recording, Crash crash, List<Mistake> mistakes) {
        int call = likeliestFailure(recording, crash.point());
        for (Mistake mistake : mistakes) {
            call = mistake instanceof Mistake.Unsynced unsynced && unsynced.why() == Why.SYNC_FAILED
                    ? unsynced.near()
                    : call;
        }
        return call < 0
                ? mistakes
                : Stream.concat(Stream.of(new Mistake.AfterFailedCall(call)), mistakes.stream())
                        .toList();
    }

    /** The latest, or -1. A write to a file that is never synced comes last: it mostly logs the failure that matters. */
    private static int likeliestFailure(Recording recording, int point) {
        int latest = -1;
        for (int call = point - 1; call >= 0; call--) {
            if (recording.call(call) instanceof FileCall.Failed failed) {
                if (!failed.call().contains("write") || isEverSynced(recording, failed.path())) {
                    return call;
                }
                latest = Math.max(latest, call);
            }
        }
        return latest;
    }

    private static boolean isEverSynced(Recording recording, String path) {
        return recording.model().calls().stream()
                .anyMatch(call ->
                        call instanceof FileCall.Sync sync && sync.path().equals(path));
    }

    /** One word with no {@code #} or comma, so that it can stand in a file of accepted causes. */
    static String idOf(Recording recording, List<Mistake> mistakes) {
        if (mistakes.contains(new Mistake.InFirstOpen())) {
            return FIRST_OPEN;
        }
        String id = mistakes.stream()
                .map(mistake -> nameOf(recording, mistake))
                .sorted()
                .collect(joining("+"));
        return id.replaceAll("[^!-~]|[#,]", "_");
    }

    /** The id without the circumstances: a mistake is not another one for showing after a failed call, or in a first open, too. */
    static String plainIdOf(Recording recording, List<Mistake> mistakes) {
        return idOf(
                recording,
                mistakes.stream()
                        .filter(each ->
                                !(each instanceof Mistake.AfterFailedCall || each instanceof Mistake.InFirstOpen))
                        .toList());
    }

    private static String nameOf(Recording recording, Mistake mistake) {
        if (mistake instanceof Mistake.Unsynced unsynced) {
            return "unsynced:" + recording.roleOf(unsynced.call());
        } else if (mistake instanceof Mistake.ReadPastAGap gap) {
            return "gap:" + recording.shapeOf(gap.call());
        } else if (mistake instanceof Mistake.Torn torn) {
            return "torn:" + recording.shapeOf(torn.call());
        } else if (mistake instanceof Mistake.TearNotRepaired tear) {
            return "unrepaired:" + recording.shapeOf(tear.call());
        } else if (mistake instanceof Mistake.WrongAfter wrong) {
            return "wrong-after:" + recording.roleOf(wrong.call());
        } else if (mistake instanceof Mistake.AfterFailedCall failed) {
            return "failed:" + recording.shapeOf(failed.call());
        } else if (mistake instanceof Mistake.SeenLive live) {
            return "wrong-" + live.when().name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
        return mistake instanceof Mistake.UnfitForWriting unfit
                ? "unfit-for-writing:" + recording.shapeOf(unfit.call())
                : "not-recovered";
    }

    private List<Mistake> mistakes() {
        if (violation.afterFollowUp()) {
            return afterFollowUp();
        }
        return crash.losses().isEmpty()
                ? List.of(withoutLoss())
                : crash.losses().stream().map(this::ofLoss).toList();
    }

    private Mistake ofLoss(Loss loss) {
        Change change = (Change) recording.call(loss.call());
        if (loss.call() == last && !loss.whole()) {
            return new Mistake.Torn(last, false);
        }
        NavigableSet<Integer> due = recording.dueBetween(loss.call(), crash.point());
        boolean gap = change instanceof Write lost
                && recording.call(last) instanceof Write later
                && later.node().equals(lost.node())
                && later.offset() >= lost.end();
        // A gap in the middle of a file comes from the same missing fsync as the loss of its end.
        Mistake.Unsynced unsynced = unsynced(loss.call(), change, gap && !due.isEmpty() ? due.first() - 1 : last);
        boolean readsOn = gap
                && unsynced.why() != Why.KILLED_IN_BETWEEN
                && (due.isEmpty() || violation.broken() != Guarantee.DURABILITY)
                && violation.verdict() == Verdict.LOST;
        return readsOn ? new Mistake.ReadPastAGap(loss.call(), last) : unsynced;
    }

    private Mistake.Unsynced unsynced(int lost, Change change, int reliedOnBy) {
        Mistake.Unsynced found = new Mistake.Unsynced(lost, reliedOnBy, Why.NO_SYNC, lost);
        for (int call = lost + 1; call < crash.point(); call++) {
            FileCall.Sync sync = recording.call(call) instanceof FileCall.Failed failed ? failed.sync() : null;
            if (sync != null && isMeantFor(sync, change)) {
                return new Mistake.Unsynced(lost, reliedOnBy, Why.SYNC_FAILED, call);
            }
            Why why = found.why() == Why.NO_SYNC ? whyAt(call, lost, change) : Why.NO_SYNC;
            found = why == Why.NO_SYNC ? found : new Mistake.Unsynced(lost, reliedOnBy, why, call);
        }
        return found;
    }

    private Why whyAt(int call, int lost, Change change) {
        if (recording.phaseOf(call).isKill() && recording.dueBetween(lost, call).isEmpty()) {
            return Why.KILLED_IN_BETWEEN;
        } else if (recording.call(call) instanceof FileCall.Sync sync && isMeantFor(sync, change)) {
            return sync.began() <= lost
                    ? Why.SYNC_BEGAN_TOO_EARLY
                    : sync.to() != Long.MAX_VALUE ? Why.SYNC_OF_ANOTHER_RANGE : Why.NO_SYNC;
        }
        return Why.NO_SYNC;
    }

    /** A name needs a sync of its directory, whatever became of those of its file. */
    private static boolean isMeantFor(FileCall.Sync sync, Change change) {
        return !(change instanceof FileCall.NameChange) && sync.node().equals(change.node());
    }

    private Mistake withoutLoss() {
        int tear = last;
        while (tear >= 0 && !recording.isTornByKill(tear)) {
            tear--;
        }
        if (tear == last) {
            return new Mistake.Torn(tear, true);
        } else if (tear >= 0
                && isNeverCut(tear)
                && recording.dueBetween(tear, crash.point()).size() <= SOON) {
            return new Mistake.TearNotRepaired(tear);
        }
        return recording.milestone(last) != null ? new Mistake.NotRecovered(last) : new Mistake.WrongAfter(last);
    }

    /** Whether the torn file has been written to since, and nothing else. */
    private boolean isNeverCut(int tear) {
        Write torn = (Write) recording.call(tear);
        List<FileCall> since = recording.model().calls().subList(tear + 1, crash.point()).stream()
                .filter(call -> call instanceof Change change && change.node().equals(torn.node()))
                .toList();
        return !since.isEmpty() && since.stream().allMatch(Write.class::isInstance);
    }

    private List<Mistake> afterFollowUp() {
        List<Mistake> tears = new ArrayList<>();
        for (Loss loss : crash.losses()) {
            if (!loss.whole() && recording.call(loss.call()) instanceof Write) {
                tears.add(new Mistake.TearNotRepaired(loss.call()));
            }
        }
        if (!tears.isEmpty()) {
            return tears;
        } else if (!crash.losses().isEmpty()) {
            return List.of(new Mistake.UnfitForWriting(crash.losses().get(0).call()));
        }
        return List.of(
                recording.isTornByKill(last) ? new Mistake.TearNotRepaired(last) : new Mistake.UnfitForWriting(last));
    }
}
