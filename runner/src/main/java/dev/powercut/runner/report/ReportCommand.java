package dev.powercut.runner.report;

import dev.powercut.reports.Texts;
import dev.powercut.reports.run.RunOutcome;
import dev.powercut.runner.cli.Cli;
import dev.powercut.runner.cli.Command;
import dev.powercut.runner.cli.Option;
import java.nio.file.Path;
import java.util.List;

/** {@code report FILE...}: the shards of a run, as if it had been one. */
public final class ReportCommand extends Command {
    private final Option<List<Path>> shards = options.parameters(
                    "FILE", Path.class, "The result lines of one or more shards; - is standard input.")
            .required();
    private final ReportFiles files = new ReportFiles(options);

    public ReportCommand() {
        super(
                "report",
                "Merges the --json files of a run into its summary and reports.",
                "It passes only if they hold every seed of one run, or of one call of run, each once.");
        footer("Exit status: 0 all passed, 1 a seed failed, 2 the files are not one whole run.");
    }

    @Override
    protected int run() {
        files.empty();
        Merge merge = new Merge(files);
        shards.get().forEach(shard -> merge.read(shard.toString()));
        Outcomes all = merge.conclude();
        files.write(all);
        for (RunOutcome run : all.runs()) {
            output().print(Texts.visible(Outcomes.heading(run.name())) + run.findings(quiet.get()));
            run.gaps().forEach(gap -> Cli.wrongCall(run.name().isEmpty() ? gap : run.name() + ": " + gap));
            if (run.results().seeds() > 0) {
                output().print(Texts.visible(run.text(quiet.get())));
            }
        }
        all.gaps().forEach(Cli::wrongCall);
        output().print(Texts.visible(all.verdict()));
        return all.status();
    }
}
