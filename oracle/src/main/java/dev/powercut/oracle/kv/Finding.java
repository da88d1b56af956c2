package dev.powercut.oracle.kv;

import dev.powercut.engine.api.DamageException;
import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * One broken promise.
 *
 * @param key null when the open, a scan or the scrub failed
 * @param file null when the engine does not say where; then {@code offset} means nothing
 * @param due the operation that the key had to show or, with no key, that had to return
 * @param shown the operation whose value it showed instead
 */
public record Finding(
        Verdict verdict,
        Guarantee broken,
        @Nullable String key,
        String expected,
        String actual,
        @Nullable String file,
        long offset,
        @Nullable Operation due,
        @Nullable Operation shown) {
    /** Causes can form a ring. */
    private static final int DEEPEST_CAUSE = 20;

    static Finding of(Verdict verdict, Guarantee broken, @Nullable String key, String expected, String actual) {
        return new Finding(verdict, broken, key, expected, actual, null, 0, null, null);
    }

    /** For a failure in words, such as a hang or the end of a process. */
    public static Finding failed(String expected, String failure) {
        return of(Verdict.DAMAGED, Guarantee.INTEGRITY, null, expected, failure);
    }

    /** For a call that threw or reported {@code failure}; {@code key} is the one that it read, if any. */
    public static Finding failed(@Nullable String key, String expected, Throwable failure) {
        return failure instanceof DamageException damage
                ? of(Verdict.DAMAGED, Guarantee.INTEGRITY, key, expected, damage.problem())
                        .at(damage.file(), damage.offset())
                : of(Verdict.DAMAGED, Guarantee.INTEGRITY, key, expected, describe(failure));
    }

    /** Words an engine's exception with its root cause: a JDBC driver's own message may only point to that. */
    public static String describe(Throwable failure) {
        Throwable root = failure;
        for (int depth = 0; root.getCause() != null && depth < DEEPEST_CAUSE; depth++) {
            root = root.getCause();
        }
        String text = failure.toString();
        return failure.getCause() == null || text.contains(String.valueOf(root.getMessage()))
                ? text
                : text + ", caused by " + root;
    }

    static String effect(@Nullable Operation operation, String key) {
        if (operation == null) {
            return "absent";
        }
        Value value = operation.valueOf(key);
        return value == null
                ? "absent (deleted by operation " + operation.index() + ")"
                : "the " + value.length()
                        + (value.texture() == Value.Texture.ZEROS && value.length() > 0 ? " zero" : "")
                        + (value.length() == 1 ? " byte" : " bytes") + " of operation " + operation.index();
    }

    /** The operation that threw, if that is all that is wrong. */
    public @Nullable Operation thrownBy() {
        return key == null ? due : null;
    }

    public Finding at(String otherFile, long otherOffset) {
        return new Finding(verdict, broken, key, expected, actual, otherFile, otherOffset, due, shown);
    }

    public Finding withActual(String text) {
        return new Finding(verdict, broken, key, expected, text, file, offset, due, shown);
    }

    Finding expecting(String text, @Nullable Operation operation) {
        return new Finding(verdict, broken, key, text, actual, file, offset, operation, shown);
    }
}
