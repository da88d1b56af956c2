package dev.powercut.runner.report;

import dev.powercut.engine.RunClock;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.Texts;
import dev.powercut.reports.json.JsonFields;
import dev.powercut.reports.run.EarlyEnd;
import dev.powercut.reports.run.Results;
import dev.powercut.reports.run.RunIdentity;
import dev.powercut.reports.run.RunOutcome;
import dev.powercut.reports.run.RunStamp;
import dev.powercut.runner.cli.Cli;
import dev.powercut.runner.cli.ExitStatus;
import dev.powercut.runner.cli.Output;
import dev.powercut.runner.plan.Durations;
import dev.powercut.runner.plan.RunPlan;
import dev.powercut.runner.process.OwnJvm;
import dev.powercut.runner.process.Shutdown;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A run under way. It takes each seed's result, says when to stop, and ends with the summary and an outcome
 * however it ends: by its plan, by an error or by Ctrl-C.
 *
 * @param <R> the result of one seed
 */
final class LiveRun<R> implements SeedFeed<R> {
    private final String name;
    private final SeedCommand<R> command;
    private final Results<R> results;

    private final RunPlan plan;
    private final RunIdentity identity;
    private final String runId;
    private final Output output;
    private final long plannedSeeds;
    private final long start = RunClock.nanoTime();
    private @Nullable EarlyEnd earlyEnd;
    private boolean concluded;

    /** With {@code --quiet}: what is said of the findings, which come at the end. Null while the seeds run. */
    private @Nullable StringBuilder explanations;

    /** A run by itself has the empty name. */
    LiveRun(String name, SeedCommand<R> command, RunSubject subject, RunPlan plan, ReportFiles files, Output output) {
        this.name = name;
        this.command = command;
        this.results = files.prepared(command.results());
        this.plan = plan;
        this.identity = subject.identityOf(plan);
        this.runId = identity.id();
        this.output = output;
        this.plannedSeeds = plan.seeds().size();
    }

    /** Returns the exit status. {@code ending} is called once, however the run ends. */
    int run(Consumer<RunOutcome> ending) throws IOException {
        Shutdown.Registration onCtrlC = Shutdown.before(() -> concludeInterrupted(ending));
        try (onCtrlC) {
            try {
                print(plan.runSeed() == null ? "" : "Random seeds from --run-seed " + plan.runSeed() + "\n");
                command.runSeeds(this);
                explanations = new StringBuilder();
                command.explain(this);
                JsonFields summary = output.wantsJson() ? results.summaryJson() : null;
                if (summary != null) {
                    output.json(named(summary));
                }
                String noVerdict = results.noVerdict();
                if (noVerdict != null) {
                    throw new CannotRunException(noVerdict);
                }
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                Shutdown.awaitIfUnderWay();
                conclude(ending, List.of(Texts.explain(e)), results.seeds() > 0);
                throw e;
            }
            Shutdown.awaitIfUnderWay();
            conclude(ending, List.of(), true);
            return results.failed() == 0 ? ExitStatus.PASSED : ExitStatus.FAILED;
        }
    }

    @Override
    public Iterator<Long> seeds() {
        return plan.seeds().iterator();
    }

    @Override
    public long count() {
        return plannedSeeds;
    }

    @Override
    public void print(String text) {
        if (!output.isQuiet()) {
            output.print(text);
        } else if (explanations != null) {
            explanations.append(text);
        }
    }

    @Override
    public void progress(String line) {
        output.progress(line);
    }

    @Override
    public boolean add(R result, String text) {
        Shutdown.awaitIfUnderWay();
        synchronized (this) {
            if (!concluded) {
                record(result, text);
            }
            return !concluded && !isWhole();
        }
    }

    private void record(R result, String text) {
        results.add(result);
        OwnJvm.trimHeap();
        Duration duration = plan.duration();
        Duration left = duration == null ? null : duration.minusNanos(RunClock.nanoTime() - start);
        if (plan.failFast() && !results.passed(result) && results.seeds() < plannedSeeds) {
            earlyEnd = EarlyEnd.FAILURE;
        } else if (left != null && left.isNegative()) {
            earlyEnd = EarlyEnd.TIME;
        }
        if (output.wantsJson()) {
            int shard = plan.seeds().shard().index();
            RunStamp stamp = new RunStamp(runId, shard, results.seeds() == 1 ? identity : null, earlyEnd);
            output.json(stamp.addTo(named(results.json(result))));
        }
        print(results.passed(result) ? text : Texts.visible(text));
        if (!isWhole()) {
            output.progress(seedsSoFar() + ", " + results.failed() + " failed"
                    + (left == null ? "" : ", " + Durations.format(left) + " left"));
        }
    }

    private JsonFields named(JsonFields line) {
        return line.put(RunList.RUN_NAME, name.isEmpty() ? null : name);
    }

    private boolean isWhole() {
        return earlyEnd != null || results.seeds() == plannedSeeds;
    }

    private String seedsSoFar() {
        return results.seeds() + (plan.duration() == null ? " of " + plannedSeeds : "") + " seed(s)";
    }

    private synchronized void concludeInterrupted(Consumer<RunOutcome> ending) {
        if (concluded) {
            return;
        }
        String failure = Shutdown.failure();
        if (failure != null) {
            output.error(failure);
            conclude(ending, List.of(failure), false);
            return;
        }
        if (Shutdown.isByExitCall()) {
            String reason = "the code under test called System.exit";
            conclude(ending, List.of(reason), false);
            // Its status might be 0.
            Runtime.getRuntime().halt(Cli.wrongCall(reason));
        }
        String gap = "Interrupted after " + seedsSoFar() + ".";
        try {
            output.print("\n" + gap + "\n");
        } finally {
            conclude(ending, isWhole() ? List.of() : List.of(gap), true);
        }
    }

    /** The files come first, since the text's reader may be gone. */
    private synchronized void conclude(Consumer<RunOutcome> ending, List<String> gaps, boolean withText) {
        if (concluded) {
            return;
        }
        concluded = true;
        RunOutcome outcome =
                new RunOutcome(name, results, identity, earlyEnd == null ? List.of() : List.of(earlyEnd), gaps);
        try {
            ending.accept(outcome);
        } finally {
            if (output.isQuiet()) {
                output.print(outcome.findings(true) + Objects.toString(explanations, ""));
            }
            output.print(withText ? outcome.text(output.isQuiet()) : "");
        }
    }
}
