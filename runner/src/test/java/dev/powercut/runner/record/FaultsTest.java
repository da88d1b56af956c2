package dev.powercut.runner.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.trace.Fault;
import dev.powercut.oracle.trace.Faults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Faults on a real program: the program sees them, the recording has them, and nothing else fails. */
class FaultsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FSYNC_ERRORS | fsync = EIO
            WRITE_ERRORS | create = EIO; write = EIO; rename = EIO
            DISK_FULL    | write = a short count; write = ENOSPC
            """)
    void eachLandsOnItsCallsInTheDirectory(Fault fault, String expected, @TempDir Path temporary) throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN.withFaults(new Faults(List.of(fault), 1)))) {
            CommandResult run =
                    traced.attempt(Traced.python("unusual.py persist")).result();
            traced.tracer.check();

            List<String> failed = traced.files.model().calls().stream()
                    .filter(FileCall.Failed.class::isInstance)
                    .map(call -> call.describe().replaceAll("\\(.*\\)", ""))
                    .toList();
            assertThat(failed).contains(expected.split("; ")).hasSize((int)
                    run.output().lines().count());
            assertThat(Files.readAllLines(temporary.resolve("log"))).hasSize(40);
        }
    }

    @Test
    void aFullDiskHasRoomAgainInTheNextLife(@TempDir Path temporary) throws IOException {
        try (Traced traced =
                new Traced(temporary, TraceOptions.PLAIN.withFaults(new Faults(List.of(Fault.DISK_FULL), 1)))) {
            traced.run("while echo some words >> f; do :; done; ! echo more >> f");
            traced.run("echo again >> f");
            assertThat(Files.readString(traced.directory.resolve("f"))).endsWith("again\n");
        }
    }

    @Test
    void eachSituationIsReachedBeforeOneIsRepeatedAndTheRestAreListed(@TempDir Path temporary) throws IOException {
        String save =
                "echo a > log; for i in $(seq 40); do sync log; done; echo b > t; sync t; sync .; mv t f; sync .; true";
        Faults planner = new Faults(List.of(Fault.FSYNC_ERRORS), 1);
        try (Traced clean = new Traced(temporary, TraceOptions.PLAIN)) {
            planner.expectThoseOf(clean.run(save).files.model());
        }
        assertThat(planner.unreached()).hasSize(3);

        int failures = 0;
        for (int run = 0; run < 5 && !planner.haveReachedAll(); run++) {
            try (Traced traced = new Traced(temporary, TraceOptions.PLAIN.withFaults(planner))) {
                failures += (int) traced.run(save).calls().stream()
                        .filter(call -> call.endsWith("EIO"))
                        .count();
            }
        }

        assertThat(planner.haveReachedAll()).isTrue();
        assertThat(failures).isEqualTo(planner.reached());
    }
}
