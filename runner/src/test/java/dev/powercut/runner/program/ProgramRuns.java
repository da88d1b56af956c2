package dev.powercut.runner.program;

import static java.util.stream.Collectors.joining;

import dev.powercut.oracle.program.Program;
import dev.powercut.oracle.trace.Fault;
import dev.powercut.reports.powercut.PowercutResult;
import dev.powercut.runner.crash.AcceptedCauses;
import dev.powercut.runner.crash.CrashOptions;
import dev.powercut.runner.crash.Pipeline;
import dev.powercut.runner.engines.StartingState;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Runs of {@code torture program} in this JVM. */
record ProgramRuns(Path directory, int jobs, Duration timeout, List<Fault> faults) {
    static final String OLD = "echo old > config";
    static final String UNSYNCED = "echo new > tmp && mv tmp config";
    static final String SAFE = "echo new > tmp && sync tmp && mv tmp config && sync .";

    ProgramRuns(Path directory) {
        this(directory, 2, Duration.ofSeconds(60), List.of());
    }

    PowercutResult run(StartingState start, Program program) {
        CrashOptions crash = new CrashOptions(
                300,
                List.of(),
                List.of(),
                AcceptedCauses.NONE,
                directory.resolve("out"),
                directory.resolve("it's \"a\" $place"),
                jobs,
                timeout,
                faults,
                List.of("torture", "program"));
        try (ProgramHarness tester = new ProgramHarness(new ProgramOptions(start, program, crash))) {
            return new Pipeline(tester, crash).run(1, Pipeline.Watcher.NOBODY);
        }
    }

    PowercutResult files(String setup, String step, String promise) {
        return run(new StartingState(setup, null), Program.of(List.of(step), null, null, promise));
    }

    PowercutResult observe(String setup, String step, String observe) {
        return run(new StartingState(setup, null), Program.of(List.of(step), observe, null, "durable"));
    }

    PowercutResult check(String setup, String step, String check) {
        return run(new StartingState(setup, null), Program.of(List.of(step), null, check, "durable"));
    }

    /** Such as {@code corrupt lost}, or {@code pass}. */
    static String verdicts(PowercutResult result) {
        return result.passed()
                ? "pass"
                : result.findings().stream()
                        .map(finding -> finding.verdict().label())
                        .distinct()
                        .sorted()
                        .collect(joining(" "));
    }
}
