package dev.powercut.runner.campaign;

import dev.powercut.reports.run.RunType;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.engines.PromiseOptions;
import dev.powercut.runner.plan.RunPlan;

final class FlakeyCommand extends CampaignCommand {
    private final PromiseOptions promise = new PromiseOptions(options);
    private final Option<Boolean> periodic = options.flag(
            "--periodic",
            "A lying disk, which drops writes one second in four. Only corrupt answers fail. Needs device-mapper.");

    FlakeyCommand() {
        super(
                RunType.FLAKEY,
                "Cuts the power of an ext4 image under a running fill, and verifies after each cut. Needs root.",
                "--rounds",
                "The first round. Default: 1.");
    }

    @Override
    RunPlan planRounds() {
        return seeds.planOfRounds(rounds, true);
    }

    @Override
    Campaign campaign() {
        return new FlakeyCampaign(campaignOptions(promise.promise(), promise.writers()), periodic.get());
    }
}
