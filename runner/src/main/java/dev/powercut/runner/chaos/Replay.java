package dev.powercut.runner.chaos;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.UserText;
import dev.powercut.oracle.chaos.evidence.TimelineEvent;
import dev.powercut.oracle.chaos.result.SeedResult;
import dev.powercut.oracle.chaos.schedule.SavedFailure;
import dev.powercut.oracle.chaos.schedule.ScheduleFile;
import dev.powercut.oracle.chaos.world.World;
import dev.powercut.reports.Texts;
import dev.powercut.reports.chaos.ChaosText;
import dev.powercut.reports.chaos.StoryText;
import dev.powercut.runner.cli.ShellCommand;
import dev.powercut.runner.report.SeedFeed;
import dev.powercut.worker.chaos.StoreChoice;
import dev.powercut.worker.chaos.StoreTester;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** {@code --replay FILE}: a saved schedule, on the calling thread. */
final class Replay {
    private static final int LARGEST_FILE_MIB = 16;

    private final Path file;
    private final StoreTester job;
    private final boolean verbose;
    private final SavedFailure saved;

    /** Refuses a file that is damaged, or was saved for another store. */
    Replay(Path file, StoreTester job, boolean verbose) {
        this.verbose = verbose;
        this.file = file;
        this.job = job;
        this.saved = ScheduleFile.parse(file.toString(), read(file));
        if (!saved.store().equals(job.store().className())) {
            throw new CannotRunException(file + " was saved for "
                    + (saved.store().isEmpty()
                            ? "the built-in stores: leave out --store"
                            : "--store " + saved.store()));
        }
        job.store().factoryFor(saved.schedule().world().configuration());
    }

    static String command(Path file, StoreChoice store) {
        List<String> arguments =
                new ArrayList<>(List.of("--replay", file.toAbsolutePath().toString()));
        arguments.addAll(SeedRunner.storeArguments(store));
        return ShellCommand.of(arguments);
    }

    long seed() {
        return saved.seed();
    }

    void runFor(SeedFeed<SeedResult> feed) {
        World world = saved.schedule().world();
        feed.print(ChaosText.heading(
                saved.store(),
                saved.seed(),
                world.configuration(),
                saved.schedule().steps().size(),
                world.differences()));
        List<TimelineEvent> story = new ArrayList<>();
        SeedResult result = job.replay(saved, verbose ? event -> feed.print(ChaosText.trace(event)) : story::add);
        feed.print(StoryText.story(story));
        SeedResult complete = result.reproducedBy(command(file, job.store()));
        feed.add(complete, ChaosText.verdict(complete));
        if (result.failure() == null) {
            feed.print("When it was saved, this schedule failed " + saved.check()
                    + ". A change to the store also shifts its timing, so run the seeds again.\n");
        }
    }

    private static String read(Path file) {
        try {
            return UserText.read(file, "saved schedule", LARGEST_FILE_MIB);
        } catch (IOException e) {
            throw new CannotRunException("cannot read " + Texts.explain(e), e);
        }
    }
}
