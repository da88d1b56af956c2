package dev.powercut.oracle.kv;

import dev.powercut.oracle.random.SeededRandom;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** An endless stream of operations that follows from a seed, a shape and what the engine can do. */
public final class Workload implements Supplier<Operation> {
    private static final int DELETE_PERCENT = 18;
    private static final int LARGE = 256 << 10;

    /** Unusual lengths end after this many bytes, so that more operations do not mean ever more MiB. */
    private static final long MOST_UNUSUAL_BYTES = 4 << 20;

    private static final int[] KEY_LENGTHS = {2, 3, 15, 16, 63, 64, 65, 127, 128, 129, 130};

    private static final int LONGEST_KEY = 200;
    private static final int LONGEST_EDGE_VALUE = 1 << 16;

    private final long seed;
    private final Shape shape;
    private final Contract contract;
    private final SeededRandom random;
    private final List<List<String>> keysByWriter = new ArrayList<>();
    private final Set<String> present = new HashSet<>();

    /** The extremes of the shape that are still to come. Chance alone would leave some out at any one seed. */
    private final Deque<Integer> dueLengths = new ArrayDeque<>();

    private final Deque<Operation.Verb> dueLargestBatches = new ArrayDeque<>();

    /** The key that was deleted last, until it is read. A short workload would seldom read one by chance. */
    private String unreadDelete = "";

    private int keys;
    private int nextIndex;
    private int lastExtreme = -1;
    private long unusualBytes;

    /** It changes now and then, so that there are long runs both of unsynced writes and of durable ones. */
    private int unsyncedPercent;

    public Workload(long seed, Shape shape, Contract contract) {
        this.seed = seed;
        this.shape = shape;
        this.contract = contract;
        random = new SeededRandom(SeededRandom.mix(seed) + shape.style().name().hashCode());
        for (int writer = 0; writer < shape.writers(); writer++) {
            keysByWriter.add(new ArrayList<>());
        }
        ValueSizes sizes = shape.sizes();
        if (sizes != null) {
            dueLengths.addAll(List.of(sizes.min(), sizes.max()));
        } else if (shape.style() == Shape.Style.EDGES) {
            dueLengths.addAll(List.of(0, 1, LONGEST_EDGE_VALUE - 1, LONGEST_EDGE_VALUE, LONGEST_EDGE_VALUE + 1));
        } else {
            dueLengths.addAll(List.of((1 << 20) + 1 + random.below(4096), LARGE));
        }
        if (contract.batches()) {
            dueLargestBatches.add(Operation.Verb.COMMIT);
            dueLargestBatches.addAll(contract.unsynced() ? List.of(Operation.Verb.UNSYNCED) : List.of());
        }
    }

    @Override
    public Operation get() {
        int index = nextIndex++;
        int writer = random.below(shape.writers());
        List<String> own = keysByWriter.get(writer);
        if (contract.unsynced() && index > 0 && random.oneIn(8)) {
            unsyncedPercent = List.of(0, 50, 50, 100, 100).get(random.below(5));
        }
        int roll = own.isEmpty() ? 100 : random.below(100);
        if (contract.compacts() && compactsAt(index)) {
            return new Operation(index, writer, Operation.Verb.COMPACT, List.of());
        } else if (isTimeForExtremes(index) && !dueLargestBatches.isEmpty()) {
            return largestBatch(index, writer, dueLargestBatches.remove());
        } else if (roll < 8) {
            String key = own.get(random.below(own.size()));
            key = own.contains(unreadDelete) && !present.contains(unreadDelete) ? unreadDelete : key;
            unreadDelete = key.equals(unreadDelete) ? "" : unreadDelete;
            return new Operation(index, writer, Operation.Verb.READ, List.of(new Edit(key, null)));
        } else if (roll < 10 && contract.scans() && random.oneIn(1 + keys / 100)) {
            return new Operation(index, writer, Operation.Verb.SCAN, List.of());
        } else if (roll >= 10 && roll < 10 + unsyncedPercent / 8) {
            return new Operation(index, writer, Operation.Verb.SYNC, List.of());
        }
        return write(index, writer);
    }

    /** Twice only, so that what the engine does by itself has time to go wrong. */
    private boolean compactsAt(int index) {
        return index > 1 && (index == shape.operations() / 4 || index == shape.operations() * 5L / 8);
    }

    /** Early, since a recording may end before its workload does. */
    private boolean isTimeForExtremes(int index) {
        return index > shape.operations() / 16;
    }

