package dev.powercut.reports.chaos;

import dev.powercut.oracle.chaos.evidence.TimelineEvent;
import dev.powercut.oracle.chaos.result.Count;
import dev.powercut.oracle.chaos.result.Failure;
import dev.powercut.oracle.chaos.result.SeedResult;
import dev.powercut.oracle.chaos.world.Configuration;

/** One seed as text. Each piece ends with a line break. */
public final class ChaosText {
    private ChaosText() {}

    /** {@code store} is the user's class, or empty for the built-in stores. */
    public static String heading(String store, long seed, Configuration configuration, int steps, String world) {
        return "-- chaos " + (store.isEmpty() ? storeName(configuration) : store) + " seed=" + seed + " steps=" + steps
                + " " + describe(configuration) + "\n" + (world.isEmpty() ? "" : "world: " + world + "\n");
    }

    public static String storeName(Configuration configuration) {
        return configuration.journalStore() ? "v1" : "v2";
    }

    /** All but the store. */
    public static String describe(Configuration configuration) {
        return "fsync=" + (configuration.volatileCache() ? 1 : 0) + " csum_block=" + configuration.checksumBlock()
                + " writes=" + (configuration.instantWrites() ? "instant" : "two-phase");
    }

    public static String verdict(SeedResult result) {
        Failure failure = result.failure();
        if (failure != null) {
            return "FAIL: " + failure.check() + (failure.step() > 0 ? " at step " + failure.step() : "") + "\n"
                    + failure.message().indent(2) + "  reproduce: " + failure.reproduce() + "\n";
        }
        return "OK: " + result.count(Count.WRITES) + " writes (" + result.count(Count.REFUSED)
                + " refused with EAGAIN), " + result.count(Count.DELETES) + " deletes, " + result.count(Count.SYNCS)
                + " syncs, " + result.count(Count.STABILIZES) + " stabilizes, " + result.count(Count.ROLLBACKS)
                + " rollbacks, " + result.count(Count.CRASHES) + " crashes, " + result.count(Count.RESTARTS)
                + " clean restarts, " + result.count(Count.VERIFIED_READS) + " verified reads, "
                + result.count(Count.DISK_OPS) + " disk ops\n"
                + (result.endedEarly().isEmpty() ? "" : "  ended early: " + result.endedEarly() + "\n");
    }

    public static String trace(TimelineEvent event) {
        String time = Long.toString(event.micros());
        String kind = event.kind().label();
        return " ".repeat(Math.max(0, 10 - time.length())) + time + " us  " + kind + " ".repeat(14 - kind.length())
                + event.text() + (event.duration() > 0 ? ", takes " + event.duration() + " us" : "") + "\n";
    }
}
