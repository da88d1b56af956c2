package dev.powercut.oracle.chaos.world;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Labelled;
import java.util.List;

/** Every number that shapes a world. Each is an option of the command line, and a line of a saved schedule. */
public enum Knob implements Labelled {
    P_WAIT(500, "Weight of running one disk event."),
    P_WRITE(60, "Weight of a write."),
    P_DELETE(6, "Weight of a delete."),
    P_READ(40, "Weight of a read."),
    P_SYNC(30, "Weight of a sync."),
    P_STABILIZE(50, "Weight of a stabilize."),
    P_ROLLBACK(6, "Weight of a rollback."),
    P_LIST(0, "Weight of a list."),
    P_RECLAIM(0, "Weight of a reclaim."),
    P_NO_OP(0, "Weight of a call that must change nothing, such as a wrong one."),
    P_BURST(0, "Weight of a burst: many calls at once, and then their second phase."),
    P_OVERTAKE(0, "Weight of holding a disk request back while many calls overtake it."),
    P_CHAIN(0, "Weight of a chain of calls, each from inside the reply to the one before."),
    P_STALL(0, "Weight of stalling a disk request, in any of the situations that there are."),
    P_DAMAGE(0, "Weight of flipping bytes of synced data, each on a copy of the disk."),
    P_FILL(0, "Weight of filling the store to look for leaked space."),
    P_FORMAT(0, "Weight of starting again on a blank disk."),
    P_RESTART(1, "Weight of a clean restart."),
    P_CRASH(2, "Weight of a power loss."),
    P_FAULT(1, "Weight of each kind of disk error, and of bit rot, that is turned on."),
    P_OTHER_STYLE(0, 0, 100, "Percent of writes in the style that the configuration does not name."),
    P_ODD_INPUT(0, 0, 100, "Percent of reads and writes with odd ranges, buffers, bytes or bitmaps."),
    P_ANY_VERSIONS(0, 0, 100, "Percent of stabilizes and rollbacks that name any versions they may."),
    P_IN_REPLY(0, 0, 100, "Percent of calls that are made from inside a reply."),
    P_IN_OPEN(0, 0, 100, "Percent of opens whose reply makes the first call."),
    P_FULL_READ(25, 0, 100, "Percent of reads that take the whole object."),
    P_FULL_WRITE(0, 0, 100, "Percent of writes that are made to cover the whole object."),
    MAX_WRITE(32, 1, 32, "Longest of the other writes, in 4 KiB granules."),
    HOT_GRANULES(32, 1, 32, "Reads and writes start within a window of this many granules."),
    HOT_START(0, 0, 31, "The first granule of that window."),
    OBJECT_GRANULES(32, 1, 32, "Only this many granules of each object are written and read."),
    PATIENCE(0, 0, 1_000_000, "Refusals after which the workload makes room; 0 is never."),
    PHASE_STEPS(0, 0, 1_000_000, "Steps after which the weights shift; 0 is never."),
    AGE(0, 0, 100_000, "Small writes that one object gets at once, at step 500."),
    FLOOD(0, 0, 1, "With 1, step 500 cuts every object into pieces and reads them all at once."),
    MAX_INFLIGHT(8, 1, 1024, "Operations in flight at once."),
    OBJECTS(4, 1, 1024, "Objects that the workload uses."),
    NAMES(0, 0, 1_000_000, "Seeds the objects' names, which then look alike; 0 is inode 1, stripes from 0."),
    DEVICE(0, 0, Integer.MAX_VALUE, "The number of the device."),
    CHECKSUM_DOUBLINGS(0, 0, 5, "Doubles the configuration's checksum block so often, up to 128 KiB."),
    IO_LATENCY(200, 10, 1_000_000, "Longest usual latency of a disk read or write, in microseconds."),
    FSYNC_LATENCY(2000, 100, 1_000_000, "Longest usual latency of an fsync, in microseconds."),
    STALLS(0, 0, 1000, "Disk requests per thousand that stall for up to 50 ms."),
    SLOW_FSYNC(0, 0, 1000, "Most disk events that an fsync lasts beyond the first, so that calls overlap it."),
    CACHE_SURVIVAL(50, 0, 100, "Percent of cached writes that survive a power loss."),
    CACHE_PATTERNS(0, 0, 100, "Percent of power losses that lose one cached write, the oldest ones, or an area's."),
    METADATA_KIB(16384, 36, 1 << 23, "Size of the metadata area."),
    JOURNAL_KIB(16384, 192, 65536, "Size of the journal or buffer area."),
    DATA_BLOCKS(1792, 1, 8192, "Size of the data area, in blocks of 128 KiB.");

    private static final int HEAVIEST_WEIGHT = 1_000_000;

    private final int standard;
    private final int min;
    private final int max;
    private final String description;

    Knob(int standard, String description) {
        this(standard, 0, HEAVIEST_WEIGHT, description);
    }

    Knob(int standard, int min, int max, String description) {
        this.standard = standard;
        this.min = min;
        this.max = max;
        this.description = description;
    }

    public static Knob ofLabel(String label) {
        return Labelled.find(List.of(values()), label)
                .orElseThrow(() -> new CannotRunException("unknown setting '" + label + "'"));
    }

    /** The value in a plain run. */
    public int standard() {
        return standard;
    }

    public int min() {
        return min;
    }

    public int max() {
        return max;
    }

    public String description() {
        return description;
    }

    /** Whether it is the weight of an action, as opposed to a percentage or a size. */
    public boolean isWeight() {
        return compareTo(P_CRASH) <= 0;
    }

    void check(int value) {
        CannotRunException.requireWithin("--" + label(), value, min, max);
    }
}
