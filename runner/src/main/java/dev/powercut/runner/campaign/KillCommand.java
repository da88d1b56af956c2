package dev.powercut.runner.campaign;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.run.RunType;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.engines.PromiseOptions;
import dev.powercut.runner.plan.RunPlan;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class KillCommand extends CampaignCommand {
    private final PromiseOptions promise = new PromiseOptions(options);
    private final Option<Integer> jobs = options.integer("--jobs", "N", 1, "Directories at a time.")
            .between(1, 256)
            .incidental();
    private final Option<String> maxBytes = options.text(
            "--max-bytes",
            "SIZE",
            (KillCampaign.DEFAULT_MAX_BYTES >> 20) + "M",
            "Past this size, after a passed verify, a fresh directory starts; 0 is never.");
    private final Option<String> startBytes =
            options.text("--start-bytes", "SIZE", "0", "Fill each directory to this size before its first round.");
    private final Option<Boolean> requirePhases =
            options.flag("--require-phases", "End with status 2 unless a kill landed in every phase of the engine.");

    KillCommand() {
        super(
                RunType.KILL,
                "Kills fills with SIGKILL at random moments, and verifies after each kill.",
                "--rounds",
                "The first round. Default: 1.");
    }

    @Override
    RunPlan planRounds() {
        if (bytes(startBytes) >= bytes(maxBytes) && bytes(maxBytes) != 0) {
            throw new CannotRunException("--start-bytes must be below --max-bytes, or that must be 0");
        }
        return seeds.planOfRounds(rounds, true);
    }

    @Override
    Campaign campaign() {
        return new KillCampaign(
                campaignOptions(promise.promise(), promise.writers()),
                new KillCampaign.Settings(jobs.get(), bytes(maxBytes), bytes(startBytes), requirePhases.get()));
    }

    /** Reads a size such as {@code 1000}, {@code 64M} or {@code 2GiB}. Its units are powers of 1024. */
    private static long bytes(Option<String> option) {
        Matcher size = Pattern.compile("([0-9]{1,18})(?:([KMG])(?:IB)?)?")
                .matcher(option.get().toUpperCase(Locale.ROOT));
        if (size.matches()) {
            long number = Long.parseLong(size.group(1));
            int shift = size.group(2) == null ? 0 : 10 * (1 + "KMG".indexOf(size.group(2)));
            if (shift < Long.numberOfLeadingZeros(number)) {
                return number << shift;
            }
        }
        throw new CannotRunException(option.name() + ": '" + option.get() + "' is not a size such as 1000, 64M or 2G");
    }
}
