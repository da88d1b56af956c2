package dev.powercut.runner.powercut;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.kv.Shape;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.runner.crash.AcceptedCauses;
import dev.powercut.runner.crash.CrashOptions;
import dev.powercut.runner.crash.Harness;
import dev.powercut.runner.crash.Pipeline;
import dev.powercut.runner.engines.EngineOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Powercut in this process, on an engine among the test classes. */
final class Runs {
    private Runs() {}

    static PowercutOptions options(
            EngineOptions engine,
            int operations,
            int keys,
            int states,
            Duration timeout,
            Path kept,
            String... scratch) {
        return new PowercutOptions(
                engine,
                new Shape.Fixed(operations, keys, Shape.USUAL_SIZES),
                Promise.DURABLE,
                0,
                new CrashOptions(
                        states,
                        List.of(),
                        List.of(scratch),
                        AcceptedCauses.NONE,
                        kept,
                        null,
                        engine.spec().settings().containsValue("own-path") ? 2 : 1,
                        timeout,
                        List.of(),
                        List.of("torture", "powercut")));
    }

    static PowercutResult run(PowercutOptions options, long seed) {
        return run(options, seed, Pipeline.Watcher.NOBODY);
    }

    static PowercutResult run(PowercutOptions options, long seed, Pipeline.Watcher watcher) {
        try (Harness harness = new EngineHarness(options)) {
            return new Pipeline(harness, options.crash()).run(seed, watcher);
        }
    }
}
