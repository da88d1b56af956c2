package dev.powercut.runner.torture;

import dev.powercut.engine.log.DurableFiles;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.Labelled;
import dev.powercut.oracle.torture.FillResult;
import dev.powercut.oracle.torture.Stage;
import dev.powercut.reports.Texts;
import dev.powercut.reports.torture.TortureJson;
import dev.powercut.reports.torture.TortureText;
import dev.powercut.runner.campaign.CampaignOptions;
import dev.powercut.runner.campaign.SupervisedFill;
import dev.powercut.runner.cli.ExitStatus;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.OutputRule;
import dev.powercut.runner.cli.OutputRule.Use;
import dev.powercut.runner.engines.EngineOptions;
import dev.powercut.worker.torture.Fill;
import dev.powercut.worker.torture.FillPlan;
import dev.powercut.worker.torture.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.stream.Stream;

/** It runs in this process, so that {@code kill -9} of it kills the writer. */
final class FillCommand extends DirectoryCommand {
    private final Option<Long> seed =
            options.number("--seed", "N", null, "Decides the operations.").required();
    private final Option<Integer> operations = options.integer("--ops", "M", null, "How many operations.")
            .atLeast(0)
            .required();
    private final Option<Path> ledger = ledgerOption(Use.UPDATED);
    private final EngineOptions engine = new EngineOptions(options);
    private final Option<Integer> timeout = CampaignOptions.timeoutOption(options);
    private final Option<String> haltIn = options.text(
            "--halt-in",
            "STAGE",
            null,
            "Die as by kill -9 on first reaching append, fsync, seal, gc, gc-delete or ledger.");

    FillCommand() {
        super("fill", "Runs seeded puts and deletes, and records each acknowledgement in a ledger.");
    }

    @Override
    protected int run() throws IOException {
        Duration patience = Duration.ofSeconds(timeout.get());
        Target target = target(ledger, engine.spec().withTimeout(patience));
        Path from = engine.startingState().from();
        if (from != null) {
            OutputRule rule = new OutputRule();
            rule.add(Use.INPUT, "--from", from);
            rule.add(Use.OUTPUT_DIRECTORY, "--dir", dir.get());
            rule.check();
        }
        Stage haltStage = haltIn.isGiven() ? haltStage() : null;
        if (!engine.startingState().isEmpty() && !Files.exists(target.ledger())) {
            makeStartingState(target.engineDir(), patience);
        }
        FillPlan plan = FillPlan.plain(seed.get(), operations.get());
        FillResult result;
        if (target.engine().hasCommands()) {
            result = new SupervisedFill(target, engine.startingState().outside(), patience).run(plan, haltStage);
        } else {
            try (Watchdog watchdog = Watchdog.start(patience, haltStage, output())) {
                Fill fill = new Fill(target, plan, watchdog);
                result = fill.run();
                fill.close();
            }
        }
        FillResult.Failure failure = result.failure();
        if (failure != null) {
            throw new CannotRunException(Texts.plain(failure.reason()));
        }
        String title = target.engine().title();
        output().print(TortureText.filled(title, seed.get(), operations.get(), result));
        if (output().wantsJson()) {
            output().json(TortureJson.filled(title, seed.get(), operations.get(), result));
        }
        return ExitStatus.PASSED;
    }

    private void makeStartingState(Path engineDir, Duration patience) throws IOException {
        DurableFiles.createDirectories(engineDir);
        try (Stream<Path> held = Files.list(engineDir)) {
            if (held.findAny().isPresent()) {
                throw new CannotRunException(
                        "--setup and --from need an empty directory, and " + engineDir + " holds files");
            }
        }
        engine.startingState().makeIn(engineDir, patience);
    }

    private Stage haltStage() {
        return Labelled.find(EnumSet.range(Stage.APPEND, Stage.LEDGER), haltIn.get())
                .orElseThrow(() -> new CannotRunException(
                        "--halt-in takes append, fsync, seal, gc, gc-delete or ledger, not " + haltIn.get()));
    }
}
