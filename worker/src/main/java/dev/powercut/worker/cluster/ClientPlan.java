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
import java.util.Objects;

/**
 * What the clients of one cluster are to do.
 *
 * @param writers 0 leaves it to the engine
 * @param readsMayLag whether a wrong answer counts only if it stays so
 * @param timeout the longest that one call gets
 * @param earlier what a cluster on the same directories was asked before
 */
public record ClientPlan(
        EngineSpec engine,
        Addresses servers,
        long seed,
        Promise promise,
        int writers,
        Shape.Fixed fixed,
        boolean readsMayLag,
        Duration timeout,
        List<WriterHistory.Call> earlier) {
    /** Every round ends with a read of each key through each node, so there are few. */
    public static final int KEYS = 60;

    /** Whether the engine is opened once for each node. Its reads then come from that node's copy. */
    public static boolean isForOneNode(EngineSpec engine) {
        return engine.addressTexts().stream().anyMatch(Addresses::isForOneNode);
    }

    Shape shape(Contract contract) {
        int keys = fixed.keys() > 0 ? fixed.keys() : KEYS;
        ValueSizes sizes = Objects.requireNonNullElse(fixed.sizes(), Shape.USUAL_SIZES);
        return new Shape(Shape.Style.LONG, 400, keys, sizes, 4, Math.min(keys, contract.writers()));
    }
}
