package dev.powercut.oracle.kv.recorded;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.crash.Evidence;
import dev.powercut.oracle.crash.FailingCrash;
import dev.powercut.oracle.crash.Recording;
import dev.powercut.oracle.crash.Subject;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.kv.Event;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.History;
import dev.powercut.oracle.kv.Judge;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Snapshot;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One recording of a key-value engine, with what the engine owed at each of its crash points. */
public final class EngineSubject implements Subject {
    private static final int LONGEST_FOLLOW_UP = 3;

    private final MarkedHistory marked;
    private final Recording recording;
    private int mostLost;
    private boolean keptAnything;

    public EngineSubject(MarkedHistory marked, FileSystemModel model, Recording.@Nullable Earlier earlier) {
        this.marked = marked;
        recording = new Recording(model, marked.duePoints(), earlier);
    }

    @Override
    public Recording recording() {
        return recording;
    }

    public MarkedHistory marked() {
        return marked;
    }

    @Override
    public boolean followsUp() {
        return true;
    }

    @Override
    public int createdAt() {
        return recording.firstDuePoint();
    }

    public List<Operation> followUp(int pick) {
        return marked.script().spareRun(pick, pick == 0 ? 0 : 1 + pick % LONGEST_FOLLOW_UP);
    }

    public Evidence<WrongAnswer> evidence(Observation observation) {
        return (first, last, followedUp) -> judge(observation, first, last, followedUp);
    }

    private @Nullable WrongAnswer judge(Observation observation, int first, int last, boolean followedUp) {
        History history = marked.history();
        Snapshot snapshot = observation.recovered();
        WrongAnswer inFirstOpen = null;
        // From one point to the next, only what becomes due can make a right answer wrong.
        for (int point = first; point <= last; point = nextPoint(point)) {
            List<Finding> findings = Judge.at(point, history, snapshot);
            if (!findings.isEmpty()) {
                WrongAnswer wrong = wrong(findings.get(0), point, observation, false);
                if (!wrong.isInFirstOpen()) {
                    return wrong;
                }
                inFirstOpen = wrong;
            }
        }
        Finding afterwards = observation.followUp();
        if (inFirstOpen != null || (followedUp && afterwards != null)) {
            return inFirstOpen != null
                    ? inFirstOpen
                    : wrong(requireNonNull(afterwards), observation.acknowledged() ? first : last, observation, true);
        }
        keptAnything |= snapshot.holdsAValue();
        if (history.contract().promise() != Promise.DURABLE) {
            mostLost = Math.max(mostLost, Judge.lostAt(last, history, snapshot));
        }
        return null;
    }

    private int nextPoint(int point) {
        History history = marked.history();
        int due = Objects.requireNonNullElse(history.duePoints().higher(point), Integer.MAX_VALUE);
        return point < history.firstAcknowledgement() ? Math.min(due, history.firstAcknowledgement()) : due;
    }

    /** An engine that cannot use what its own creation left half done has lost no data, so that is a cause apart. */
    private WrongAnswer wrong(Finding finding, int point, Observation observation, boolean afterFollowUp) {
        boolean inFirstOpen = finding.verdict() == Verdict.DAMAGED
                && point < marked.history().firstAcknowledgement()
                && !(afterFollowUp && observation.acknowledged());
        return new WrongAnswer(
                finding, point, afterFollowUp, observation.hung(), inFirstOpen, -1, observation.output());
    }

    /** Of the states that passed under a weaker promise. */
    public int mostLost() {
        return mostLost;
    }

    /** Whether any state that passed holds a value. */
    public boolean keptAnything() {
        return keptAnything;
    }

    /** The history that a power loss at that point ends. */
    public List<Event> cutAt(int point) {
        return Stream.concat(marked.eventsUpTo(point).stream(), Stream.of(new Event.PowerLost()))
                .toList();
    }

    /** What it takes to judge the directory of a failing crash again. */
    public Obligation obligationOf(FailingCrash<EngineSubject, WrongAnswer> failing) {
        int point = failing.crash().point();
        int lifeStart = failing.violation().lifeStart();
        if (lifeStart < 0) {
            return new Obligation(
                    cutAt(point), followUp(failing.followUp()), marked.script().complete());
        }
        List<Operation> begun = marked.begunBy(point);
        return new Obligation(
                marked.eventsUpTo(lifeStart),
                begun.subList(marked.begunBy(lifeStart).size(), begun.size()),
                marked.script().complete());
    }
}
