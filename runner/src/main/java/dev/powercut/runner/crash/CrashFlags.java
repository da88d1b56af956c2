package dev.powercut.runner.crash;

import dev.powercut.oracle.files.Profile;
import dev.powercut.oracle.trace.Fault;
import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.Options;
import dev.powercut.runner.cli.OutputRule.Use;
import dev.powercut.runner.process.WorkerPool;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of the command line of {@link CrashOptions} that means the same for every subject. */
public final class CrashFlags {
    public final Option<Path> open;
    private final Option<List<String>> scratch;
    private final Option<Path> accept;
    private final Option<Path> directory;
    private final Option<Path> workDirectory;
    private final Option<Integer> jobs;
    private final Option<Long> timeout;
    private @Nullable AcceptedCauses accepted;

    public CrashFlags(Options options, String jobsDescription) {
        scratch = options.texts("--scratch", "GLOB", "Files that your software rebuilds, to leave out of every state.");
        accept = options.path(
                "--accept", "FILE", Use.INPUT, null, "Known causes, an id or a glob a line, that do not fail the run.");
        directory =
                options.path("--dir", "DIR", Use.OUTPUT_DIRECTORY, Path.of("powercut-out"), "Where findings are kept.");
        workDirectory = options.path(
                "--work-dir",
                "DIR",
                Use.OUTPUT_DIRECTORY,
                null,
                "Where states are built. Default: /dev/shm if it has room, else the temporary directory.");
        jobs = options.integer("-j --jobs", "N", null, jobsDescription)
                .between(1, WorkerPool.MOST_WORKERS)
                .incidental();
        timeout = options.number(
                "--timeout",
                "SECONDS",
                CrashOptions.DEFAULT_TIMEOUT.toSeconds(),
                "The longest that a step or an operation may take. A recovery gets three times as long.");
        open = options.path(
                "--open", "FINDING", Use.INPUT, null, "Instead of a run, judge a copy of a kept finding again.");
    }

    /** See {@link CrashOptions} for the parameters. */
    public CrashOptions with(
            int states, List<Profile> profiles, List<Fault> faults, int defaultJobs, List<String> command) {
        if (accepted == null) { // It is read once, since it may be a pipe.
            accepted = accept.isGiven() ? AcceptedCauses.read(accept.get()) : AcceptedCauses.NONE;
        }
        return new CrashOptions(
                states,
                profiles,
                scratch.get(),
                accepted,
                directory.get(),
                workDirectory.orNull(),
                jobs.orElse(defaultJobs),
                Duration.ofSeconds(timeout.get()),
                faults,
                command);
    }
}
