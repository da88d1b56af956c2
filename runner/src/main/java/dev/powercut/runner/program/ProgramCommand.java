package dev.powercut.runner.program;

import dev.powercut.oracle.program.Program;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.cli.Command;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.Output;
import dev.powercut.runner.crash.CrashFlags;
import dev.powercut.runner.engines.StartingState;
import dev.powercut.runner.plan.RunPlan;
import dev.powercut.runner.plan.SeedOptions;
import dev.powercut.runner.process.OwnJvm;
import dev.powercut.runner.report.ReportFiles;
import dev.powercut.runner.report.RunSubject;
import dev.powercut.worker.load.ClassPath;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;

/** The command line of {@link ProgramTester}. */
public final class ProgramCommand extends Command {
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
    private final Option<String> promise =
            options.text("--promise", "PROMISE", "durable", "With atomic, finished steps may be lost.");
    private final CrashFlags crash = new CrashFlags(options);
    private final SeedOptions seeds = new SeedOptions(options, "The seed of the cuts and the faults. Default: 1.");
    private final ReportFiles reports = new ReportFiles(options);

    public ProgramCommand() {
        super(
                "torture program",
                "Records shell commands under strace, and judges the directories that a power loss could have left.");
        jsonOption();
        footer(
                "Commands run in /bin/sh, in a new directory: $POWERCUT_DIR. $POWERCUT_CWD is the current one.",
                "Exit status: 0 no finding, 1 findings, 2 could not judge.");
    }

    @Override
    protected int run() throws IOException {
        boolean secondLook = crash.isSecondLook(seeds, reports);
        Program program = Program.of(steps.get(), observe.orNull(), check.orNull(), promise.get());
        Output output = output();
        if (secondLook) {
            return crash.takeSecondLook(
                    "the program", kept -> new ReopenedFinding(kept, program, crash.get()).broken(), output);
        }
        RunPlan plan = seeds.plan("1", 0);
        ProgramOptions given = new ProgramOptions(start.get(), program, crash.get());
        RunSubject subject = given.crash().subject(ProgramText.title(program), given.command(), ClassPath.EMPTY);
        try (ProgramTester tester = new ProgramTester(given)) {
            if (program.judged() != Program.Judged.BY_FILES) {
                // The time goes to the user's command, so optimizing our own code never pays.
                OwnJvm.tune(tester.temporary(), true);
            }
            return CrashFlags.runSeeds(tester::run, subject, plan, reports, output);
        }
    }
}
