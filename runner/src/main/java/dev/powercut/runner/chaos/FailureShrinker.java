package dev.powercut.runner.chaos;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.oracle.chaos.result.ShrunkFailure;
import dev.powercut.reports.chaos.SavedStory;
import dev.powercut.reports.chaos.StoryText;
import dev.powercut.runner.process.Worker;
import dev.powercut.worker.chaos.ShrinkJob;
import dev.powercut.worker.chaos.StoreTester;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Shrinks a failing seed in a worker, where a candidate that hangs the store costs only the rest of the time limit. */
public final class FailureShrinker {
    private final StoreTester job;
    private final int heapMib;
    private final Path directory;

    /** {@code directory} is where schedules are saved. */
    FailureShrinker(StoreTester job, int heapMib, Path directory) {
        this.job = job;
        this.heapMib = heapMib;
        this.directory = directory;
    }

    /** The shortest explanation found in time; null if there was none by then, or if the seed passes. */
    public @Nullable ShrunkFailure shrink(long seed, Duration limit) {
        AtomicReference<ShrunkFailure> best = new AtomicReference<>();
        try (Worker worker = new Worker(ChaosWorkers.jvm(heapMib, 0))) {
            worker.killAfter(limit);
            worker.call(new ShrinkJob(job.store(), job.options(), seed), limit, best::set);
        }
        return best.get();
    }

    /** Saves the schedule, and gives the story with the command that replays it. */
    public SavedStory save(ShrunkFailure explanation) {
        // Named by content too, so that no other failure's file is overwritten.
        String name = "seed-" + explanation.seed() + "-" + explanation.check() + "-"
                + HexFormat.of().toHexDigits(explanation.schedule().hashCode()) + ".schedule";
        Path file = directory.resolve(name).toAbsolutePath();
        try {
            Files.createDirectories(directory);
            Files.writeString(file, explanation.schedule(), UTF_8);
        } catch (IOException e) {
            String unsaved = "  could not save the schedule (" + e + "); it is:\n"
                    + explanation.schedule().indent(4);
            return new SavedStory(explanation, "", StoryText.of(explanation) + unsaved);
        }
        String replay = Replay.command(file, job.store());
        return new SavedStory(explanation, replay, StoryText.of(explanation) + "  replay: " + replay + "\n");
    }
}
