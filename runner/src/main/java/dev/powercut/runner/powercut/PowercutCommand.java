package dev.powercut.runner.powercut;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.kv.Shape;
import dev.powercut.oracle.kv.ValueSizes;
import dev.powercut.runner.cli.Command;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.Output;
import dev.powercut.runner.crash.CrashFlags;
import dev.powercut.runner.crash.CrashOptions;
import dev.powercut.runner.engines.EngineOptions;
import dev.powercut.runner.engines.PromiseOptions;
import dev.powercut.runner.plan.RunPlan;
import dev.powercut.runner.plan.SeedOptions;
import dev.powercut.runner.process.OwnJvm;
import dev.powercut.runner.report.ReportFiles;
import dev.powercut.runner.report.RunSubject;
import dev.powercut.worker.load.EngineSpec;
import java.io.IOException;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The command line of {@link Powercut}. */
public final class PowercutCommand extends Command {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

    private static final int SHORT_RUN_STATES = 20_000;

    private final EngineOptions engine = new EngineOptions(options);
    private final PromiseOptions promise = new PromiseOptions(options);
    private final Option<Integer> operations = options.integer(
                    "--ops", "M", null, "Operations in each recording. Default: from 20 to 2,400.")
            .between(1, PowercutOptions.MOST_OPERATIONS);
    private final Option<Integer> keys = options.integer(
                    "--keys", "N", null, "The most keys that they use. Default: from 3 to 4,000.")
            .between(1, PowercutOptions.MOST_KEYS);
    private final Option<String> valueSize =
            options.text("--value-size", "A-B", null, "Bytes, log-uniform. Default: from 0 to over 1 MiB.");
    private final CrashFlags crash = new CrashFlags(options);
    private final SeedOptions seeds = new SeedOptions(options, "The seed of the workloads and the cuts. Default: 1.");
    private final ReportFiles reports = new ReportFiles(options);

    public PowercutCommand() {
        super(
                "torture powercut",
                "Records an engine under strace, and opens it on the directories that a power loss could have left.");
        jsonOption();
        footer("Exit status: 0 no finding, 1 findings, 2 could not judge.");
    }

    @Override
    protected int run() throws IOException {
        boolean secondLook = crash.isSecondLook(seeds, reports);
        RunPlan plan = seeds.plan("1", 0);
        Shape.Fixed fixed =
                new Shape.Fixed(orZero(operations), orZero(keys), valueSize.isGiven() ? sizes(valueSize.get()) : null);
        PowercutOptions given = new PowercutOptions(engine, fixed, promise.promise(), promise.writers(), crash.get());
        EngineSpec spec = engine.spec();
        Output output = output();
        try (Powercut powercut = new Powercut(given)) {
            if (secondLook) {
                return crash.takeSecondLook(spec.title(), powercut::reopen, output);
            }
            long states = plan.seeds().size() * Math.max(given.crash().states(), CrashOptions.MOST_STATES_BY_DEFAULT);
            OwnJvm.tune(powercut.temporary(), states <= SHORT_RUN_STATES);
            RunSubject subject = given.crash().subject(spec.title(), given.command(), spec.classPath());
            return CrashFlags.runSeeds(powercut::run, subject, plan, reports, output);
        }
    }

    private static int orZero(Option<Integer> option) {
        return Objects.requireNonNullElse(option.orNull(), 0);
    }

    private static ValueSizes sizes(String text) {
        Matcher range = RANGE.matcher(text);
        int low = range.matches() ? Integer.parseInt(range.group(1)) : 0;
        int high = low == 0 || range.group(2) == null ? low : Integer.parseInt(range.group(2));
        refuseIf(low < 1 || high < low, "--value-size must be A-B, in bytes, with 1 <= A <= B, not '" + text + "'");
        return new ValueSizes(low, high);
    }
}
