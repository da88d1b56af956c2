package dev.powercut.oracle.program;

import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.Look;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a command has answered, by what it looked at. A state that agrees with an earlier one in all of that gets the same
 * answer, and needs no run. Any thread may use it.
 *
 * <p>Watching a run makes it about twice as slow, so runs are watched only while that saves others.
 */
public final class KnownAnswers<A> {
    private static final int WATCHED_ON_CREDIT = 64;
    /** Answers may start to repeat later, so one run in so many is watched in any case. */
    private static final int SAMPLE_ONE_IN = 16;

    /** A run that has come so far. Threads and processes race, so more than one look can come next. */
    private final class Branch {
        final Map<Look, Map<Long, Branch>> next = new LinkedHashMap<>(2);

        @Nullable
        A answer;
    }

    private final Map<List<Object>, Branch> roots = new HashMap<>();
    private int found;
    private int missed;
    private int watched;

    /** {@code given} is all else that the answer depends on. */
    public synchronized @Nullable A find(Object given, DirectoryImage state) {
        Deque<Branch> open = new ArrayDeque<>(List.of(rootOf(given, state)));
        while (!open.isEmpty()) {
            Branch branch = open.pop();
            if (branch.answer != null) {
                found++;
                return branch.answer;
            }
            branch.next.forEach((look, values) ->
                    Optional.ofNullable(values.get(look.valueIn(state))).ifPresent(open::push));
        }
        missed++;
        return null;
    }

    /** For a run that has to be made. */
    public synchronized boolean isWorthWatching() {
        boolean pays = watched < WATCHED_ON_CREDIT + 2 * found + missed / SAMPLE_ONE_IN;
        watched += pays ? 1 : 0;
        return pays;
    }

    public synchronized void add(Object given, DirectoryImage state, List<Look> looks, A answer) {
        Branch branch = rootOf(given, state);
        for (Look look : looks) {
            branch = branch.next
                    .computeIfAbsent(look, unused -> new HashMap<>(2))
                    .computeIfAbsent(look.valueIn(state), unused -> new Branch());
        }
        branch.answer = answer;
    }

    /** Hard links show in a file's status, and a write through one name shows under the others. */
    private Branch rootOf(Object given, DirectoryImage state) {
        return roots.computeIfAbsent(List.of(given, state.hardLinks), unused -> new Branch());
    }
}
