package dev.powercut.runner.report;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.Texts;
import dev.powercut.reports.run.RunOutcome;
import dev.powercut.runner.cli.Cli;
import dev.powercut.runner.cli.Output;
import dev.powercut.runner.cli.ShellCommand;
import dev.powercut.runner.plan.RunPlan;
import dev.powercut.runner.plan.SeedPlan;
import dev.powercut.runner.plan.Shard;
import dev.powercut.runner.process.Shutdown;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Does several runs one after the other. One that cannot go on costs the others nothing. */
public final class NamedRuns {
    private final Shard shard;
    private final List<Planned<?>> planned = new ArrayList<>();
    private final Map<String, Integer> turns = new LinkedHashMap<>();
    private final Map<String, RunOutcome> outcomes = new ConcurrentHashMap<>();
    private int nextTurn;
    private boolean concluded;

    private record Planned<R>(String name, SeedCommand<R> command, RunSubject subject, RunPlan plan) {}

    public NamedRuns(Shard shard) {
        this.shard = shard;
    }

    /** Takes a parsed command, and refuses whatever can be known to be wrong with it. One that is not due is only checked. */
    public void add(String name, SeedCommand<?> command, boolean due) {
        RunPlan whole = command.plan();
        RunSubject subject = command.subject();
        if (!due) {
            return;
        }
        command.seeds.requireRunSeed(shard, whole.runSeed() != null);
        SeedPlan part = new SeedPlan(whole.seeds().seeds(), shard, nextTurn);
        turns.put(name, nextTurn);
        nextTurn = (int) ((nextTurn + whole.seeds().size()) % shard.count());
        if (part.size() > 0) {
            RunPlan plan = new RunPlan(part, whole.runSeed(), whole.duration(), whole.failFast(), whole.arguments());
            planned.add(new Planned<>(name, command, subject, plan));
        }
    }

    /** Returns the exit status. {@code arguments} repeat all the runs. */
    public int run(List<String> arguments, ReportFiles files, Output output) {
        RunList list = new RunList(ShellCommand.line(arguments), turns);
        files.empty();
        if (output.wantsJson()) {
            output.json(list.json());
        }
        Shutdown.Registration onCtrlC = Shutdown.before(() -> conclude(list, files, output));
        try (onCtrlC) {
            for (Planned<?> run : planned) {
                output.print(Outcomes.heading(run.name()));
                runOne(run, files, output);
                output.print(output.isQuiet() ? "" : "\n");
            }
            return conclude(list, files, output);
        }
    }

    private <R> void runOne(Planned<R> run, ReportFiles files, Output output) {

        try {
            new LiveRun<>(run.name(), run.command(), run.subject(), run.plan(), files, output)
                    .run(outcome -> outcomes.put(run.name(), outcome));
        } catch (CannotRunException | IOException | UncheckedIOException e) {
            Shutdown.awaitIfItEnded(0); // Ctrl-C may be the cause.
            output.error(run.name() + ": " + Texts.explain(e));
            Cli.wrongCall(run.name() + ": " + Texts.explain(e));
            // What went wrong may have come after its last seed.
            outcomes.compute(
                    run.name(),
                    (name, ended) -> ended != null && ended.hasGaps() ? ended : unfinished(run, Texts.explain(e)));
        }
    }

    private static RunOutcome unfinished(Planned<?> run, String reason) {
        return new RunOutcome(
                run.name(), run.command().results(), run.subject().identityOf(run.plan()), List.of(), List.of(reason));
    }

    private synchronized int conclude(RunList list, ReportFiles files, Output output) {
        List<RunOutcome> ended = new ArrayList<>();
        for (Planned<?> run : planned) {
            ended.add(outcomes.computeIfAbsent(run.name(), name -> unfinished(run, "it was not started")));
        }
        Outcomes all = new Outcomes(list, ended, List.of());
        if (!concluded) {
            concluded = true;
            files.write(all);
            output.print(all.verdict());
        }
        return all.status();
    }
}
