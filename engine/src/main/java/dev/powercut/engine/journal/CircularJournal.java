package dev.powercut.engine.journal;

import dev.powercut.engine.api.Mark;
import dev.powercut.engine.block.InOrder;
import dev.powercut.engine.block.Invariant;
import dev.powercut.engine.block.RequestBatch;
import dev.powercut.engine.block.SealedSector;
import dev.powercut.engine.block.StoreContext;
import dev.powercut.engine.block.Version;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The circular journal. Records are written as they come, many at a time, but acknowledged in order: replay stops at
 * the first one that is missing, so a record is of no use until all before it are written.
 */
final class CircularJournal {
    final JournalHeader header = new JournalHeader();

    private final StoreContext context;
    private final SealedSector sector = new SealedSector(JournalRecord.MAGIC);
    private final Mark wrapped;
    private final Mark full;
    private final Mark waitedForEarlierRecord;

    /** The space before this position may be written again. */
    private long tail;

    /** The records before this position are acknowledged, and their versions are in the index. */
    private long acknowledged;

    private long head;

    /** The sectors set aside for versions that are not acknowledged yet. */
    private long promised;

    CircularJournal(StoreContext context) {
        this.context = context;
        wrapped = context.mark("wrap");
        full = context.mark("full");
        waitedForEarlierRecord = context.mark("waited-for-earlier-record");
    }

    /** Starts a new epoch at the end of what recovery has kept. */
    void resumeAt(long end) {
        tail = header.tail;
        acknowledged = end;
        head = end;
        header.epoch++;
        header.epochStart = end;
    }

    long used() {
        return head - tail;
    }

    /** Where the journal could start if all that is stable were flushed. */
    long trimPoint() {
        return context.index.lowestUnstablePlace(acknowledged);
    }

    boolean canTrim() {
        return trimPoint() > tail;
    }

    /** Frees the space before the header's tail, which must be durable. */
    void trim() {
        tail = header.tail;
    }

    boolean reserve(Version version) {
        // Each unstable version keeps a sector free, so that the record that resolves it always fits.
        long spokenFor = used() + promised + context.index.unstableVersions();
        if (spokenFor + roomFor(version) > context.layout.journalSectors) {
            full.hit();
            return false;
        }
        promised += roomFor(version);
        return true;
    }

    private static int roomFor(Version version) {
        return 1 + version.payloadSectors() + (version.stable ? 0 : 1);
    }

    void append(Version version, byte[] data, Runnable logged) {
        version.sequence = context.commits.nextSequence();
        version.place = head;
        if (version.placement == Version.Placement.PATCH) {
            version.location = (int) ((head + 1) % context.layout.journalSectors);
        }
        RequestBatch batch = write(new JournalRecord(version), roomFor(version), logged);
        if (version.placement == Version.Placement.PATCH) {
            context.data.write(version, data, batch);
        }
    }

    /** Appends as many records as the targets need. */
    void append(JournalRecord.Type type, List<Version> versions, Runnable logged) {
        List<JournalRecord.Target> targets = new ArrayList<>();
        for (Version version : versions) {
            if (targets.size() == JournalRecord.MOST_TARGETS) {
                write(new JournalRecord(type, targets), 0, null);
                targets = new ArrayList<>();
            }
            targets.add(new JournalRecord.Target(version.object, version.sequence));
        }
        write(new JournalRecord(type, targets), 0, logged);
    }

    private RequestBatch write(JournalRecord record, int reserved, @Nullable Runnable logged) {
        record.position = head;
        record.epoch = header.epoch;
        record.durableSequence = context.commits.durableSequence();
        head += record.sectors();
        Invariant.check(used() <= context.layout.journalSectors, "the journal's head stays behind its tail");
        if (head / context.layout.journalSectors != record.position / context.layout.journalSectors) {
            wrapped.hit();
        }
        long end = head;
        InOrder.Ticket ticket = context.commits.begin(() -> onAcknowledged(end, reserved, logged));
        RequestBatch batch = context.device.writes(() -> onWritten(ticket));
        record.encode(context.codec, sector.content());
        sector.write(batch, context.layout.journalSector(record.position));
        return batch;
    }

    private void onWritten(InOrder.Ticket ticket) {
        if (ticket.isBehind()) {
            waitedForEarlierRecord.hit();
        }
        ticket.run();
    }

    private void onAcknowledged(long end, int reserved, @Nullable Runnable logged) {
        acknowledged = end;
        promised -= reserved;
        if (logged != null) {
            logged.run();
        }
    }

    @Override
    public String toString() {
        return "journal tail " + tail + ", acknowledged " + acknowledged + ", head " + head + ", " + promised + " of "
                + context.layout.journalSectors + " sectors promised";
    }
}
