package dev.powercut.oracle.disk;

import static dev.powercut.engine.api.Disk.SECTOR;

import dev.powercut.engine.api.Disk;
import dev.powercut.engine.api.Disk.Completion;
import dev.powercut.oracle.chaos.evidence.CheckFailure;
import dev.powercut.oracle.chaos.evidence.Counter;
import dev.powercut.oracle.chaos.evidence.Coverage;
import dev.powercut.oracle.chaos.evidence.EventLog;
import dev.powercut.oracle.chaos.evidence.TimelineEvent.EventType;
import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * A disk in memory, in virtual time. It may:
 *
 * <ul>
 *   <li>complete requests in any order, and stall one for long;
 *   <li>show a read each sector as it was at the read's submission or at its completion;
 *   <li>keep a completed write in a volatile cache until an fsync that was submitted after it completes;
 *   <li>at a power loss, keep, lose or tear each write that is in flight or cached, down to any subset of its sectors;
 *   <li>when told to: hold a request back, fail one, land a failed write in part, lose what a failed fsync covered, ignore fsyncs, and
 *       flip a byte.
 * </ul>
 *
 * <p>It never tears a sector, writes to the wrong place, puts an older sector over a newer durable one, loses what
 * survived a power loss, completes a request inline, or delivers a completion to a discarded store.
 */
public final class SimulatedDisk {
    private static final int LONGEST_STALL_TICKS = 200;
    private static final int STALL_TICK_MICROS = 250;

    /** So long that a held request completes only when nothing else is left to do. */
    private static final int HOLD_MICROS = 10_000_000;

    private final DiskProfile profile;
    private final EventLog timeline;
    private final Medium medium;
    private final WriteFates fates;
    private final DiskFaults faults;
    private final PriorityQueue<DiskEvent> queue = new PriorityQueue<>();
    private final Counter metadataWritten;
    private final Counter journalWritten;
    private final Counter dataWritten;
    private final Counter fsyncSubmitted;
    private final Counter fsyncCompleted;
    private SeededRandom random = new SeededRandom(0);
    private @Nullable CheckedDisk connection;
    private @Nullable CheckFailure misuse;
    private long lastWritten = -1;
    private long scheduled;
    private long requests;
    private long writes;
    private long metadataSpills;
    private int inFlight;

    /** What the store is reacting to: a call, or the kind of request that has just completed. */
    private int cause;

    /** By area: the writes in flight, and the place among completed writes of the last one. */
    private final int[] writing = new int[DiskProfile.AREAS];

    private final long[] lastLanded = new long[DiskProfile.AREAS];

    public SimulatedDisk(DiskProfile profile, EventLog timeline, Coverage coverage, SectorPool sectorPool) {
        this(profile, timeline, coverage, new Medium(profile.geometry().deviceBytes(), sectorPool, null));
    }

    /**
     * A copy that holds what the original does, with its cache and its writes in flight. The same dice give both the same
     * fates at a power loss. It is good until the original, or the pool, is next used.
     */
    public SimulatedDisk(SimulatedDisk original, EventLog timeline, Coverage coverage, SectorPool sectorPool) {
        this(
                original.profile,
                timeline,
                coverage,
                new Medium(original.profile.geometry().deviceBytes(), sectorPool, original.medium));
        sectorPool.takeAllBack();
        for (PendingWrite write : original.medium.cachedWrites()) {
            medium.complete(medium.beginAgain(write));
        }
        for (DiskEvent event : original.queue) {
            if (event instanceof Write write) {
                queue.add(new Write(write));
            }
        }
    }

    private SimulatedDisk(DiskProfile profile, EventLog timeline, Coverage coverage, Medium medium) {
        this.profile = profile;
        this.timeline = timeline;
        this.medium = medium;
        fates = new WriteFates(profile, medium, timeline);
        faults = new DiskFaults(profile, medium, timeline);
        metadataWritten = coverage.newMoment();
        journalWritten = coverage.newMoment();
        dataWritten = coverage.newMoment();
        fsyncSubmitted = coverage.newMoment();
        fsyncCompleted = coverage.newMoment();
    }

