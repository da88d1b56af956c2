package dev.powercut.runner.program;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.program.Program;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.program.ProgramText;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.crash.CrashCommand;
import dev.powercut.runner.engines.StartingState;
import dev.powercut.runner.process.OwnJvm;
import dev.powercut.runner.report.RunSubject;
import dev.powercut.runner.report.SeedFeed;
import dev.powercut.runner.server.ServerCommand;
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
            "Exits with 0 if the state is right. $POWERCUT_OUTPUT has what the steps had printed.");
    private final Option<String> then =
            options.text("--then", "CMD", null, "Work that follows a recovery, and must last. Default: the next step.");
    private final Option<String> promise =
            options.text("--promise", "PROMISE", "durable", "With atomic, finished steps may be lost.");

    private final Option<String> ack =
            options.text("--ack", "REGEX", null, "Each line of a step's output that matches ends a step of its own.");
    private final Option<String> server = options.text(
            "--server", "CMD", null, "Runs beside the steps, and anew on each state. It gets {dir} and {port}.");
    private final Option<String> ready = ServerCommand.declareReady(options);
    private final Option<String> prepare =
            options.text("--prepare", "CMD", null, "Ends the starting state, with the server up: makes a schema, say.");
    private final Option<String> test = options.text(
            "--test",
            "CLASS#METHOD",
            null,
            "Instead of steps, a @CrashTest. Then --setup, --observe and --then name methods.");
    private final Option<String> classPath =
            options.text("--class-path", "PATH", "", "Where that test's classes and libraries are.");

    public ProgramCommand() {
        super(
                "torture program",
                "The seed of the cuts and the faults. Default: 1.",
                "Records shell commands, and judges the directories that a power loss could have left.");

        footer(
                "For example: torture program --setup 'echo old > config' --step 'echo new > tmp && mv tmp config'",
                "Commands run in /bin/sh, in a new directory: $POWERCUT_DIR. $POWERCUT_CWD is the current one.",
                "The guide is docs/programs.md, and docs/powercut.md explains each option.",
                "Exit status: 0 no finding, 1 findings, 2 could not judge.");
    }

    private Program program() {
        test.refuseWith(steps, check, ack, server);
        for (Option<String> option : List.of(ready, prepare)) {
            refuseIf(option.isGiven() && !server.isGiven(), option.name() + " needs --server");
        }
        refuseIf(test.isGiven() == classPath.get().isEmpty(), "--test and --class-path go together");
        refuseIf(!test.orElse("a#b").matches("[^#]+#[^#]+"), "--test takes CLASS#METHOD");
        return Program.of(
                        test.isGiven() ? List.of(test.get().replaceFirst(".*#", "")) : steps.get(),
                        observe.orNull(),
                        check.orNull(),
                        promise.get())
                .withThen(then.orNull())
                .withAck(ack.orNull())
                .as(
                        test.isGiven()
                                ? Program.Form.METHODS
                                : server.isGiven() ? Program.Form.CLIENTS : Program.Form.SHELL);
    }

    @Override
    public RunSubject subject() {
        refuseIf(steps.get().isEmpty() && !test.isGiven(), "give at least one --step");
        return subject(ProgramText.title(given().program()), ClassPath.EMPTY);
    }

    @Override
    public void runSeeds(SeedFeed<PowercutResult> feed) {
        try (ProgramHarness harness = harness()) {
            if (program().judged() != Program.Judged.BY_FILES && (!test.isGiven() || isShort(feed))) {
                // The run is short, or its time goes to the user's command, so optimizing our own code does not pay.
                OwnJvm.tune(harness.workplace().temporary(), true);
            }
            runEach(feed, harness, feed.isDebugged() && test.isGiven() ? harness::reenact : result -> {});
        }
    }

    @Override
    protected ProgramHarness harness() {
        return new ProgramHarness(given());
    }

    private ProgramOptions given() {
        Program program = program();
        StartingState given = start.get();
        return new ProgramOptions(
                test.isGiven() ? new StartingState(null, given.from(), given.disks(), given.outside()) : given,
                program,
                crashOptions(),
                server.isGiven() ? new ServerCommand(server.get(), ready.orNull()) : null,
                test.isGiven() ? given.setup() : prepare.orNull(),
                test.orElse(""),
                ClassPath.parse(classPath.get()));
    }
}
