package dev.powercut.oracle.crash;

import static java.util.Objects.requireNonNull;

import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.files.CrashState;
import dev.powercut.oracle.files.Profile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Hands out the distinct crash states of one recording, and keeps what was observed in them. */
final class Exploration<S extends Subject, V extends Violation> {
    /** After this many random cuts in a row that give nothing new, the recording is taken to have no more. */
    private static final int MOST_REPEATS = 1500;

    /** Every torn state is followed up until this many have been; after that, and for the others, one in so many. */
    private static final int FIRST_TORN = 100;

    private static final int FOLLOW_UP_ONE_IN = 20;

    /** The first creation can be most of a recording's calls. It gets a few states, and then one in so many. */
    private static final int CREATION_ONE_IN = 25;

    /** A way to reach a directory, and the crash points at which it does. */
    record Witness(Cut cut, int first, int last) {
        boolean covers(Witness other) {
            return cut.profile() == other.cut.profile() && first <= other.first && last >= other.last;
        }
    }

    /** One distinct directory. */
    static final class State<V extends Violation> {
        final int followUp;
        final boolean torn;
        final List<Witness> witnesses = new ArrayList<>(2);

        @Nullable
        Evidence<V> evidence;

        /** How it was last found to fail, if it was. */
        @Nullable
        Profile failedOn;

        boolean failedInFirstOpen;

        State(int followUp, boolean torn) {
            this.followUp = followUp;
            this.torn = torn;
        }
    }

    final S subject;
    final Cuts cuts;

    final double weight;

    private final CutOrder order;
    private final Situations<S, V> situations;
    private final Profile firstProfile;

    /** The states that are new, or can be reached in a new way, since they were last judged. */
    private final Set<State<V>> unjudged = new LinkedHashSet<>();

    private final Map<Long, State<V>> states = new LinkedHashMap<>();
    private final Deque<Cut> postponed = new ArrayDeque<>();
    private int tornSeen;
    private int creationStates;
    private boolean begun;
    private boolean exhausted;

    Exploration(
            S subject, List<Profile> profiles, long seed, double weight, int mostAlike, Situations<S, V> situations) {
        this.situations = situations;
        this.subject = subject;
        this.weight = weight;
        firstProfile = profiles.get(0);
        cuts = new Cuts(subject.recording());
        order = new CutOrder(subject, cuts, profiles, seed, mostAlike, cut -> situations.add(this, cut));
    }

    /** The next directory that has not been handed out, or null. The first is the one at the recording's end. */
    @Nullable
    Probe<S> next() {
        if (!begun) {
            begun = true;
            Probe<S> end = visit(
                    new Cut(firstProfile, subject.recording().size(), Cut.LossPattern.EVERYTHING_SURVIVES, -1), true);
            if (end != null) {
                return end;
            }
        }
        for (int repeats = 0; !exhausted; ) {
            boolean creationsTurn = repeats > 0 || creationStates < 4 + states.size() / CREATION_ONE_IN;
            Cut cut = creationsTurn && !postponed.isEmpty() ? postponed.remove() : order.next();
            Probe<S> probe = cut == null ? null : visit(cut, creationsTurn);
            if (probe != null) {
                return probe;
            }
            exhausted = (cut == null || (cut.kind() == Cut.LossPattern.RANDOM && ++repeats >= MOST_REPEATS))
                    && postponed.isEmpty();
            repeats += cut == null ? 1 : 0;
        }
        return null;
    }

