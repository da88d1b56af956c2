package dev.powercut.oracle.disk;

import dev.powercut.oracle.chaos.evidence.EventLog;
import dev.powercut.oracle.chaos.evidence.TimelineEvent.EventType;
import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The faults that a disk injects only when told to. */
public final class DiskFaults {
    /** A prime. Situations that collide count as one. */
    private static final int SITUATIONS = 8191;

    private final DiskProfile profile;
    private final Medium medium;
    private final EventLog timeline;
    private final Map<RequestKind, Integer> countdowns = new EnumMap<>(RequestKind.class);
    private final Map<RequestKind, Integer> holds = new EnumMap<>(RequestKind.class);
    private final Map<RequestKind, List<Integer>> situations = new EnumMap<>(RequestKind.class);
    private final BitSet situationsSeen = new BitSet();
    private int situationToStall = -1;
    private int situationToFail = -1;
    private @Nullable Object requestToFail;
    private boolean errorDelivered;
    private long errorCount;
    private boolean fsyncLies;
    private @Nullable FlippedByte rot;

    DiskFaults(DiskProfile profile, Medium medium, EventLog timeline) {
        this.profile = profile;
        this.medium = medium;
        this.timeline = timeline;
    }

    /** Lets {@code skip} requests of this kind complete, and fails the next. */
    public void failAfter(RequestKind kind, int skip) {
        countdowns.put(kind, skip);
    }

    /** Lets {@code skip} requests of this kind be submitted, and holds the next back. */
    public void holdAfter(RequestKind kind, int skip) {
        holds.put(kind, skip);
    }

    /**
     * Fails the next request that is in a situation which the dice choose. A situation is a kind of request, its area,
     * and what led to it. All that have occurred are equally likely, so the rare ones get their share.
     */
    public void failInAnySituation(RequestKind kind, SeededRandom random) {
        situationToFail = anySituation(kind, random);
    }

    /** As {@link #failInAnySituation}, but the request only takes very long. */
    public void stallInAnySituation(RequestKind kind, SeededRandom random) {
        situationToStall = anySituation(kind, random);
    }

    private int anySituation(RequestKind kind, SeededRandom random) {
        List<Integer> seen = situations.get(kind);
        return seen == null ? -1 : seen.get(random.below(seen.size()));
    }

    /** Notes a request as it is submitted. True if it must stall. */
    boolean meets(RequestKind kind, int hashOfSituation, Object request) {
        int situation = Math.floorMod(hashOfSituation, SITUATIONS);
        if (!situationsSeen.get(situation)) {
            situationsSeen.set(situation);
            situations.putIfAbsent(kind, new ArrayList<>());
            Objects.requireNonNull(situations.get(kind)).add(situation);
        }
        if (situation == situationToFail) {
            situationToFail = -1;
            requestToFail = request;
        }
        boolean stalls = situation == situationToStall;
        situationToStall = stalls ? -1 : situationToStall;
        return stalls;
    }

    public void makeFsyncLie(boolean lies) {
        fsyncLies = lies;
    }

    /** Flips a byte in one of the three areas, unless an earlier flip still counts. */
    public void flipByte(SeededRandom random) {
        if (rot == null) {
            long[] bounds = {
                0, profile.geometry().journalOffset(), profile.geometry().dataOffset(), Long.MAX_VALUE
            };
            int area = random.below(bounds.length - 1);
            List<Sector> sectors = new ArrayList<>(medium.writtenSectors());
            sectors.removeIf(sector -> sector.offset < bounds[area] || sector.offset >= bounds[area + 1]);
            rot = FlippedByte.strike(sectors, profile, random, timeline);
        }
    }

    /** As {@link #flipByte}, but in a copy of this number before the data area, if the medium holds one. */
    public void flipByteOf(int number, SeededRandom random) {
        if (rot == null) {
            List<Sector> sectors = new ArrayList<>(medium.writtenSectors());
            sectors.removeIf(sector -> sector.offset >= profile.geometry().dataOffset());
            rot = FlippedByte.strikeCopyOf(number, sectors, profile, random, timeline);
        }
    }

    /** As {@link #flipByte}, but in a sector that starts with this record, if the medium holds one. */
    public void flipByteNear(byte[] record, SeededRandom random) {
        if (rot == null) {
            List<Sector> sectors = new ArrayList<>(medium.writtenSectors());
            sectors.removeIf(sector -> sector.durable == null || !sector.durable.startsWith(record));
            rot = FlippedByte.strike(sectors, profile, random, timeline);
        }
    }

    /** In a copy of the disk, and in one of these sectors of the original. Each area that has any is as likely. */
    void flipByteAmong(List<Sector> sectors, SeededRandom random) {
        List<Sector> inArea = new ArrayList<>();
        while (inArea.isEmpty() && !sectors.isEmpty()) {
            int area = random.below(DiskProfile.AREAS);
            for (Sector sector : sectors) {
                if (profile.area(sector.offset) == area) {
                    inArea.add(sector);
                }
            }
        }
        if (!inArea.isEmpty()) {
            Sector sector = medium.detach(inArea.get(random.below(inArea.size())));
            rot = FlippedByte.strikeInUse(sector, profile, random, timeline);
        }
    }

    /** Whether a byte has flipped, read or not. */
    public boolean hasRot() {
        return rot != null;
    }

    /** Takes back a flip that no store has read, so that it can excuse nothing later. */
    public void healUnseenRot() {
        if (rot != null && !rot.seen()) {
            rot.heal();
            rot = null;
        }
    }

    /** Whether this instance of the store has been given a disk error. */
    public boolean errorDelivered() {
        return errorDelivered;
    }

    /** Over all instances. */
    public long errorCount() {
        return errorCount;
    }

    /** Whether any instance has read a flipped byte. What it made of it may live on, so this stays true. */
    public boolean rotDelivered() {
        return rot != null && rot.seen();
    }

    void forgetRot() {
        rot = null;
    }

    void forgetErrors() {
        errorDelivered = false;
    }

    boolean fsyncLies() {
        return fsyncLies;
    }

    void noteRead(long offset) {
        if (rot != null) {
            rot.noteRead(offset);
        }
    }

    boolean holds(RequestKind kind) {
        return runsOut(holds, kind);
    }

    boolean strikes(RequestKind kind, Object request) {
        if (!runsOut(countdowns, kind) && !request.equals(requestToFail)) {
            return false;
        }
        errorCount++;
        errorDelivered = true;
        timeline.add(EventType.FAULT, request + " fails", 0);
        return true;
    }

    private static boolean runsOut(Map<RequestKind, Integer> countdowns, RequestKind kind) {
        Integer skip = countdowns.isEmpty() ? null : countdowns.remove(kind);
        if (skip != null && skip > 0) {
            countdowns.put(kind, skip - 1);
        }
        return skip != null && skip == 0;
    }
}
