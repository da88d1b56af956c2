package dev.powercut.oracle.chaos.evidence;

import dev.powercut.oracle.chaos.evidence.TimelineEvent.EventType;
import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The clock of a run, the digest of all that happened, and the latest events. It is always on, so an event's text is
 * made only when somebody reads it.
 */
public final class EventLog {
    private static final int BEFORE_CRASH = 60;
    private static final int FATES = 30;
    private static final int LATEST = 40;
    private static final int RING = 64;

    private record Entry(long micros, long duration, EventType kind, Object subject) {
        TimelineEvent toEvent() {
            return new TimelineEvent(micros, duration, kind, subject.toString());
        }
    }

    private final @Nullable Consumer<TimelineEvent> listener;
    private final Entry[] ring = new Entry[RING];
    private final List<Entry> fates = new ArrayList<>();
    private Entry[] ringAtCrash = ring;
    private long countAtCrash;
    private long count;
    private long micros;
    private long digest;

    public EventLog(@Nullable Consumer<TimelineEvent> listener) {
        this.listener = listener;
    }

    public long now() {
        return micros;
    }

    public void advanceTo(long time) {
        micros = time;
    }

    /** Notes an event. The {@code fingerprint} stands for the subject in the digest; its text is {@code toString}. */
    public void add(EventType kind, Object subject, long fingerprint) {
        add(kind, subject, fingerprint, 0);
    }

    @SuppressWarnings("EnumOrdinal") // Digests are compared within one release.
    public void add(EventType kind, Object subject, long fingerprint, long duration) {
        digest = SeededRandom.mix(SeededRandom.mix(digest + fingerprint) + (micros + duration) * 16 + kind.ordinal());
        Entry entry = new Entry(micros, duration, kind, subject);
        ring[(int) (count++ % RING)] = entry;
        // What led up to a crash is set aside, since the many reads of a recovery would push it out.
        if (kind == EventType.POWER_LOSS || kind == EventType.PROCESS_CRASH || kind == EventType.RESTART) {
            ringAtCrash = ring.clone();
            countAtCrash = count;
            fates.clear();
        } else if ((kind == EventType.KEPT || kind == EventType.TORN || kind == EventType.DROPPED)
                && count == countAtCrash + fates.size() + 1) {
            fates.add(entry);
        }
        if (listener != null) {
            listener.accept(entry.toEvent());
        }
    }

    public long digest() {
        return digest;
    }

    /** The events up to the last crash or restart, the last fates that it dealt, and the latest events; with gaps. */
    public List<TimelineEvent> excerpt() {
        List<Entry> entries = new ArrayList<>();
        for (long i = Math.max(0, countAtCrash - BEFORE_CRASH); i < countAtCrash; i++) {
            entries.add(ringAtCrash[(int) (i % RING)]);
        }
        entries.addAll(fates.subList(Math.max(0, fates.size() - FATES), fates.size()));
        for (long i = Math.max(countAtCrash + fates.size(), count - LATEST); i < count; i++) {
            entries.add(ring[(int) (i % RING)]);
        }
        return entries.stream().map(Entry::toEvent).toList();
    }
}
