package dev.powercut.runner.powercut;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.crash.Milestone;
import dev.powercut.oracle.crash.Mistake;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.kv.Driver;
import dev.powercut.oracle.kv.Event;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.NoCrashControl;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Refusal;
import dev.powercut.oracle.kv.Snapshot;
import dev.powercut.oracle.kv.recorded.Life;
import dev.powercut.oracle.kv.recorded.MarkedHistory;
import dev.powercut.oracle.kv.recorded.Script;
import dev.powercut.oracle.kv.recorded.WrongAnswer;
import dev.powercut.oracle.random.SeededRandom;
import dev.powercut.reports.powercut.EngineNarrator;
import dev.powercut.runner.process.CallEnd;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes one recording: the lives of an engine, each checked against the real directory and against its history. */
final class EngineRecording {
    /** Operations go to the worker so many at a time, so that the recording's size is seen as it grows. */
    private static final int CHUNK = 64;

    private static final int MOST_IDLE_LIVES = 4;

    /** After a failed call, the workload tries on for so many operations before it reopens the engine. */
    private static final int AFTER_A_FAULT = 4;

    /** A recording ends early past these, so that an engine which does much for each operation costs no more. */
    record Limit(int calls, long bytes) {
        static final Limit NONE = new Limit(Integer.MAX_VALUE, Long.MAX_VALUE);
    }

    /** A wrong answer during the recording. */
    record Wrong(WrongAnswer answer, Mistake.SeenLive.When when) {}

    /**
     * An operation that threw although no call had failed.
     *
     * @param wentOn whether the engine took it as a refusal, and went on working
     */
    private record Thrown(Driver.Stop stop, int lifeStart, boolean wentOn) {}

    final LiveFiles files;
    final MarkedHistory marked;
    final Set<Life.Ending> endings = EnumSet.noneOf(Life.Ending.class);

    /** For each call. */
    final List<List<String>> stacks = new ArrayList<>();

    @Nullable
    Wrong wrong;

    /** Why the recording ends early, if the engine failed for no reason. */
    @Nullable
    String failure;

    private final TracedEngine traced;
    private final Script script;
    private final Limit limit;
    private final List<Thrown> thrown = new ArrayList<>();
    private Mistake.SeenLive.When since;
    private int start;
    private boolean over;
    private boolean crashed;
    private boolean closeThrew;

    EngineRecording(TracedEngine traced, LiveFiles files, Script script, List<Event> before, Limit limit) {
        this.traced = traced;
        this.files = files;
        this.script = script;
        this.limit = limit;
        marked = new MarkedHistory(script, before);
        crashed = !before.isEmpty();
        since = before.isEmpty() ? Mistake.SeenLive.When.AFTER_A_CLOSE : Mistake.SeenLive.When.AFTER_A_POWER_LOSS;
    }

    EngineRecording record(List<Operation> operations, List<Life> lives, SeededRandom random) throws IOException {
        traced.restore(files);
        for (Life life : lives) {
            List<Operation> left = new ArrayList<>(operations.subList(
                    0, (int) Math.max(1, (long) operations.size() * life.endPercent() / 100)));
            // One that a kill interrupted is not tried again.
            left.removeAll(new HashSet<>(marked.begunBy(files.point())));
            for (int idle = 0; !over && idle < MOST_IDLE_LIVES && !live(left, life, random); ) {
                idle = left.removeAll(new HashSet<>(marked.begunBy(files.point()))) ? 0 : idle + 1;
            }
        }
        return this;
    }

    /** Returns whether the life ran to its planned end. */
    private boolean live(List<Operation> operations, Life life, SeededRandom random) throws IOException {
        start = files.point();
        boolean whole = open() && operate(operations) && close();
        if (hasFailedCall() && traced.hasOpenFiles()) {
            // Its close has left them open, which no kill would.
            traced.endProcess();
        }
        if (whole && !closeThrew) {
            // An engine that keeps a failure to itself owes all that it would without one.
            Life.Ending ending = over || hasFailedCall() ? Life.Ending.CLOSE : life.end(files, start, random);
            endings.add(ending);
            since = ending == Life.Ending.CLOSE
                    ? Mistake.SeenLive.When.AFTER_A_CLOSE
                    : Mistake.SeenLive.When.AFTER_A_KILL;
        } else if (files.point() > start) {
            // An engine that has told of a failure may stop, and owes no more than after a kill.
            files.mark(Milestone.Moment.KILLED.mark(0));
            since = Mistake.SeenLive.When.AFTER_A_KILL;
        }
        if (since == Mistake.SeenLive.When.AFTER_A_KILL) {
            crashed = true;
            traced.restore(files);
        }
        // A kill takes the later operations of its life back, and the next life makes them again.
        thrown.removeIf(each -> markOf(Milestone.Moment.FAIL, each.stop().operation()) < 0);
        List<FileCall> calls = files.model().calls();
        marked.catchUp(calls);
        calls.subList(stacks.size(), calls.size()).forEach(call -> stacks.add(traced.stackOf(call)));
        return whole;
    }

