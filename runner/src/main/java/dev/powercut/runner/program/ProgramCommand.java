package dev.powercut.runner.program;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.program.Program;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.crash.CrashCommand;
import dev.powercut.runner.crash.Harness;
import dev.powercut.runner.engines.StartingState;
import dev.powercut.runner.process.OwnJvm;
import dev.powercut.runner.report.RunSubject;
import dev.powercut.runner.report.SeedFeed;
import dev.powercut.worker.load.ClassPath;
import java.util.List;
import java.util.function.Supplier;

/** The command line of {@link ProgramHarness}. */
public final class ProgramCommand extends CrashCommand {
    private final Supplier<StartingState> start = StartingState.declare(options);
    private final Option<List<String>> steps =
            options.texts("--step", "CMD", "Is recorded. It must be all or nothing, and durable once it exits with 0.");
    private final Option<String> observe = options.text(
            "--observe",
            "CMD",
            null,
            "Recovers, and prints what you care about. Default: each file is judged by itself.");
    private final Option<String> check = options.text(
            "--check",
            "CMD",
            null,
            "Instead: exits with 0 if the state is right. $POWERCUT_OUTPUT has what the steps had printed.");
    private final Option<String> then =
            options.text("--then", "CMD", null, "Work that follows a recovery, and must last. Default: the next step.");
    private final Option<String> promise =
            options.text("--promise", "PROMISE", "durable", "With atomic, finished steps may be lost.");

    public ProgramCommand() {
        super(
                "torture program",
                "The seed of the cuts and the faults. Default: 1.",
                "Records shell commands, and judges the directories that a power loss could have left.");

        footer(
                "Commands run in /bin/sh, in a new directory: $POWERCUT_DIR. $POWERCUT_CWD is the current one.",
                "Exit status: 0 no finding, 1 findings, 2 could not judge.");
    }

    private Program program() {
        return Program.of(steps.get(), observe.orNull(), check.orNull(), promise.get())
                .withThen(then.orNull());
    }

    @Override
    public RunSubject subject() {
        refuseIf(steps.get().isEmpty(), "give at least one --step");
        return subject(ProgramText.title(given().program()), ClassPath.EMPTY);
    }

    @Override
    public void runSeeds(SeedFeed<PowercutResult> feed) {
        try (Harness harness = harness()) {
            if (program().judged() != Program.Judged.BY_FILES) {
                // The time goes to the user's command, so optimizing our own code never pays.
                OwnJvm.tune(harness.workplace().temporary(), true);
            }
            runEach(feed, harness, result -> {});
        }
    }

    @Override
    protected Harness harness() {
        return new ProgramHarness(given());
    }

    private ProgramOptions given() {
        return new ProgramOptions(start.get(), program(), crashOptions());
    }
}
