package dev.powercut.oracle.kv;

import dev.powercut.oracle.random.SeededRandom;
import java.util.function.Supplier;

/**
 * Single puts and deletes, as {@code torture fill} runs them. It must never change: ledgers and kept findings of
 * format 1 hold only its seed.
 */
public final class PlainWorkload implements Supplier<Operation> {
    private final String keyPrefix;
    private final int mostKeys;
    private final int newKeyPercent;
    private final int deletePercent;
    private final ValueSizes sizes;
    private final SeededRandom random;
    private int keys;
    private int nextIndex;

    /** What is neither a new key nor a delete is an overwrite. Both pick among all keys so far, deleted ones too. */
    public PlainWorkload(long seed, int mostKeys, int newKeyPercent, int deletePercent, ValueSizes sizes) {
        this.keyPrefix = keyPrefix(seed);
        this.mostKeys = mostKeys;
        this.newKeyPercent = newKeyPercent;
        this.deletePercent = deletePercent;
        this.sizes = sizes;
        this.random = new SeededRandom(seed);
    }

    /** A number follows it in each key. */
    public static String keyPrefix(long seed) {
        return "s" + seed + "-k";
    }

    public static PlainWorkload ofFill(long seed) {
        return new PlainWorkload(seed, Integer.MAX_VALUE, 80, 5, ValueSizes.FILL);
    }

    @Override
    public Operation get() {
        int index = nextIndex++;
        int roll = random.below(100);
        boolean isNew = keys == 0 || (roll < newKeyPercent && keys < mostKeys);
        String key = keyPrefix + (isNew ? keys++ : random.below(keys));
        return Operation.write(index, key, !isNew && roll >= 100 - deletePercent ? null : sizes.valueOf(key, index));
    }
}
