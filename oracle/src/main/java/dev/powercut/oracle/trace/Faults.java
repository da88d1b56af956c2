package dev.powercut.oracle.trace;

import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.random.SeededRandom;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the calls that fail, over all the recordings of a seed. Each situation gets a fault before any gets a second,
 * so the one rename of a compaction has its turn as surely as the thousands of appends.
 */
public final class Faults {
    /** The most calls that succeed after a fault in any case: damage shows only in what is acknowledged after it. */
    private static final int LONGEST_RESPITE = 12;

    /** A situation may never come again, so the others wait for it no longer than so many calls. */
    private static final int PATIENCE = 300;

    private record Situation(Fault fault, CallContext.Site site) {
        String describe() {
            return fault + " on " + site.call() + "(" + RawNames.quote(site.file()) + ") in " + site.phase();
        }
    }

    private final Set<Fault> kinds;
    private final SeededRandom random;
    private final Map<Situation, Integer> landed = new HashMap<>();
    private final Set<Situation> awaited = new LinkedHashSet<>();
    private int respite;
    private int waited;

    public Faults(Collection<Fault> kinds, long seed) {
        this.kinds = new TreeSet<>(kinds);
        random = new SeededRandom(SeededRandom.mix(seed));
    }

    public boolean areOff() {
        return kinds.isEmpty();
    }

    /** Learns from a recording without faults which situations there are. */
    public synchronized void expectThoseOf(FileSystemModel model) {
        CallContext.sitesOf(model).forEach(site -> awaited.addAll(situationsAt(site)));
        awaited.removeAll(landed.keySet());
    }

    /** How many situations have had a fault. */
    public synchronized int reached() {
        return landed.size();
    }

    public synchronized boolean haveReachedAll() {
        return awaited.isEmpty();
    }

    /** The kinds of call, file and phase that are known and have had no such fault. */
    public synchronized List<String> unreached() {
        Set<String> texts = new LinkedHashSet<>();
        awaited.forEach(situation -> texts.add(situation.describe()));
        landed.keySet().forEach(situation -> texts.remove(situation.describe()));
        return List.copyOf(texts);
    }

    synchronized @Nullable Fault choose(CallContext.Site site) {
        Situation rarest = situationsAt(site).stream()
                .min(Comparator.comparing(this::count))
                .orElse(null);
        if (rarest == null || (respite-- > 0 && !awaited.contains(rarest))) {
            return null;
        }
        int count = count(rarest);
        if (count > 0 && ((!awaited.isEmpty() && waited++ < PATIENCE) || !random.oneIn(2 + 16 * count))) {
            return null;
        } else if (respite >= 0) {
            // Its turn comes in a later life or recording, with no other fault just before it.
            return null;
        }
        waited = awaited.remove(rarest) ? 0 : waited;
        landed.merge(rarest, 1, Integer::sum);
        respite = random.between(1, LONGEST_RESPITE);
        return rarest.fault();
    }

    /** How much of a write fits on a disk that fills. */
    synchronized long fitting(long length) {
        return length < 2 ? 0 : 1 + (long) (random.fraction() * (length - 1));
    }

    private List<Situation> situationsAt(CallContext.Site site) {
        return kinds.stream()
                .filter(fault -> fault.canFail(site.kind()))
                .map(fault -> new Situation(fault, site))
                .toList();
    }

    private int count(Situation situation) {
        return landed.getOrDefault(situation, 0);
    }
}
