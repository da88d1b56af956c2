package dev.powercut.worker.cluster;

import dev.powercut.engine.server.Addresses;
import dev.powercut.oracle.Promise;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Shape;
import dev.powercut.oracle.kv.ValueSizes;
import dev.powercut.oracle.kv.WriterHistory;
import dev.powercut.worker.load.EngineSpec;
import java.time.Duration;
import java.util.List;

/**
 * What the clients of one cluster are to do.
 *
 * @param edges whether keys and values are those at the edges. Those keys are alike in all seeds
 * @param writers 0 leaves it to the engine
 * @param readsMayLag whether a wrong answer counts only if it stays so
 * @param timeout the longest that one call gets
 * @param earlier what a cluster on the same directories was asked before
 */
public record ClientPlan(
        EngineSpec engine,
        Addresses servers,
        long seed,
        boolean edges,
        Promise promise,
        int writers,
        Shape.Fixed fixed,
        boolean readsMayLag,
        Duration timeout,
        List<WriterHistory.Call> earlier) {
    /** Every round ends with a read of each key through each node, so there are few. */
    public static final int KEYS = 60;

    /** The workload never ends. This only says how early its extremes and its compactions come. */
    private static final int OPERATIONS = 600;

    private static final int LARGEST_BATCH = 4;

    /** Whether the engine is opened once for each node. Its reads then come from that node's copy. */
    public static boolean isForOneNode(EngineSpec engine) {
        return engine.addressTexts().stream().anyMatch(Addresses::isForOneNode);
    }

    Shape shape(Contract contract) {
        ValueSizes sizes = fixed.sizes() != null || edges ? fixed.sizes() : Shape.USUAL_SIZES;
        Shape.Style style = edges ? Shape.Style.EDGES : Shape.Style.LONG;
        return new Shape(
                style, OPERATIONS, fixed.keys(), sizes, LARGEST_BATCH, Math.min(fixed.keys(), contract.writers()));
    }
}
