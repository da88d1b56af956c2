package dev.powercut.worker.supervisor;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a machine tells the runner, besides events, intents and remarks. */
public sealed interface Notice {
    /** One message from the supervisor: what a machine has to tell, in order. */
    record Batch(int machine, List<Record> notices) {}

    /** The value is null if the order has failed, for the {@code problem}. */
    record Answered(long ticket, @Nullable Object value, String problem) implements Notice {}

    sealed interface OfCommand extends Notice {
        int command();
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Printed(int command, boolean isError, byte[] bytes) implements OfCommand {}

    /**
     * The command's first process has ended.
     *
     * @param status as a shell gives it
     * @param left the names of its other processes that still run
     */
    record Exited(int command, int status, List<String> left) implements OfCommand {}

    /** All its processes have ended, and all their output has come. */
    record Gone(int command) implements OfCommand {}

    record LifeBegan(boolean anew) implements Notice {}

    /** The machine has no processes any more, and takes no orders. */
    record Broke(String problem) implements Notice {}
}
