package dev.powercut.oracle.torture;

import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Refusal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a fill ended.
 *
 * @param settled how many keys that earlier fills left in doubt it decided
 * @param refusals those that a campaign has confirmed
 * @param failure null unless the engine stopped it short
 */
public record FillResult(
        int settled,
        List<String> notes,
        List<Refusal> refusals,
        @Nullable Failure failure) {
    public static final FillResult NOTHING = new FillResult(0, List.of(), List.of(), null);

    public static FillResult of(Failure failure) {
        return new FillResult(0, List.of(), List.of(), failure);
    }

    /**
     * The engine threw, hung, ended its process or gave a wrong answer. The ledger has all that it acknowledged before.
     *
     * @param wrongAnswer null for the others
     */
    public record Failure(
            Stage stage, String reason, @Nullable Finding wrongAnswer) {}
}
