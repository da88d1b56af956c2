package dev.powercut.worker.torture;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.oracle.Promise;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.PlainWorkload;
import dev.powercut.oracle.kv.Shape;
import dev.powercut.oracle.kv.Workload;
import java.util.List;
import java.util.function.Supplier;

/**
 * What a fill does.
 *
 * @param writers the most threads; 0 leaves it to the engine
 * @param knowsEveryKey whether a scan may show no other keys than the ledger's
 */
public record FillPlan(long seed, int operations, Calls calls, Promise promise, int writers, boolean knowsEveryKey) {
    /** Which of an engine's calls are used. */
    public enum Calls {
        /** Single puts and deletes, and reads afterwards. */
        PLAIN,
        /** The same, and a scan afterwards. */
        PLAIN_AND_SCAN,
        /** All that it implements, in the shape that the seed picks. */
        ALL
    }

    /** As {@code torture fill} has it. */
    public static FillPlan plain(long seed, int operations) {
        return new FillPlan(seed, operations, Calls.PLAIN, Promise.DURABLE, 0, false);
    }

    boolean isShaped() {
        return calls == Calls.ALL;
    }

    Contract contractOf(KeyValueEngine engine) {
        Contract all = Contract.of(engine, promise, writers);
        boolean scans = calls == Calls.PLAIN_AND_SCAN && all.scans();
        return isShaped() ? all : new Contract(promise, false, false, promise == Promise.ORDERED, scans, false, 1);
    }

    public Supplier<Operation> workload(Contract contract) {
        if (!isShaped()) {
            return PlainWorkload.ofFill(seed);
        }
        List<Shape> shapes = Shape.draw(seed, contract, Shape.Fixed.NOTHING);
        // Every fifth round of a kill campaign ends in the open, so it must not always have the same shape.
        return new Workload(seed, shapes.get(Math.floorMod(seed - seed / 5, shapes.size())), contract);
    }
}
