package dev.powercut.runner.crash;

import dev.powercut.runner.cli.Option;
import dev.powercut.runner.cli.Options;
import dev.powercut.runner.cli.OutputRule.Use;
import dev.powercut.runner.plan.SeedOptions;
import dev.powercut.runner.process.WorkerPool;
import dev.powercut.runner.report.ReportFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The command line of {@link CrashOptions}. */
final class CrashFlags {
    private final Option<Path> open;
    private final Option<Path> confirm;

    private final Option<Integer> states;
    private final Option<String> fileSystems;
    private final Option<String> faults;
    private final Option<List<String>> scratch;
    private final Option<Path> accept;
    private final Option<Path> directory;
    private final Option<Path> workDirectory;
    private final Option<Integer> jobs;
    private final Option<Long> timeout;
    private @Nullable AcceptedCauses accepted;

    CrashFlags(Options options) {
        states = options.integer(
                        "--states",
                        "K",
                        null,
                        "The most distinct states to judge. Default: 300 to " + CrashOptions.MOST_STATES_BY_DEFAULT
                                + ", by the subject, and enough for every situation.")
                .between(1, CrashOptions.MOST_STATES);
        fileSystems =
                options.text("--fs", "LIST", null, "Keep to the rules of ext4, xfs, btrfs or posix. Default: all.");
        scratch = options.texts("--scratch", "GLOB", "Files that your software rebuilds, to leave out of every state.");
        faults = options.text(
                "--faults", "LIST", null, "Also record with calls that fail: fsync-errors, write-errors or disk-full.");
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
        jobs = options.integer(
                        "-j --jobs", "N", null, "Workers. Default: one for each core, and more if they mostly wait.")
                .between(1, WorkerPool.MOST_WORKERS)
                .incidental();
        timeout = options.number(
                "--timeout",
                "SECONDS",
                CrashOptions.DEFAULT_TIMEOUT.toSeconds(),
                "The longest that a step or an operation may take. A recovery gets three times as long.");
        open = options.path(
                "--open", "FINDING", Use.INPUT, null, "Instead of a run, judge a copy of a kept finding again.");
        confirm = options.path(
                "--confirm",
                "FINDING",
                Use.INPUT,
                null,
                "The same, on what a real file system leaves of its calls. Needs root.");
    }

    /** Whether the call is about a kept finding. Then it chooses no seeds, and writes no reports. */
    boolean isReopening(SeedOptions seeds, ReportFiles reports) {
        open.refuseWith(confirm);
        for (Option<Path> option : List.of(open, confirm)) {
            seeds.refuseWith(option);
            reports.refuseWith(option);
        }
        return open.isGiven() || confirm.isGiven();
    }

    /** Returns the exit status. */
    int reopen(Reopening look, CrashOptions options) throws IOException {
        return open.isGiven() ? look.open(open.get()) : look.confirm(confirm.get(), options);
    }

    CrashOptions get(List<String> command) {
        if (accepted == null) { // It is read once, since it may be a pipe.
            accepted = accept.isGiven() ? AcceptedCauses.read(accept.get()) : AcceptedCauses.NONE;
        }
        return new CrashOptions(
                states.orElse(0),
                CrashOptions.profiles(fileSystems.isGiven() ? List.of(fileSystems.get()) : List.of()),
                scratch.get(),
                accepted,
                directory.get(),
                workDirectory.orNull(),
                jobs.orElse(0),
                Duration.ofSeconds(timeout.get()),
                CrashOptions.faults(faults.isGiven() ? List.of(faults.get()) : List.of()),
                command);
    }
}
