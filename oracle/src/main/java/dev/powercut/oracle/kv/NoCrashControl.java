package dev.powercut.oracle.kv;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides what an operation that threw means, by an experiment in a new directory with no crash behind it.
 *
 * <p>A refusal is a limit on size. So the engine must also throw on a put that is a little larger, to keys that it has
 * never seen. One that takes such a put has no limit there: it fails on overwrites, on deletes, at one exact size, or
 * after a crash.
 */
public final class NoCrashControl {
    private static final int BYTES_FOR_A_DELETE = 16;

    private final List<InputSize> limits = new CopyOnWriteArrayList<>();
    private final Set<Operation> notRefused = ConcurrentHashMap.newKeySet();

    /** Makes operations in a new directory. */
    public interface Trial {
        /** The first thing that went wrong or, failing that, the last refusal. */
        @Nullable
        Finding run(List<Operation> operations);
    }

    /** The history is the one in which the operation threw, or which led to the directory where it did. */
    public boolean isRefusal(Operation operation, Supplier<History> history, Trial trial) {
        InputSize size = InputSize.of(operation);
        if (limits.stream().anyMatch(size::reaches)) {
            return true;
        } else if (!operation.isUnusual() || notRefused.contains(operation)) {
            return false;
        }
        Operation put = largerPut(operation);
        // A large one may be refused only because the earlier writes have left no room for it.
        boolean refused = throwsOnLast(List.of(), put, trial)
                || (size.isLarge() && throwsOnLast(history.get().writtenBefore(operation), put, trial));
        if (refused) {
            limits.add(size);
        } else {
            notRefused.add(operation);
        }
        return refused;
    }

    /** Whether the writes that returned before it, and then the operation, go wrong by themselves. */
    public static boolean failsAnyway(Operation operation, History history, Trial trial) {
        Finding wrong = trial.run(followedBy(history.writtenBefore(operation), operation));
        return wrong != null && Refusal.operationOf(wrong) == null;
    }

    private static boolean throwsOnLast(List<Operation> earlier, Operation last, Trial trial) {
        return last.equals(Refusal.operationOf(trial.run(followedBy(earlier, last))));
    }

    private static List<Operation> followedBy(List<Operation> earlier, Operation last) {
        return Stream.concat(earlier.stream(), Stream.of(last)).toList();
    }

    private static Operation largerPut(Operation operation) {
        List<Edit> edits = new ArrayList<>();
        for (Edit edit : operation.edits()) {
            Value value = edit.value();
            int length = value == null ? BYTES_FOR_A_DELETE : value.length();
            length += length > Shape.USUAL_SIZES.max() ? length / 16 : 0;
            String key = unusedKeyLike(edit.key()) + (edit.key().length() > InputSize.LONGEST_USUAL_KEY ? "---" : "");
            edits.add(new Edit(
                    key,
                    new Value(
                            Value.identity(key, operation.index()),
                            length,
                            value == null ? Value.Texture.NOISE : value.texture())));
        }
        if (edits.size() > InputSize.LARGEST_USUAL_BATCH) {
            edits.add(new Edit("one-more", new Value(1, BYTES_FOR_A_DELETE, Value.Texture.NOISE)));
        }
        Operation.Verb kind = operation.writes() ? operation.kind() : Operation.Verb.WRITE;
        return new Operation(operation.index(), operation.writer(), kind, edits);
    }

    /** As long as the key. A workload's keys start with a digit, k or s, and this one never does. */
    static String unusedKeyLike(String key) {
        char first = key.charAt(0);
        return (char) (Character.isDigit(first) ? 'a' + first - '0' : first + 1) + key.substring(1);
    }
}
