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
import dev.powercut.oracle.kv.Operation;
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

    private static final int MOST_REFUSALS = 3;
    private static final int MOST_IDLE_LIVES = 4;

    /** After a failed call, the workload tries on for so many operations before it reopens the engine. */
    private static final int AFTER_A_FAULT = 4;

    /** A recording ends early past these, so that an engine which does much for each operation costs no more. */
    record Limit(int calls, long bytes) {
        static final Limit NONE = new Limit(Integer.MAX_VALUE, Long.MAX_VALUE);
    }

    /** A wrong answer during the recording. */
    record Wrong(WrongAnswer answer, Mistake.SeenLive.When when) {}

    final LiveFiles files;
    final MarkedHistory marked;
    final Set<Life.Ending> endings = EnumSet.noneOf(Life.Ending.class);
    final List<Driver.Stop> refusals = new ArrayList<>();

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
    private Mistake.SeenLive.When since;
    private int start;
    private boolean over;
    private boolean closeThrew;

    EngineRecording(TracedEngine traced, LiveFiles files, Script script, List<Event> before, Limit limit) {
        this.traced = traced;
        this.files = files;
        this.script = script;
        this.limit = limit;
        marked = new MarkedHistory(script, before);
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
            files.mark(Milestone.Kind.KILLED.mark(0));
            since = Mistake.SeenLive.When.AFTER_A_KILL;
        }
        if (since == Mistake.SeenLive.When.AFTER_A_KILL) {
            traced.restore(files);
        }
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
            CallEnd<Optional<Driver.Stop>> end =
                    traced.operate(files, operations.subList(from, to), traced.injectsFaults() ? AFTER_A_FAULT : 0);
            if (!(end instanceof CallEnd.Done<Optional<Driver.Stop>> done)) {
                return failed("an operation did not return: " + end.describe());
            } else if (done.reply().isPresent()) {
                return stopped(done.reply().get());
            }
            from = to;
            over = files.point() > limit.calls() || files.model().bytesWritten() > limit.bytes();
        }
        return true;
    }

    private boolean stopped(Driver.Stop stop) throws IOException {
        if (!stop.threw()) {
            wrong = new Wrong(
                    WrongAnswer.seenLive(stop.finding(), endOf(stop.operation()), start),
                    Mistake.SeenLive.When.WHILE_RUNNING);
            over = true;
        } else if (stop.isRefusal() && !hasFailedCall()) {
            refusals.add(stop);
            over = refusals.size() == MOST_REFUSALS;
        } else if (!hasFailedCall()) {
            return failed(reasonFor(stop));
        }
        return abandon();
    }

    static String reasonFor(Driver.Stop thrown) {
        return "operation " + thrown.operation().index() + " ("
                + thrown.operation().describe() + ") failed: "
                + thrown.finding().actual();
    }

    /** The answer to an operation that threw is in the reads after it. */
    private int endOf(Operation operation) {
        int mark = files.model()
                .calls()
                .lastIndexOf(new FileCall.Mark(Milestone.Kind.ACKNOWLEDGE.mark(operation.index())));
        return mark < 0 ? files.point() : mark + 1;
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
