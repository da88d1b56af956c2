package dev.powercut.runner.powercut;

import static dev.powercut.oracle.CannotRunException.refuseIf;

import dev.powercut.oracle.kv.Shape;
import dev.powercut.oracle.kv.ValueSizes;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.crash.CrashCommand;
import dev.powercut.runner.engines.EngineOptions;
import dev.powercut.runner.engines.PromiseOptions;
import dev.powercut.runner.process.OwnJvm;
import dev.powercut.runner.report.RunSubject;
import dev.powercut.runner.report.SeedFeed;
import dev.powercut.worker.load.EngineSpec;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The command line of {@link EngineHarness}. */
public final class PowercutCommand extends CrashCommand {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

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

    public PowercutCommand() {
        super(
                "torture powercut",
                "The seed of the workloads and the cuts. Default: 1.",
                "Records an engine, and opens it on the directories that a power loss could have left.");
        footer(
                "For example: torture powercut --engine MyEngine.java",
                "The guide is docs/your-engine.md, and docs/powercut.md explains each option.",
                "Exit status: 0 no finding, 1 findings, 2 could not judge.");
    }

    private PowercutOptions given() {
        Shape.Fixed fixed = new Shape.Fixed(
                operations.orElse(0), keys.orElse(0), valueSize.isGiven() ? sizes(valueSize.get()) : null);
        return new PowercutOptions(engine, fixed, promise.promise(), promise.writers(), crashOptions());
    }

    @Override
    public RunSubject subject() {
        EngineSpec spec = given().engine().spec();
        return subject(spec.title(), spec.classPath());
    }

    @Override
    public void runSeeds(SeedFeed<PowercutResult> feed) {
        try (EngineHarness harness = harness()) {
            OwnJvm.tune(harness.workplace().temporary(), isShort(feed));
            runEach(feed, harness, feed.isDebugged() ? harness::reenact : result -> {});
        }
    }

    @Override
    protected EngineHarness harness() {
        return new EngineHarness(given());
    }

    public static ValueSizes sizes(String text) {
        Matcher range = RANGE.matcher(text);
        int low = range.matches() ? Integer.parseInt(range.group(1)) : 0;
        int high = low == 0 || range.group(2) == null ? low : Integer.parseInt(range.group(2));
        refuseIf(low < 1 || high < low, "--value-size must be A-B, in bytes, with 1 <= A <= B, not '" + text + "'");
        return new ValueSizes(low, high);
    }
}
