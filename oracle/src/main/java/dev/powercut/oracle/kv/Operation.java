package dev.powercut.oracle.kv;

import static dev.powercut.oracle.image.RawNames.quote;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One call of an engine.
 *
 * @param index its place in its workload, from 0
 * @param writer the thread that makes it, from 0. No two writers of a workload share a key
 * @param edits what it writes; for a read, the key
 */
public record Operation(int index, int writer, Verb kind, List<Edit> edits) {
    private static final int LONGEST_KEY_SHOWN = 40;

    /** Ledgers store these by position. */
    public enum Verb {
        /** A put or a delete. */
        WRITE,
        COMMIT,
        UNSYNCED,
        SYNC,
        COMPACT,
        READ,
        SCAN
    }

    /** A put or, with a null value, a delete by the first writer. */
    public static Operation write(int index, String key, @Nullable Value value) {
        return new Operation(index, 0, Verb.WRITE, List.of(new Edit(key, value)));
    }

    public boolean writes() {
        return kind == Verb.WRITE || kind == Verb.COMMIT || kind == Verb.UNSYNCED;
    }

    /** Whether it has a key, a value or a number of changes that an engine may refuse. */
    public boolean isUnusual() {
        return !InputSize.of(this).unusual().isEmpty();
    }

    /** Whether it goes at least as far as the other, in all that is unusual about that. */
    public boolean reaches(Operation other) {
        return InputSize.of(this).reaches(InputSize.of(other));
    }

    /** What it leaves in a key that it names. */
    public @Nullable Value valueOf(String key) {
        for (Edit edit : edits) {
            if (edit.key().equals(key)) {
                return edit.value();
            }
        }
        return null;
    }

    public long bytes() {
        long bytes = 0;
        for (Edit edit : edits) {
            Value value = edit.value();
            bytes += value == null ? 0 : value.length();
        }
        return bytes;
    }

    /** The call, as a timeline shows it. */
    public String describe() {
        return switch (kind) {
            case WRITE -> describe(edits.get(0));
            case COMMIT -> "commit of " + edits.size() + (edits.size() == 1 ? " change" : " changes");
            case UNSYNCED ->
                "unsynced " + (edits.size() == 1 ? describe(edits.get(0)) : "batch of " + edits.size() + " changes");
            case READ -> "get " + quote(shortened(edits.get(0).key()));
            case SYNC, COMPACT, SCAN -> kind.name().toLowerCase(Locale.ROOT);
        };
    }

    private static String describe(Edit edit) {
        Value value = edit.value();
        String key = quote(shortened(edit.key()));
        return value == null ? "delete " + key : "put " + key + ", " + value.length() + " bytes";
    }

    /** A long key differs from its neighbours only at its end. */
    public static String shortened(String key) {
        return key.length() <= LONGEST_KEY_SHOWN
                ? key
                : key.substring(0, 12) + "...(" + key.length() + " bytes)..." + key.substring(key.length() - 8);
    }
}