    /** Where latencies and fates come from, from now on. */
    public void drawFrom(SeededRandom random) {
        this.random = random;
    }

    public DiskFaults faults() {
        return faults;
    }

    /** The disk for a new instance of the store. The earlier one is discarded; the cache stays as it is. */
    public Disk connect() {
        faults.forgetErrors();
        lastWritten = -1;
        connection = new CheckedDisk(this, profile);
        return connection;
    }

    /** Runs the earliest event; false if there is none. */
    public boolean runEvent() {
        DiskEvent event = queue.poll();
        if (event == null) {
            return false;
        }
        timeline.advanceTo(event.due);
        event.run();
        return true;
    }

    public boolean isIdle() {
        return queue.isEmpty();
    }

    /**
     * If an fsync is about to complete, the cache is at its fullest. Then this gives a number below 64 for what kinds of
     * write it holds: the areas, and that of the oldest. It is 0 otherwise, and if there is no order to upset.
     */
    public int shapeOfFullestCache() {
        if (!(queue.peek() instanceof Fsync fsync)
                || fsync.stallTicks > 0
                || medium.cachedWrites().size() < 2) {
            return 0;
        }
        int shape = 0;
        for (PendingWrite write : medium.cachedWrites()) {
            int area = profile.area(write.offset());
            shape |= (shape == 0 ? area << 4 : 0) | 1 << area;
        }
        return shape;
    }

    /** What a power loss could take now: a bit for each area with a write in flight, and one with a cached write. */
    public int areasAtRisk() {
        long lastDurable = medium.completedWrites() - medium.cachedWrites().size();
        int bits = 0;
        for (int area = 0; area < DiskProfile.AREAS; area++) {
            bits = bits << 2 | (writing[area] > 0 ? 2 : 0) | (lastLanded[area] > lastDurable ? 1 : 0);
        }
        return bits;
    }

    /** The requests that follow are the doing of a call of this kind. */
    public void beginCall(String kind) {
        cause = kind.hashCode();
    }

    /** For a copy: flips a byte that another copy has read from the original. */
    public void flipByteReadBy(SimulatedDisk other, SeededRandom random) {
        faults.flipByteAmong(other.medium.readFromOriginal(), random);
    }

    /** Throws the first misuse again, since the store may have caught it. */
    public void checkUse() {
        if (misuse != null) {
            throw misuse;
        }
    }

    public void losePower() {
        timeline.add(EventType.POWER_LOSS, "power fails", 0);
        fates.ofCache(random);
        abandonRequests();
        medium.persistThrough(medium.completedWrites());
    }

    /** The store dies, and with it some of the writes in flight. The cache stays, still volatile. */
    public void loseProcess() {
        timeline.add(EventType.PROCESS_CRASH, "the store's process dies", 0);
        abandonRequests();
    }

    public long requestCount() {
        return requests;
    }

    public long writeCount() {
        return writes;
    }

    /** Counts the writes to a sector of the metadata area that held nothing yet. */
    public long metadataSpills() {
        return metadataSpills;
    }

    /** In order of completion. */
    public List<String> describePending() {
        return queue.stream().sorted().map(DiskEvent::toString).toList();
    }

    /** The offset of the first sector in this range that no write has touched, or the range's end. */
    public long firstUnwritten(long from, long to) {
        long offset = from;
        while (offset < to && medium.find(offset) != null) {
            offset += SECTOR;
        }
        return offset;
    }

    /** A sector that this instance of the store has lately written before the data area, or zeros. */
    public byte[] copyOfRecentMetadata() {
        byte[] bytes = new byte[SECTOR];
        if (lastWritten >= 0) {
            medium.read(lastWritten, bytes, 0);
        }
        return bytes;
    }

