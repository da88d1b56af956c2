package dev.powercut.runner.cluster;

import dev.powercut.oracle.crash.PossibleCrashes;
import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A seed's choices. Where there are several, one that has been tried least goes first. */
final class Aim {
    final SeededRandom random;
    private final Map<String, Integer> tries = new HashMap<>();
    private final Set<String> inWork = new TreeSet<>();
    private final Set<String> inRecovery = new TreeSet<>();
    private final Set<String> syncs = new HashSet<>();
    private final Set<String> situations = new HashSet<>();

    Aim(long seed) {
        random = new SeededRandom(SeededRandom.mix(seed) + 3);
    }

    void learn(List<NodeLife.Moment> moments, boolean recovering) {
        moments.forEach(moment -> (recovering ? inRecovery : inWork).add(moment.site()));
        moments.stream().filter(NodeLife.Moment::syncs).forEach(moment -> syncs.add(moment.site()));
    }

    /** Null if none is known yet. As at work, every other turn is a sync's. */
    @Nullable
    String nextSiteInRecovery() {
        List<String> syncing = inRecovery.stream().filter(syncs::contains).toList();
        return inRecovery.isEmpty()
                ? null
                : leastTried("recovery", syncing.isEmpty() || random.oneIn(2) ? inRecovery : syncing);
    }

    /** Most is at stake just before a sync, so every other time any sync will do. Otherwise rare calls get their turn. */
    Predicate<NodeLife.Moment> nextCallAtWork() {
        if (inWork.isEmpty() || random.oneIn(2)) {
            return NodeLife.Moment::syncs;
        }
        String site = leastTried("work", inWork);
        return next -> next.site().equals(site);
    }

    /** It counts as tried within that {@code context}. */
    String leastTried(String context, Collection<String> names) {
        String name = shuffled(names).stream()
                .min(Comparator.comparing(each -> tries.getOrDefault(context + each, 0)))
                .orElseThrow();
        tries.merge(context + name, 1, Integer::sum);
        return name;
    }

    /** The plainest test of a promise is that all unsynced is lost, so it gets the first turn, and every third. */
    String nextLoss(String context, Set<String> names) {
        return names.size() == 1 || count(context) % 3 == 1
                ? PossibleCrashes.EVERYTHING_UNSYNCED
                : leastTried("loss", names);
    }

    void noteTried(String situation) {
        situations.add(situation);
    }

    int situationsTried() {
        return situations.size();
    }

    <T> List<T> shuffled(Collection<T> items) {
        List<T> list = new ArrayList<>(items);
        for (int i = list.size() - 1; i > 0; i--) {
            Collections.swap(list, i, random.below(i + 1));
        }
        return list;
    }

    /** How often it has been asked this, this time included. */
    int count(String what) {
        return tries.merge(what, 1, Integer::sum);
    }
}
