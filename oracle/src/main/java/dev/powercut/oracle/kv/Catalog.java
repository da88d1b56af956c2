package dev.powercut.oracle.kv;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Numbers the keys of some operations, and each key's values, so that a {@link Snapshot} is an array of numbers. */
public final class Catalog {
    /** One key. Of operations that wrote equal bytes, the first stands for all. A ledger may have millions. */
    private static final class Key {
        final String name;
        Value[] values = new Value[1];
        Operation[] writtenBy = new Operation[1];
        int count;
        int writer;

        Key(String name) {
            this.name = name;
        }

        void add(Value value, Operation operation) {
            if (count == values.length) {
                values = Arrays.copyOf(values, 2 * count);
                writtenBy = Arrays.copyOf(writtenBy, 2 * count);
            }
            values[count] = value;
            writtenBy[count++] = operation;
        }
    }

    private final List<Key> keys = new ArrayList<>();
    private final Map<String, Integer> numbers = new HashMap<>();
    private final boolean complete;

    /** Unless it is {@code complete}, the engine may hold other keys too, which a scan may show. */
    public Catalog(boolean complete) {
        this.complete = complete;
    }

    public Catalog(List<Operation> operations, boolean complete) {
        this(complete);
        for (Operation operation : operations) {
            operation.edits().forEach(edit -> add(addKey(edit.key()), operation, edit.value()));
        }
    }

    /** Returns the key's number. */
    int addKey(String key) {
        Integer known = numbers.putIfAbsent(key, keys.size());
        if (known != null) {
            return known;
        }
        keys.add(new Key(key));
        return keys.size() - 1;
    }

    /** Returns the answer that stands for the value. */
    int add(int number, Operation operation, @Nullable Value value) {
        Key key = keys.get(number);
        key.writer = operation.writer();
        int answer = answerFor(number, value);
        if (value == null || answer >= 0) {
            return answer;
        }
        key.add(value, operation);
        return key.count - 1;
    }

    int answerFor(int key, @Nullable Value value) {
        if (value == null) {
            return Snapshot.ABSENT;
        }
        Key known = keys.get(key);
        for (int i = known.count - 1; i >= 0; i--) {
            if (known.values[i].equals(value)) {
                return i;
            }
        }
        return Snapshot.ODD;
    }

    /** The answer that these bytes are, once every one of them is compared. */
    int identify(int key, byte @Nullable [] bytes) {
        if (bytes == null) {
            return Snapshot.ABSENT;
        }
        Key known = keys.get(key);
        for (int i = known.count - 1; i >= 0; i--) {
            if (known.values[i].matches(bytes)) {
                return i;
            }
        }
        return Snapshot.ODD;
    }

    /** Bytes that nobody wrote to this key, beside the value that they are most like. */
    String describeForeign(int key, byte[] bytes) {
        String text = bytes.length + " bytes that no operation wrote";
        if (bytes.length > 0 && new Value(0, bytes.length, Value.Texture.ZEROS).matches(bytes)) {
            return text + ", all zeros";
        }
        Key known = keys.get(key);
        int nearest = -1;
        int common = 1;
        for (int i = 0; i < known.count; i++) {
            int prefix = known.values[i].commonPrefix(bytes);
            nearest = prefix > common ? i : nearest;
            common = Math.max(common, prefix);
        }
        if (nearest < 0) {
            return text;
        }
        boolean zeros = common < bytes.length
                && IntStream.range(common, Math.min(bytes.length, common + 8)).allMatch(i -> bytes[i] == 0);
        return text + ": those of operation " + writtenBy(key, nearest).index() + " up to byte " + common
                + (zeros ? ", then zeros" : "");
    }

    public int size() {
        return keys.size();
    }

    public String key(int number) {
        return keys.get(number).name;
    }

    /** Returns -1 for a key that no operation names. */
    public int numberOf(String key) {
        return numbers.getOrDefault(key, -1);
    }

    boolean isComplete() {
        return complete;
    }

    int writerOf(int key) {
        return keys.get(key).writer;
    }

    @Nullable
    Value value(int key, int answer) {
        return answer < 0 ? null : keys.get(key).values[answer];
    }

    Operation writtenBy(int key, int answer) {
        return keys.get(key).writtenBy[answer];
    }

    String describe(int key, int answer) {
        return answer < 0 ? "absent" : Finding.effect(writtenBy(key, answer), key(key));
    }
}