    /** Discards the store and its requests, and leaves a disk of zeros. The sectors go back to their pool. */
    public void erase() {
        queue.clear();
        Arrays.fill(writing, 0);
        inFlight = 0;
        connection = null;
        medium.erase();
        faults.forgetRot();
    }

    boolean isConnectedTo(CheckedDisk candidate) {
        return connection == candidate;
    }

    int requestsInFlight() {
        return inFlight;
    }

    CheckFailure misused(CheckFailure violation) {
        if (misuse == null) {
            misuse = violation;
        }
        return violation;
    }

    void read(long offset, byte[] into, int from, int length, Completion completion) {
        Read read = new Read(offset, into, from, length, completion);
        read.copySectors(true);
        submit(read, EventType.DISK_READ);
    }

    void write(long offset, byte[] bytes, int from, int length, Completion completion) {
        writes++;
        if (offset < profile.geometry().journalOffset() && medium.find(offset) == null) {
            metadataSpills++;
        }
        submit(new Write(offset, bytes, from, length, completion), EventType.DISK_WRITE);
    }

    void fsync(Completion completion) {
        fsyncSubmitted.hit();
        submit(new Fsync(completion), EventType.FSYNC);
    }

    void defer(Runnable task) {
        schedule(new Deferred(task), 0);
    }

    private void submit(Request request, EventType kind) {
        int latency = request.kind == RequestKind.FSYNC
                ? random.between(DiskProfile.SHORTEST_FSYNC_MICROS, profile.longestFsyncMicros())
                : random.between(DiskProfile.SHORTEST_TRANSFER_MICROS, profile.longestTransferMicros());
        if (profile.stallsPerThousand() > 0 && random.below(1000) < profile.stallsPerThousand()) {
            request.stallTicks = random.between(1, LONGEST_STALL_TICKS);
        } else if (request.kind == RequestKind.FSYNC && profile.longestFsyncTicks() > 0) {
            request.stallTicks = random.below(1 + profile.longestFsyncTicks());
        }
        int situation = 31 * cause + request.kindAndArea();
        if (faults.meets(request.kind, situation, request)) {
            request.stallTicks = random.between(LONGEST_STALL_TICKS / 8, LONGEST_STALL_TICKS);
        }
        latency += faults.holds(request.kind) ? HOLD_MICROS : 0;
        inFlight++;
        schedule(request, latency);
        long duration = latency + (long) request.stallTicks * STALL_TICK_MICROS;
        timeline.add(kind, request, request.offset * 31 + request.length, duration);
    }

    private void schedule(DiskEvent event, long delay) {
        event.due = timeline.now() + delay;
        event.sequence = scheduled++;
        queue.add(event);
    }

    private void abandonRequests() {
        List<Write> abandoned = new ArrayList<>();
        for (DiskEvent event = queue.poll(); event != null; event = queue.poll()) {
            if (event instanceof Write write) {
                abandoned.add(write);
            }
        }
        for (Write write : abandoned) {
            fates.ofWriteInFlight(write.transfer, "in flight", random);
            write.land();
        }
        inFlight = 0;
        connection = null;
    }

    private static final class Deferred extends DiskEvent {
        private final Runnable task;

        Deferred(Runnable task) {
            this.task = task;
        }

        @Override
        void run() {
            task.run();
        }

        @Override
        public String toString() {
            return "a deferred task";
        }
    }

    private abstract class Request extends DiskEvent {
        final long number = ++requests;
        final RequestKind kind;
        final long offset;
        final int length;
        private @Nullable Completion completion;
        int stallTicks;

        Request(RequestKind kind, long offset, int length, Completion completion) {
            this.kind = kind;
            this.offset = offset;
            this.length = length;
            this.completion = completion;
        }

        abstract void takeEffect(boolean ok);

