package dev.powercut.oracle.kv.recorded;

import static dev.powercut.oracle.kv.recorded.Life.Ending.CLOSE;
import static dev.powercut.oracle.kv.recorded.Life.Ending.KILL_AFTER_A_NAME_CHANGE;
import static dev.powercut.oracle.kv.recorded.Life.Ending.KILL_AFTER_A_WRITE;
import static dev.powercut.oracle.kv.recorded.Life.Ending.KILL_BEFORE_A_SYNC;
import static dev.powercut.oracle.kv.recorded.Life.Ending.KILL_BETWEEN_OPERATIONS;
import static dev.powercut.oracle.kv.recorded.Life.Ending.KILL_WITHIN_A_WRITE;

import dev.powercut.oracle.crash.FileKinds;
import dev.powercut.oracle.crash.Milestone;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.kv.Shape;
import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * One life of an engine in a recording, from an open to a close or a kill.
 *
 * <p>A kill is made by letting the life run to its close, then taking the recording and the directory back to one of
 * its calls. That leaves what SIGKILL would have left there, with nothing more synced. Unlike a signal, it lands on
 * the same call for the same seed, and on a call that gives the next recovery work to do.
 *
 * @param endPercent how far into the operations the life runs
 */
public record Life(int endPercent, Ending ending) {
    public static final List<Life> ONE = List.of(new Life(100, Ending.CLOSE));

    /**
     * No kill comes this soon after the first name change of its kind. It may be the only compaction of the run, and
     * the fsyncs of a recovery would hide the one that it lacks.
     */
    private static final int SPARED_OPERATIONS = 3;

    /** A kill that finds no such call in its life falls back on the next kind. */
    public enum Ending {
        CLOSE,
        KILL_WITHIN_A_WRITE,
        KILL_AFTER_A_NAME_CHANGE,
        /** After the last write of an operation, if that is long enough to tear. */
        KILL_BEFORE_A_SYNC,
        KILL_AFTER_A_WRITE,
        KILL_BETWEEN_OPERATIONS
    }

    /** The first of the usual lives is long, for engines that compact only after many operations in one life. */
    public static List<Life> of(Shape.Style style) {
        return switch (style) {
            case USUAL ->
                List.of(
                        new Life(40, CLOSE),
                        new Life(50, KILL_WITHIN_A_WRITE),
                        new Life(66, KILL_AFTER_A_NAME_CHANGE),
                        new Life(76, KILL_BEFORE_A_SYNC),
                        new Life(88, KILL_AFTER_A_NAME_CHANGE),
                        new Life(100, CLOSE));
            case EDGES ->
                List.of(
                        new Life(2, CLOSE),
                        new Life(14, KILL_BEFORE_A_SYNC),
                        new Life(26, KILL_WITHIN_A_WRITE),
                        new Life(32, KILL_BETWEEN_OPERATIONS),
                        new Life(46, CLOSE),
                        new Life(58, KILL_BEFORE_A_SYNC),
                        new Life(70, KILL_WITHIN_A_WRITE),
                        new Life(80, KILL_AFTER_A_WRITE),
                        new Life(90, KILL_BEFORE_A_SYNC),
                        new Life(100, CLOSE));
            case WRITERS ->
                List.of(new Life(60, KILL_BEFORE_A_SYNC), new Life(80, KILL_AFTER_A_WRITE), new Life(100, CLOSE));
            case LARGE -> List.of(new Life(60, KILL_WITHIN_A_WRITE), new Life(100, CLOSE));
            case LONG, BATCHES -> ONE;
        };
    }

    /** Takes the end of the life that began at {@code start} back, if it is to be killed. Returns how it ended. */
    public Ending end(LiveFiles files, int start, SeededRandom random) {
        List<FileCall> calls = files.model().calls();
        for (Ending kind :
                ending == Ending.CLOSE ? Set.<Ending>of() : EnumSet.range(ending, Ending.KILL_BETWEEN_OPERATIONS)) {
            List<Integer> candidates = candidates(kind, calls, start);
            if (!candidates.isEmpty()) {
                // From the later half, so that little of the life is recorded twice.
                int call = candidates.get(random.between(candidates.size() / 2, candidates.size() - 1));
                boolean withinWrite = kind == Ending.KILL_WITHIN_A_WRITE;
                files.killAt(call, withinWrite);
                files.mark((withinWrite ? Milestone.Moment.KILLED_IN_WRITE : Milestone.Moment.KILLED).mark(0));
                return kind;
            }
        }
        return Ending.CLOSE;
    }

    private static List<Integer> candidates(Ending kind, List<FileCall> calls, int start) {
        List<Integer> candidates = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        int spared = 0;
        boolean serving = false;
        for (int i = 0; i < calls.size(); i++) {
            Milestone milestone = Milestone.of(calls.get(i));
            if (milestone != null) {
                boolean acknowledges = milestone.kind() == Milestone.Moment.ACKNOWLEDGE;
                serving = acknowledges || milestone.kind().begins();
                spared -= acknowledges && spared > 0 ? 1 : 0;
            } else if (calls.get(i) instanceof FileCall.NameChange change && seen.add(kindOf(change))) {
                spared = SPARED_OPERATIONS;
            }
            if (i >= start && serving && spared == 0 && fits(kind, calls, i)) {
                candidates.add(i);
            }
        }
        return candidates;
    }

    private static String kindOf(FileCall.NameChange change) {
        return change.getClass() + FileKinds.of(change.entry().name());
    }

    private static boolean fits(Ending kind, List<FileCall> calls, int index) {
        FileCall call = calls.get(index);
        return switch (kind) {
            case KILL_WITHIN_A_WRITE -> call instanceof FileCall.Write write && write.spansPages() && !write.mapped();
            case KILL_AFTER_A_NAME_CHANGE -> call instanceof FileCall.NameChange;
            case KILL_BEFORE_A_SYNC ->
                call instanceof FileCall.Write write
                        && write.end() - write.offset() > Profile.POSIX.unit()
                        && calls.get(index + 1) instanceof FileCall.Sync
                        && isLastChange(calls, index);
            case KILL_AFTER_A_WRITE -> call instanceof FileCall.Write;
            default -> call instanceof FileCall.Mark;
        };
    }

    private static boolean isLastChange(List<FileCall> calls, int index) {
        int next = index + 1;
        while (calls.get(next) instanceof FileCall.Sync) {
            next++;
        }
        return calls.get(next) instanceof FileCall.Mark;
    }
}
