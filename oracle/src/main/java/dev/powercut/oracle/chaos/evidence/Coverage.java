package dev.powercut.oracle.chaos.evidence;

import dev.powercut.engine.api.Marks;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The counters of one seed. Coverage marks add up over all instances of the store. */
public final class Coverage implements Marks {
    /** A mark is rare while it has under one in so many of all hits. */
    private static final int RARE_ONE_IN = 400;

    private final Map<String, Counter> marks = new LinkedHashMap<>();
    private final List<Counter> markCounters = new ArrayList<>();
    private final List<Counter> moments = new ArrayList<>();
    private long hits;
    private long rareHits;
    private long hitLately;

    @Override
    public Counter declare(String name) {
        Counter mark = marks.get(name);
        if (mark == null) {
            mark = new Counter(this, markCounters.size());
            marks.put(name, mark);
            markCounters.add(mark);
        }
        return mark;
    }

    /** A counter for a moment that every store has, such as an acknowledgement. It is not reported. */
    public Counter newMoment() {
        Counter moment = new Counter(null, 0);
        moments.add(moment);
        return moment;
    }

    /** Grows whenever the store takes a branch that it has seldom taken in this seed. */
    public long rareHits() {
        return rareHits;
    }

    /** A bit for each mark that was hit since the last call, in the order of their declaration. Marks past 32 share bits. */
    public long takeHits() {
        long bits = hitLately;
        hitLately = 0;
        return bits;
    }

    void noteHit(int index, long countOfMark) {
        hitLately |= 1L << (index % Integer.SIZE);
        if (countOfMark <= 1 + ++hits / RARE_ONE_IN) {
            rareHits++;
        }
    }

    public List<Counter> marks() {
        return markCounters;
    }

    public List<Counter> moments() {
        return moments;
    }

    public Map<String, Long> counts() {
        Map<String, Long> counts = new LinkedHashMap<>();
        for (Map.Entry<String, Counter> mark : marks.entrySet()) {
            counts.put(mark.getKey(), mark.getValue().count());
        }
        return counts;
    }
}