        final int kindAndArea() {
            return kind.name().hashCode() + profile.area(offset);
        }

        @Override
        final void run() {
            // A stall passes in ticks. Otherwise the clock would jump over it, and the workload would never overtake
            // it.
            if (stallTicks > 0) {
                stallTicks--;
                schedule(this, STALL_TICK_MICROS);
                return;
            }
            inFlight--;
            cause = kindAndArea();
            boolean ok = !faults.strikes(kind, this);
            takeEffect(ok);
            // A write stays in the cache, and must not keep the store's operation and its buffers alive that long.
            Completion waiting = Objects.requireNonNull(completion);
            completion = null;
            waiting.completed(ok);
        }

        @Override
        public final String toString() {
            return switch (kind) {
                case FSYNC -> "fsync r" + number;
                case READ -> "disk read r" + number + " of " + length / 1024 + " KiB at " + profile.place(offset);
                case WRITE -> "disk write r" + number + " of " + length / 1024 + " KiB at " + profile.place(offset);
            };
        }
    }

    private final class Read extends Request {
        private final byte[] into;
        private final int from;

        /** Bit {@code i mod 64} says whether sector {@code i} is seen at submission, or at completion. */
        private final long early = random.nextLong();

        Read(long offset, byte[] into, int from, int length, Completion completion) {
            super(RequestKind.READ, offset, length, completion);
            this.into = into;
            this.from = from;
        }

        void copySectors(boolean atSubmission) {
            for (int i = 0; i < length / SECTOR; i++) {
                if (((early >>> i & 1) == 1) == atSubmission) {
                    faults.noteRead(offset + (long) i * SECTOR);
                    medium.read(offset + (long) i * SECTOR, into, from + i * SECTOR);
                }
            }
        }

        @Override
        void takeEffect(boolean ok) {
            if (ok) {
                copySectors(false);
            } else {
                // Or a store that ignores the error could get the right bytes by luck.
                Arrays.fill(into, from, from + length, (byte) 0xEE);
            }
        }
    }

    private final class Write extends Request {
        final PendingWrite transfer;

        Write(long offset, byte[] bytes, int from, int length, Completion completion) {
            super(RequestKind.WRITE, offset, length, completion);
            transfer = medium.begin(this, offset, bytes, from, length);
            writing[profile.area(offset)]++;
        }

        /** In a copy of the disk, where it never completes. */
        Write(Write original) {
            super(RequestKind.WRITE, original.offset, original.length, ok -> {});
            transfer = medium.beginAgain(original.transfer);
            due = original.due;
            sequence = original.sequence;
        }

        void land() {
            medium.complete(transfer);
            writing[profile.area(offset)]--;
            lastLanded[profile.area(offset)] = transfer.completionOrder;
            if (!profile.volatileCache()) {
                medium.persistThrough(transfer.completionOrder);
            }
        }

        @Override
        void takeEffect(boolean ok) {
            if (!ok) {
                fates.ofWriteInFlight(transfer, "failed", random);
            }
            land();
            if (ok && offset < profile.geometry().dataOffset()) {
                lastWritten = offset;
            }
            if (offset < profile.geometry().journalOffset()) {
                metadataWritten.hit();
            } else {
                (offset < profile.geometry().dataOffset() ? journalWritten : dataWritten).hit();
            }
        }
    }

    private final class Fsync extends Request {
        private final long covers = medium.completedWrites();

        Fsync(Completion completion) {
            super(RequestKind.FSYNC, 0, 0, completion);
        }

        @Override
        void takeEffect(boolean ok) {
            if (!ok) {
                for (PendingWrite write : medium.cachedWrites()) {
                    if (write.completionOrder <= covers) {
                        fates.ofCachedWrite(write, random);
                    }
                }
                medium.refreshCache();
            } else if (!faults.fsyncLies()) {
                medium.persistThrough(covers);
            }
            fsyncCompleted.hit();
        }
    }
}
