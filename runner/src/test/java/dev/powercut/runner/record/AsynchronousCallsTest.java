package dev.powercut.runner.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.powercut.oracle.files.Profile;
import dev.powercut.runner.testing.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AsynchronousCallsTest {
    @TempDir
    Path temporary;

    @ParameterizedTest
    @CsvSource({
        "aio_waited,true",
        "aio_unwaited,false",
        "aio_buffered,true",
        "ring_linked,true",
        "ring_drained,true",
        "ring_unordered,false"
    })
    void aSyncCoversOnlyTheWritesThatItWaitsFor(String way, boolean covered) throws IOException {
        Programs.assumeRuns("dd if=/dev/null of='" + temporary.resolve("direct") + "' oflag=direct");
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            List<String> calls =
                    traced.run(Traced.python("asynchronous.py " + way)).calls();
            int write = IntStream.range(0, calls.size())
                    .filter(call -> calls.get(call).startsWith("write("))
                    .findFirst()
                    .orElseThrow();

            assertThat(calls).hasSize(3).contains("fsync(f)");
            assertThat(traced.files.model().isUnsynced(Profile.POSIX, write, 3)).isEqualTo(!covered);
        }
    }

    @Test
    void registeredFilesAndBuffersWorkAndAShortReadCancelsItsChain() throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            assertThat(traced.run(Traced.python("asynchronous.py ring_registered"))
                            .calls())
                    .containsExactly("create(f)", "fallocate(f, to 100 bytes)", "write(f, 10 bytes at 90)");
        }
    }

    @Test
    void anyOtherRequestOnOurFilesIsRefusedByName() throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            assumeTrue(
                    traced.attempt(Traced.python("asynchronous.py ring_unlink"))
                            .result()
                            .succeeded(),
                    "needs io_uring");
            assertThatThrownBy(traced.tracer::check).hasMessageContaining("IORING_OP_UNLINKAT");
        }
    }

    @Test
    void aRingThatTheKernelPollsIsWithheldAndTheVerdictSaysSo() throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            assertThat(traced.run(Traced.python("asynchronous.py ring_polled"))
                            .protection
                            .notes())
                    .singleElement()
                    .asString()
                    .contains("asked for io_uring", "what it does instead");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"libaio --direct=1", "io_uring --fixedbufs --registerfiles"})
    void fiosRandomWritesAreAllThere(String engine) throws IOException {
        String fio =
                "fio --name=f --size=256k --rw=randwrite --iodepth=8 --fsync=16 --verify=crc32c --verify_state_save=0 --ioengine="
                        + engine;
        Programs.assumeRuns("cd '" + temporary + "' && " + fio);
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            traced.run(Traced.python("asynchronous.py ring_linked")).run(fio);
            assertThat(traced.calls())
                    .filteredOn(call -> call.startsWith("write(f.0.0, 4096"))
                    .hasSizeGreaterThanOrEqualTo(64);
        }
    }
}