    /** Null if that cut leaves a directory that has been handed out, or has to wait. */
    @Nullable
    Probe<S> visit(Cut cut, boolean creationsTurn) {
        Crash crash = cuts.crashOf(cut);
        CrashState left = subject.recording().after(crash);
        Witness witness = witness(cut, left);
        boolean inCreation = witness.last() < subject.createdAt();
        if (inCreation && !creationsTurn) {
            postponed.add(cut);
            return null;
        }

        Probe<S> plain = new Probe<>(subject, left.image(), subject.contextAt(cut.point()), 0);
        boolean isNewSituation = situations.noteTried(
                subject.recording(),
                cut,
                () -> !crash.losses().isEmpty()
                        && plain.image().hash()
                                == subject.recording()
                                        .model()
                                        .intactAt(cut.point())
                                        .hash());
        State<V> known = states.get(plain.state());
        if (known != null) {
            if (known.witnesses.stream().noneMatch(other -> other.covers(witness))) {
                known.witnesses.add(witness);
                unjudged.add(known);
            }
            return null;
        }
        creationStates += inCreation ? 1 : 0;
        boolean torn = crash.losses().stream().anyMatch(loss -> !loss.whole());
        // What a kill leaves behind, such as a lock file, may trouble only the next work.
        boolean newKill = isNewSituation && crash.losses().isEmpty();
        boolean followed =
                inCreation || newKill || (torn && tornSeen++ < FIRST_TORN) || states.size() % FOLLOW_UP_ONE_IN == 0;
        State<V> state = new State<>(followed && subject.followsUp() ? 1 + states.size() : 0, torn);
        state.witnesses.add(witness);
        states.put(plain.state(), state);
        unjudged.add(state);
        return new Probe<>(subject, plain.image(), plain.context(), state.followUp);
    }

    private Witness witness(Cut cut, CrashState left) {
        int context = subject.contextAt(cut.point());
        int first = left.firstPoint();
        int last = left.lastPoint();
        while (subject.contextAt(first) != context) {
            first++;
        }
        while (subject.contextAt(last) != context) {
            last--;
        }
        return new Witness(cut, first, last);
    }

    void observed(Probe<S> probe, Evidence<V> evidence) {
        requireNonNull(states.get(probe.state())).evidence = evidence;
    }

    /** What was observed for the same probe before, if it was handed out. */
    @Nullable
    Evidence<V> recall(Probe<S> probe) {
        State<V> state = states.get(probe.state());
        return state != null && (probe.followUp() == 0 || probe.followUp() == state.followUp) ? state.evidence : null;
    }

    /**
     * The states that fail, of those observed since the last call, the earliest first: that has the shortest story. One
     * that has failed before comes again only if it now fails in a way that matters more.
     */
    List<Suspect<S, V>> newSuspects() {
        List<Suspect<S, V>> suspects = new ArrayList<>();
        for (State<V> state : unjudged) {
            Suspect<S, V> suspect = judge(state);
            if (suspect != null
                    && (state.failedOn == null
                            || suspect.cut().profile().compareTo(state.failedOn) < 0
                            || (state.failedInFirstOpen && !suspect.violation().isInFirstOpen()))) {
                suspects.add(state.failedOn == null ? suspect : suspect.again());
                state.failedOn = suspect.cut().profile();
                state.failedInFirstOpen = suspect.violation().isInFirstOpen();
            }
        }
        unjudged.clear();
        suspects.sort(Comparator.comparingInt(each -> each.violation().point()));
        return suspects;
    }

    /** Of the ways to this state that are wrong, that on the first of the profiles; real file systems come first. */
    @Nullable
    private Suspect<S, V> judge(State<V> state) {
        Suspect<S, V> found = null;
        for (Witness witness : state.witnesses) {
            if (state.evidence != null
                    && (found == null
                            || found.violation().isInFirstOpen()
                            || witness.cut().profile().compareTo(found.cut().profile()) < 0)) {
                V violation = state.evidence.judge(witness.first(), witness.last(), state.followUp != 0);
                if (violation != null && (found == null || !violation.isInFirstOpen())) {
                    found = new Suspect<>(
                            this, witness.cut(), violation.afterFollowUp() ? state.followUp : 0, violation, true);
                }
            }
        }
        return found;
    }

    Collection<State<V>> states() {
        return states.values();
    }

    boolean isExhausted() {
        return exhausted;
    }
}