    private boolean open() throws IOException {
        Snapshot snapshot = tryToOpen();
        if (!snapshot.anomalies().isEmpty() && !hasFailedCall()) {
            // The engine may have left its own pid in a lock file, and no kill has really ended that process.
            takeBack();
            snapshot = tryToOpen();
        }
        if (hasFailedCall() && snapshot.anomalies().stream().anyMatch(each -> each.verdict() == Verdict.DAMAGED)) {
            return abandon();
        }
        Finding finding = marked.recovered(snapshot);
        if (finding == null) {
            return true;
        } else if (marked.history().acknowledged() == 0 && finding.verdict() == Verdict.DAMAGED) {
            failure = "its open fails before anything was acknowledged: " + finding.actual();
        } else if (start == 0 && since != Mistake.SeenLive.When.AFTER_A_POWER_LOSS) {
            if (finding.broken() != Guarantee.SCAN) {
                throw new CannotRunException("before the first operation, " + EngineNarrator.summary(finding));
            }
            wrong = new Wrong(WrongAnswer.seenLive(finding, 0, 0), Mistake.SeenLive.When.WHILE_RUNNING);
        } else {
            wrong = new Wrong(WrongAnswer.seenLive(finding, start, start), since);
        }
        over = true;
        takeBack();
        return false;
    }

    private Snapshot tryToOpen() throws IOException {
        CallEnd<Snapshot> end = traced.open(files, script);
        return end instanceof CallEnd.Done<Snapshot> done
                ? done.reply()
                : Snapshot.of(Finding.failed("a recovery", "the open failed: " + end.describe()));
    }

    private boolean operate(List<Operation> operations) throws IOException {
        for (int from = 0; from < operations.size() && !over; ) {
            int to = from + 1;
            for (long bytes = 0; to < Math.min(operations.size(), from + CHUNK) && bytes < limit.bytes() / 8; to++) {
                bytes += operations.get(to - 1).bytes();
            }
            CallEnd<Driver.Outcome> end =
                    traced.operate(files, operations.subList(from, to), traced.injectsFaults() ? AFTER_A_FAULT : 0);
            if (!(end instanceof CallEnd.Done<Driver.Outcome> done)) {
                return failed("an operation did not return: " + end.describe());
            } else if (!hasFailedCall()) {
                done.reply().refusals().forEach(refusal -> thrown.add(new Thrown(refusal, start, true)));
            }
            Driver.Stop stop = done.reply().stop();
            if (stop != null) {
                return stopped(stop);
            }
            from = to;
            over = files.point() > limit.calls() || files.model().bytesWritten() > limit.bytes();
        }
        return true;
    }

    private boolean stopped(Driver.Stop stop) throws IOException {
        if (!stop.threw()) {
            wrong = whileRunning(stop, start);
            over = true;
        } else if (!hasFailedCall()) {
            if (!stop.operation().isUnusual() && !crashed && thrown.isEmpty()) {
                return failed(reasonFor(stop));
            }
            thrown.add(new Thrown(stop, start, false));
            over = true;
        }
        return abandon();
    }

    /**
     * Call it once the recording's process is gone. It returns the throws that were refusals. Any other is
     * {@link #wrong} or, if neither a crash nor a refusal is needed for it, the recording's {@link #failure}.
     */
    List<Refusal> judgeThrows(NoCrashControl control, NoCrashControl.Trial trial) {
        List<Refusal> refusals = new ArrayList<>();
        for (Thrown each : thrown) {
            Driver.Stop stop = each.stop();
            Operation operation = stop.operation();
            if (each.wentOn() && control.isRefusal(operation, marked::history, trial)) {
                refusals.add(Refusal.of(stop));
            } else if (operation.isUnusual() || !NoCrashControl.failsAnyway(operation, marked.history(), trial)) {
                wrong = whileRunning(stop, each.lifeStart());
                break;
            } else {
                failure = reasonFor(stop);
            }
        }
        return refusals;
    }

    private static String reasonFor(Driver.Stop thrown) {
        return "operation " + thrown.operation().index() + ", " + thrown.told().actual();
    }

    private Wrong whileRunning(Driver.Stop stop, int lifeStart) {
        Operation operation = stop.operation();
        int end = Math.max(markOf(Milestone.Moment.ACKNOWLEDGE, operation), markOf(Milestone.Moment.FAIL, operation));
        return new Wrong(WrongAnswer.seenLive(stop.told(), end + 1, lifeStart), Mistake.SeenLive.When.WHILE_RUNNING);
    }

    /** The mark's place among the calls, or -1. */
    private int markOf(Milestone.Moment kind, Operation operation) {
        return files.model().calls().lastIndexOf(new FileCall.Mark(kind.mark(operation.index())));
    }

    private boolean close() throws IOException {
        CallEnd<Optional<Finding>> end = traced.close(files);
        if (!(end instanceof CallEnd.Done<Optional<Finding>> done)) {
            return failed("the close did not return: " + end.describe());
        } else if (done.reply().isPresent() && !hasFailedCall()) {
            return failed(done.reply().get().actual());
        }
        closeThrew = done.reply().isPresent();
        traced.check();
        return true;
    }

    /** Ends a life that has stopped short for a known reason. Its calls stay in the recording. */
    private boolean abandon() throws IOException {
        if (!(traced.close(files) instanceof CallEnd.Done<Optional<Finding>> done
                && done.reply().isEmpty())) {
            traced.endProcess();
        }
        traced.check();
        return false;
    }

    private boolean failed(String reason) throws IOException {
        if (hasFailedCall()) {
            traced.endProcess();
            traced.check();
        } else {
            failure = reason;
            over = true;
            takeBack();
        }
        return false;
    }

    /** Forgets this life, which cannot be checked against the directory. */
    private void takeBack() throws IOException {
        traced.endProcess();
        files.rewind(start);
        traced.restore(files);
        start = files.point();
    }

    /** In any of its lives. */
    boolean hadAFault() {
        return files.model().hasFailedCallFrom(0);
    }

    private boolean hasFailedCall() {
        return files.model().hasFailedCallFrom(start);
    }
}
