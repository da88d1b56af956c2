package dev.powercut.runner.campaign;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.torture.Round;
import dev.powercut.reports.run.RunType;
import dev.powercut.reports.torture.CampaignResults;
import dev.powercut.reports.torture.CampaignText;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.OutputRule.Use;
import dev.powercut.runner.engines.EngineOptions;
import dev.powercut.runner.plan.RunPlan;
import dev.powercut.runner.report.RunSubject;
import dev.powercut.runner.report.SeedCommand;
import dev.powercut.runner.report.SeedFeed;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** What the campaigns' commands share: a directory, an engine, and rounds that are the seeds of a run. */
public abstract class CampaignCommand extends SeedCommand<Round> {
    private static final int ROUNDS_SHOWN = 100;

    final Option<Path> dir = options.path(
                    "--dir", "DIR", Use.OUTPUT_DIRECTORY, null, "It works in a new directory under this one.")
            .required();
    final Option<Integer> rounds;
    private final CampaignResults results = new CampaignResults();

    private final RunType kind;
    private final EngineOptions engine;
    private final Option<Integer> timeout;

    CampaignCommand(RunType kind, String description, String roundsOption, String seedDescription) {
        super("torture " + kind.label(), seedDescription, description);
        this.kind = kind;
        rounds = options.integer(roundsOption, "N", null, "How many rounds. A round's number is its seed.")
                .atLeast(1)
                .incidental();
        engine = new EngineOptions(options);
        timeout = CampaignOptions.timeoutOption(options);

        footer("Exit status: 0 all is well, 1 a round failed, 2 no verdict.");
    }

    /** Takes {@code kill}, {@code bitflip} or {@code flakey}. */
    public static CampaignCommand named(String name) {
        return switch (name) {
            case "kill" -> new KillCommand();
            case "bitflip" -> new BitflipCommand();
            default -> new FlakeyCommand();
        };
    }

    abstract RunPlan planRounds();

    /** The options that can change a result, but for those that choose rounds. */
    List<String> decisiveOptions() {
        return options.decisive();
    }

    /** It makes the campaign's directory, so refuse a wrong call in {@link #planRounds}. */
    abstract Campaign campaign();

    final CampaignOptions campaignOptions(Promise promise, int writers) {
        return new CampaignOptions(engine, dir.get(), Duration.ofSeconds(timeout.get()), promise, writers);
    }

    @Override
    public final CampaignResults results() {
        return results;
    }

    /** A campaign always stops at its first failure. */
    @Override
    public final RunPlan plan() {
        RunPlan given = planRounds();
        return new RunPlan(given.seeds(), given.runSeed(), given.duration(), true, given.arguments());
    }

    @Override
    public final RunSubject subject() {
        List<String> words = new ArrayList<>(name());
        words.addAll(List.of("--dir", "DIR"));
        words.addAll(decisiveOptions());
        return new RunSubject(kind, engine.spec().title(), words, engine.spec().classPath());
    }

    @Override
    public final void runSeeds(SeedFeed<Round> feed) {
        long every = plan().duration() != null ? 1 : Math.max(1, feed.count() / ROUNDS_SHOWN);
        campaign().run(feed.seeds(), new Campaign.Listener() {
            @Override
            public boolean ended(Round round) {
                boolean shown = results.seeds() % every == 0 || round.failure() != null;
                return feed.add(round, shown ? CampaignText.progress(round) + "\n" : "");
            }

            @Override
            public void say(String line) {
                feed.print(line + "\n");
            }
        });
    }
}
