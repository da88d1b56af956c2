package dev.powercut.oracle.kv;

import org.jspecify.annotations.Nullable;

/**
 * A kind of unusual input that an engine has refused by throwing, as a {@link NoCrashControl} has confirmed.
 *
 * @param what all that is unusual in the input, such as {@code large values or long keys}
 * @param example one such call, and what it threw
 */
public record Refusal(String what, String example) {
    public static Refusal of(Driver.Stop thrown) {
        Operation operation = thrown.operation();
        return new Refusal(
                InputSize.of(operation).unusual(),
                operation.describe() + ": " + thrown.finding().actual());
    }

    /** The operation that threw, if that is what the finding is about, and it may be refused. */
    public static @Nullable Operation operationOf(@Nullable Finding finding) {
        Operation thrown = finding == null ? null : finding.thrownBy();
        return thrown != null && thrown.isUnusual() ? thrown : null;
    }
}