    private Operation largestBatch(int index, int writer, Operation.Verb kind) {
        List<String> own = keysByWriter.get(writer);
        while (own.size() < Math.min(shape.largestBatch(), shape.keys() / shape.writers())) {
            own.add(name(keys++));
        }
        List<Edit> edits = own.stream()
                .limit(shape.largestBatch())
                .map(key -> edit(key, index))
                .toList();
        return new Operation(index, writer, kind, edits);
    }

    private Operation write(int index, int writer) {
        boolean batchesOnly = shape.style() == Shape.Style.BATCHES;
        boolean isBatch =
                contract.batches() && (batchesOnly || random.percent(shape.style() == Shape.Style.LONG ? 10 : 30));
        boolean small = shape.largestBatch() > 8 && isBatch && !batchesOnly && !random.oneIn(25);
        int size = isBatch ? random.between(2, small ? 4 : shape.largestBatch()) : 1;
        Map<String, Edit> edits = new LinkedHashMap<>();
        for (int i = 0; i < size; i++) {
            edits.computeIfAbsent(key(writer), key -> edit(key, index));
        }
        Operation.Verb kind = random.percent(unsyncedPercent)
                ? Operation.Verb.UNSYNCED
                : isBatch ? Operation.Verb.COMMIT : Operation.Verb.WRITE;
        return new Operation(index, writer, kind, List.copyOf(edits.values()));
    }

    private String key(int writer) {
        List<String> own = keysByWriter.get(writer);
        int newPercent = shape.style() == Shape.Style.LONG || shape.style() == Shape.Style.BATCHES ? 85 : 30;
        if (own.isEmpty() || (own.size() < shape.keys() / shape.writers() && random.percent(newPercent))) {
            own.add(name(keys++));
            return own.get(own.size() - 1);
        }
        return own.get(random.below(own.size()));
    }

    /** Edge keys share all but their end, or one is the start of the other. */
    private String name(int number) {
        if (shape.style() != Shape.Style.EDGES) {
            return PlainWorkload.keyPrefix(seed) + number;
        }
        int length = switch (number / 2) {
            case 1 -> LONGEST_KEY;
            case 2 -> 1;
            default -> KEY_LENGTHS[Math.floorMod(seed + 5L * (number / 2), KEY_LENGTHS.length)];
        };
        String end = number % 2 == 0 && number < 2 * KEY_LENGTHS.length ? "" : Integer.toString(number);
        return "k".repeat(Math.max(0, length - end.length())) + end;
    }

    private Edit edit(String key, int index) {
        // An engine may skip a delete that changes nothing, and with it the sync of what came before.
        boolean mayDelete = present.contains(key) || (!contract.unsynced() && index > 0 && random.oneIn(4));
        if (mayDelete && random.percent(DELETE_PERCENT)) {
            unreadDelete = present.remove(key) ? key : unreadDelete;
            return new Edit(key, null);
        }
        present.add(key);
        Value.Texture texture = shape.style() == Shape.Style.USUAL || random.percent(70)
                ? Value.Texture.NOISE
                : random.oneIn(2) && shape.style() != Shape.Style.WRITERS
                        ? Value.Texture.ZEROS
                        : Value.Texture.COMPRESSIBLE;
        ValueSizes sizes = shape.sizes();
        int length = sizes != null ? sizes.pick(random.nextLong()) : unusualLength();
        // One to an operation, so that an engine which refuses one extreme is still given the others.
        if (isTimeForExtremes(index) && index != lastExtreme && !dueLengths.isEmpty()) {
            lastExtreme = index;
            length = dueLengths.remove();
        }
        return new Edit(key, new Value(Value.identity(key, index) + seed, length, texture));
    }

    private int unusualLength() {
        int length;
        if (unusualBytes > MOST_UNUSUAL_BYTES || random.percent(shape.style() == Shape.Style.LARGE ? 40 : 10)) {
            return Shape.USUAL_SIZES.pick(random.nextLong());
        } else if (shape.style() == Shape.Style.LARGE) {
            length = LARGE + random.below(LARGE);
        } else if (random.percent(12)) {
            length = 0;
        } else {
            // A little less than a power of two, a record with its header comes to just that.
            int off = random.oneIn(3) ? -random.below(48) : random.between(-1, 1);
            length = Math.max(1, (1 << random.below(17)) + off);
        }
        unusualBytes += length;
        return length;
    }
}
