package dev.powercut.oracle.crash;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.image.DirectoryImage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Spends a number of crash states on the recordings of one run, in proportion to their weights, and works out why those
 * fail that do. Which states it opens follows from the recordings and the seed alone.
 */
public final class Explorer<S extends Subject, V extends Violation> {
    /**
     * How far the exploration has got.
     *
     * @param situations see {@link Situations}
     * @param exhausted whether random crashes, too, have stopped giving new states
     */
    public record Reach(int states, int followUps, int situationsTried, int situations, boolean exhausted) {}

    /** A state that passed, from which a subject can be recorded again. */
    public record Restart<S extends Subject>(S subject, Crash crash) {
        public Recording.Earlier asEarlier() {
            return new Recording.Earlier(subject.recording(), crash);
        }

        public DirectoryImage image() {
            return subject.recording().after(crash).image();
        }
    }

    /** One state in so many goes to a situation that has not been tried, while there is one. */
    private static final int UNTRIED_ONE_IN = 3;

    private final Observer<S, V> observer;
    private final List<Profile> profiles;
    private final long seed;
    private final Situations<S, V> situations = new Situations<>();
    private final Grouping<S, V> grouping;
    private final Map<S, Exploration<S, V>> explorations = new LinkedHashMap<>();
    private int handedOut;
    private int observed;
    private int followUps;

    public Explorer(Observer<S, V> observer, List<Profile> profiles, long seed) {
        this.observer = observer;
        this.profiles = profiles;
        this.seed = seed;
        grouping = new Grouping<>(observer);
    }

    /** {@code share} is about how many states it is to get. */
    public synchronized void add(S subject, double share) {
        List<Profile> possible =
                profiles.stream().filter(subject.recording()::canStartOn).toList();
        // POSIX allows all that the others do. Which of them can leave a failing state is asked afterwards.
        List<Profile> tried = possible.size() > 2 && possible.contains(Profile.POSIX)
                ? List.of(possible.get(0), Profile.POSIX)
                : possible;
        if (!tried.isEmpty()) {
            explorations.put(
                    subject,
                    new Exploration<>(
                            subject, tried, seed + explorations.size(), share, (int) Math.max(16, share), situations));
        }
    }

    /**
     * Opens up to {@code more} states. Returns whether it found so many.
     *
     * @param onlyUntried whether to open only states of situations that have not been tried
     * @param progress is told of each state
     */
    public boolean explore(int more, boolean onlyUntried, Runnable progress) {
        int target = handedOut + more;
        observer.observeAll(() -> next(target, onlyUntried), (probe, evidence) -> {
            observed(probe, evidence);
            progress.run();
        });
        return handedOut == target;
    }

    /** Judges the states that were opened since the last call, and reduces those that fail to their causes. */
    public void explainFailures() {
        grouping.attribute(explorations.values().stream()
                .flatMap(each -> each.newSuspects().stream())
                .toList());
    }

    private synchronized @Nullable Probe<S> next(int target, boolean onlyUntried) {
        if (handedOut == target) {
            return null;
        }
        Probe<S> probe = onlyUntried || (handedOut + 1) % UNTRIED_ONE_IN == 0 ? nextUntried() : null;
        probe = probe == null && !onlyUntried ? nextInTurn() : probe;
        handedOut += probe == null ? 0 : 1;
        return probe;
    }

    private @Nullable Probe<S> nextUntried() {
        for (Situations.Example<S, V> example = situations.nextUntried();
                example != null;
                example = situations.nextUntried()) {
            Probe<S> probe = example.exploration().visit(example.cut(), true);
            if (probe != null) {
                return probe;
            }
        }
        return null;
    }

    /** From the recording that is furthest behind its share. */
    private @Nullable Probe<S> nextInTurn() {
        while (true) {
            Exploration<S, V> behind = null;
            for (Exploration<S, V> each : explorations.values()) {
                if (!each.isExhausted()
                        && (behind == null
                                || each.states().size() * behind.weight
                                        < behind.states().size() * each.weight)) {
                    behind = each;
                }
            }
            Probe<S> probe = behind == null ? nextUntried() : behind.next();
            if (behind == null || probe != null) {
                return probe;
            }
        }
    }

    private synchronized void observed(Probe<S> probe, Evidence<V> evidence) {
        requireNonNull(explorations.get(probe.subject())).observed(probe, evidence);
        observed++;
        followUps += probe.followUp() == 0 ? 0 : 1;
    }

    public synchronized Reach reach() {
        return new Reach(
                observed,
                followUps,
                situations.tried(),
                situations.count(),
                explorations.values().stream().allMatch(Exploration::isExhausted));
    }

    /** A sample of the states that passed, their follow-up too: torn ones first, and each kind of cut in turn. */
    public List<Restart<S>> restarts(int count, Predicate<S> among) {
        Map<String, Queue<Supplier<Restart<S>>>> kinds = new TreeMap<>();
        for (Exploration<S, V> exploration : explorations.values()) {
            Recording recording = exploration.subject.recording();
            for (Exploration.State<V> state :
                    among.test(exploration.subject) ? exploration.states() : List.<Exploration.State<V>>of()) {
                Cut cut = state.witnesses.get(0).cut();
                int last = state.witnesses.get(0).last();
                if (state.evidence != null
                        && state.followUp != 0
                        && state.failedOn == null
                        && last >= exploration.subject.createdAt()) {
                    kinds.computeIfAbsent(
                                    state.torn ? "a torn " + cut.kind() + cut.profile() : "whole " + cut.kind(),
                                    unused -> new ArrayDeque<>())
                            .add(() -> new Restart<>(
                                    exploration.subject,
                                    recording
                                            .after(exploration.cuts.crashOf(cut))
                                            .movedTo(last)));
                }
            }
        }
        List<Restart<S>> restarts = new ArrayList<>();
        while (restarts.size() < count && !kinds.isEmpty()) {
            kinds.values().stream()
                    .limit(count - restarts.size())
                    .forEachOrdered(kind -> restarts.add(kind.remove().get()));
            kinds.values().removeIf(Queue::isEmpty);
        }
        return restarts;
    }

    /** Those on real file systems first. */
    public List<Cause<S, V>> causes() {
        return grouping.causes();
    }

    /** The failures that a fresh process did not show again. */
    public List<V> unrepeated() {
        return grouping.unrepeated();
    }
}
