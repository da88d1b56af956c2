package dev.powercut.runner.crash;

import dev.powercut.engine.RunClock;
import dev.powercut.oracle.CannotRunException;
import dev.powercut.reports.Texts;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.reports.powercut.Scope;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Tests any subject, a seed at a time: record, explore, cut again, reduce and keep. Whenever there can be no verdict, it
 * throws {@link CannotRunException}.
 */
public final class Pipeline {
    /** Who follows a seed as it runs, and may end it. */
    public interface Watcher {
        Watcher NOBODY = new Watcher() {};

        default void progress(String line) {}

        /** A line about a cause that has just been found, while the seed goes on. */
        default void found(String line) {}

        /** The option that ends the seed now, or null if it goes on. */
        default @Nullable String stop(boolean hasFailed) {
            return null;
        }

        /** On Ctrl-C, from another thread: what is known so far. */
        default void interrupted(PowercutResult known) {}
    }

    private final Harness harness;
    private final CrashOptions options;
    private final FindingShelf shelf;

    public Pipeline(Harness harness, CrashOptions options) {
        this.harness = harness;
        this.options = options;
        shelf = new FindingShelf(options);
    }

    public PowercutResult run(long seed, Watcher watcher) {
        long start = RunClock.nanoTime();
        Trial.Context context = new Trial.Context(
                seed, new Scope(), new HangBudget(), line -> watcher.progress("seed " + seed + ": " + line));
        try (Trial<?, ?> trial = harness.begin(context)) {
            return new SeedRun<>(harness, trial, context, options, shelf, watcher, start).run();
        } catch (CannotRunException e) {
            throw harness.workplace().protection().explain(e);
        } catch (IOException | UncheckedIOException e) {
            throw new CannotRunException("cannot record or build a state: " + Texts.explain(e), e);
        } catch (OutOfMemoryError e) {
            throw new CannotRunException(
                    "the recording does not fit in memory: record less work, or raise java -Xmx", e);
        }
    }
}
