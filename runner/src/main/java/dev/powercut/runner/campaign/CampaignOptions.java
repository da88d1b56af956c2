package dev.powercut.runner.campaign;

import dev.powercut.oracle.Promise;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.Options;
import dev.powercut.runner.engines.EngineOptions;
import java.nio.file.Path;
import java.time.Duration;

/**
 * What every campaign is told.
 *
 * @param dir it works in a new directory under this one, so that nothing of the user's is ever deleted
 * @param timeout for one call of the engine
 * @param writers the most threads; 0 leaves it to the engine
 */
public record CampaignOptions(EngineOptions engine, Path dir, Duration timeout, Promise promise, int writers) {
    public static final int DEFAULT_TIMEOUT_SECONDS = 60;

    /** {@code --timeout}, for every torture command that opens an engine. */
    public static Option<Integer> timeoutOption(Options options) {
        return options.integer(
                        "--timeout",
                        "SECONDS",
                        DEFAULT_TIMEOUT_SECONDS,
                        "One call of the engine that takes longer is a hang.")
                .atLeast(1);
    }
}
