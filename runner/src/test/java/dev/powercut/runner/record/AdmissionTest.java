package dev.powercut.runner.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.runner.process.RunningCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A cluster learns the time of a call by being asked about it. One that slipped by would count as made earlier. */
class AdmissionTest {
    @TempDir
    Path temporary;

    private Traced traced;

    private void assertAskedBeforeEachCall(String script) throws IOException {
        List<Integer> askedAt = new CopyOnWriteArrayList<>();
        traced = new Traced(
                temporary, TraceOptions.PLAIN.admitting((intent, path) -> askedAt.add(traced.files.point())));
        try (Traced each = traced) {
            int calls = each.run(script).calls().size();
            assertThat(calls).isGreaterThan(2);
            assertThat(askedAt).containsAll(IntStream.range(0, calls).boxed().toList());
        }
    }

    @Test
    void attributesAndSyncsOfEverythingAreAskedAbout() throws IOException {
        assertAskedBeforeEachCall("echo a > f; chmod 600 f; touch -d 2001-01-01 f; sync -f f; sync; mv f g");
    }

    @ParameterizedTest
    @ValueSource(strings = {"aio_buffered", "ring_linked", "ring_registered"})
    void soAreAsynchronousRequests(String way) throws IOException {
        assertAskedBeforeEachCall(Traced.python("asynchronous.py " + way));
    }

    @ParameterizedTest
    @ValueSource(strings = {"aio_buffered", "ring_linked"})
    void aRequestThatIsNotAdmittedNeitherHappensNorFails(String way) throws Exception {
        String script = Traced.python("asynchronous.py " + way);
        try (Traced plain = new Traced(temporary, TraceOptions.PLAIN)) {
            plain.run(script);
        }
        CompletableFuture<Boolean> caught = new CompletableFuture<>();
        TraceOptions noWrites = TraceOptions.PLAIN.admitting(
                (intent, path) -> !intent.call().equals("write") || !caught.complete(true));
        try (Traced stuck = new Traced(temporary, noWrites)) {
            RunningCommand command = stuck.start("echo; " + script);
            caught.get(1, TimeUnit.MINUTES);

            assertThat(command.exitsWithin(Duration.ofMillis(300))).isFalse();
            command.kill();
            stuck.tracer.check();
            assertThat(stuck.calls()).containsExactly("create(f)");
        }
    }
}
