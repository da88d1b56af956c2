package dev.powercut.runner.campaign;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Promise;
import dev.powercut.reports.run.RunType;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.plan.RunPlan;
import java.util.List;
import java.util.stream.Stream;

final class BitflipCommand extends CampaignCommand {
    private final Option<Integer> operations = options.integer(
                    "--ops", "M", BitflipCampaign.DEFAULT_OPERATIONS, "Operations of the fill.")
            .atLeast(1);

    BitflipCommand() {
        super(
                RunType.BITFLIP,
                "Flips random bytes of a filled directory, one at a time, and demands that verify reports each.",
                "--flips",
                "Decides the fill and, with a round's number, its flip. Default: " + BitflipCampaign.DEFAULT_SEED
                        + ".");
    }

    /** Here {@code --seed} chooses no round. */
    @Override
    List<String> decisiveOptions() {
        return Stream.concat(options.decisive().stream(), seeds.seed.asGiven().stream())
                .toList();
    }

    @Override
    RunPlan planRounds() {
        if (seeds.seed.isGiven() && !seeds.seed.get().matches("[-+]?[0-9]{1,18}")) {
            throw new CannotRunException("--seed takes a whole number, not '" + seeds.seed.get() + "'");
        }
        return seeds.planOfRounds(rounds, false);
    }

    @Override
    Campaign campaign() {
        long seed = seeds.seed.isGiven() ? Long.parseLong(seeds.seed.get()) : BitflipCampaign.DEFAULT_SEED;
        return new BitflipCampaign(campaignOptions(Promise.DURABLE, 0), seed, operations.get());
    }
}
