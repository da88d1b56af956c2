package dev.powercut.runner.report;

import dev.powercut.reports.run.Results;
import dev.powercut.runner.cli.Command;
import dev.powercut.runner.cli.Output;
import dev.powercut.runner.plan.RunPlan;
import dev.powercut.runner.plan.SeedOptions;
import java.io.IOException;

/**
 * A command that runs seeds. The command line, {@code powercut.toml} and JUnit all give it words to parse, and then a
 * {@link SeedFeed}, so that an option is declared, checked and used in one place.
 *
 * @param <R> the result of one seed
 */
public abstract class SeedCommand<R> extends Command {
    protected final SeedOptions seeds;
    protected final ReportFiles reports;

    /** Each command describes {@code --seed} in its own way. */
    protected SeedCommand(String name, String seedDescription, String... description) {
        super(name, description);
        seeds = new SeedOptions(options, seedDescription);
        jsonOption();
        reports = new ReportFiles(options);
        options.goOnAtTheTop();
    }

    /** Always the same one. The feed adds to it. */
    public abstract Results<R> results();

    /** The seeds that the options ask for. */
    public abstract RunPlan plan();

    /** What is tested. It refuses whatever can be known to be wrong before the first seed, and changes nothing. */
    public abstract RunSubject subject();

    /** Gives the feed a result for each of its seeds, until that says to stop. */
    public abstract void runSeeds(SeedFeed<R> feed) throws IOException;

    /** What a console adds after the last seed. */
    protected void explain(SeedFeed<R> feed) {}

    @Override
    protected int run() throws IOException {
        RunPlan plan = plan();
        RunSubject subject = subject();
        Output output = output();
        reports.empty();
        return new LiveRun<>("", this, subject, plan, reports, output)
                .run(outcome -> reports.write(Outcomes.of(outcome)));
    }
}
