package dev.powercut.engine.journal;

import dev.powercut.engine.block.RequestBatch;
import dev.powercut.engine.block.SealedSector;
import dev.powercut.engine.block.StoreRecovery;
import dev.powercut.engine.block.Version;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds the journal's end, loads the table, replays the journal over it, and closes the journal's epoch. */
final class JournalRecovery extends StoreRecovery {
    /** The recovery rules: what each sector where a record should start turns out to be. The first match decides. */
    private enum Case {
        /** Not a record: nothing was written here, or this is old payload. The journal ends. */
        NO_RECORD,
        /** A record of another position, left from the previous lap. The journal ends. */
        PREVIOUS_LAP,
        /** A record of an earlier epoch, past the end that an earlier recovery chose. The journal ends. */
        DISCARDED,
        /** A record, subject to the cases below. With a wrong checksum it is damage, and the store does not open. */
        RECORD,
        /** A patch whose payload is incomplete. The journal ends: nothing later can have been synced. */
        TORN,
        /** A stabilize or rollback. It applies to those of its versions that are still unstable. */
        RESOLUTION,
        /** A version that the table has, or has overtaken. Skipped. */
        FLUSHED,
        /** A patch whose predecessor is gone, so that a later record must supersede or drop it. Skipped. */
        ORPHAN,
        /** The object's next version. A patch covers its granules of the block, whatever a torn flush left there. */
        LIVE
    }

    private final JournalDesign store;
    private final JournalHeader header;
    private final SealedSector sector = new SealedSector(JournalRecord.MAGIC);
    private final Runnable onRecordRead = guarded(this::onRecordRead);
    private final List<JournalRecord> records = new ArrayList<>();
    private final List<Version> versions = new ArrayList<>();
    private long end;
    private long durableSequence;

    JournalRecovery(JournalDesign store) {
        super(store, store.journal.header.sector);
        this.store = store;
        header = store.journal.header;
    }

    private Case classifySector() {
        if (!sector.hasMagic()) {
            return Case.NO_RECORD;
        }
        if (JournalRecord.positionIn(sector) != end) {
            return Case.PREVIOUS_LAP;
        }
        sector.verify(context.layout.journalSector(end));
        return end >= header.epochStart && JournalRecord.epochIn(sector) != header.epoch ? Case.DISCARDED : Case.RECORD;
    }

    private Case classify(@Nullable Version version) {
        if (version == null) {
            return Case.RESOLUTION;
        }
        if (isTorn(version)) {
            return Case.TORN;
        }
        long latest = context.index.latestSequence(version.object);
        if (version.sequence <= latest) {
            return Case.FLUSHED;
        }
        return version.placement == Version.Placement.PATCH && version.previous != latest ? Case.ORPHAN : Case.LIVE;
    }

    @Override
    protected void load() {
        header.decode();
        store.table.sectors.growTo(header.tableSectors);
        durableSequence = header.durableSequence;
        end = header.tail;
        readRecord();
    }

    private void readRecord() {
        sector.read(context.device.reads(onRecordRead), context.layout.journalSector(end));
    }

    private void onRecordRead() {
        Case found = classifySector();
        if (found == Case.RECORD) {
            keep(JournalRecord.decode(context.codec, sector.content()));
            readRecord();
            return;
        }
        // The end of the journal must not be a record whose magic or position is damaged.
        sector.verifyUnlessForeign(context.layout.journalSector(end), end);
        if (found == Case.PREVIOUS_LAP) {
            store.previousLap.hit();
        } else if (found == Case.DISCARDED) {
            store.discardedEpoch.hit();
        }
        store.table.sectors.read(this::checkPayloads);
    }

    private void keep(JournalRecord record) {
        records.add(record);
        end += record.sectors();
        durableSequence = Math.max(durableSequence, record.durableSequence);
        Version version = record.version;
        if (version != null) {
            version.place = record.position;
            versions.add(version);
            if (version.hasBlock()) {
                // A flush may have written this block's slot, and not yet the header that counts its sector.
                store.table.cover(version.location);
            }
        }
    }

    private void checkPayloads() {
        checkPayloads(versions, durableSequence, this::rebuild);
    }

    private void rebuild() {
        avoidSequence(durableSequence);
        List<Version> bases = store.table.load();
        // Half a flush leaves an object in two slots. In this order, the newer supersedes the older.
        bases.sort(Version.BY_SEQUENCE);
        for (Version base : bases) {
            add(base);
        }
        replay();
        context.index.dropSuperseded();
        claimBlocks();
        repair(bases);
    }

    private void replay() {
        for (JournalRecord record : records) {
            switch (classify(record.version)) {
                case TORN -> {
                    end = record.position;
                    return;
                }
                case RESOLUTION -> resolve(record);
                case FLUSHED -> store.alreadyFlushed.hit();
                case ORPHAN -> store.orphan.hit();
                default -> add(Objects.requireNonNull(record.version));
            }
        }
    }

    private void add(Version version) {
        context.index.add(version);
        avoidSequence(version.sequence);
    }

    private void resolve(JournalRecord record) {
        for (JournalRecord.Target target : record.targets) {
            if (record.type == JournalRecord.Type.STABILIZE) {
                context.index.stabilize(target.object(), target.sequence());
            } else {
                context.index.rollBack(target.object(), target.sequence());
            }
        }
    }

    /** Each of these writes is right without the others, so a power loss may keep any of them. */
    private void repair(List<Version> bases) {
        for (Version base : bases) {
            if (!context.index.startsWith(base)) {
                // No flush will come back for this slot, and the record that supersedes it will be trimmed.
                store.staleTableEntry.hit();
                store.table.remove(base);
            }
        }
        RequestBatch batch = context.device.writes(this::finish);
        store.table.sectors.write(batch);
        store.journal.resumeAt(end);
        store.writeHeader(highestSequence(), batch);
    }
}
