package dev.powercut.runner.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.oracle.trace.MarkCall;
import dev.powercut.runner.process.RunningCommand;
import dev.powercut.runner.process.UserCommand;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The life of a traced command, against the real kernel. */
class TracerTest {
    @TempDir
    Path temporary;

    @Test
    void replayingEveryKindOfCallGivesTheRealDirectory() throws IOException {

        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            traced.run(Traced.python("every-call.py \"$PWD\""));
            assertThat(traced.files.model().intactAt(traced.files.point()).paths())
                    .hasSize(18);
        }
    }

    @Test
    void oneCommandFollowsAnotherAndMarksStandInOrder() throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN.holdingCalls(1))) {
            traced.run("echo a > f; mkdir '" + MarkCall.pathFor("one/two three") + "' 2> /dev/null; sync f");
            traced.files.rewind(3);
            traced.run("mv f g");
            assertThat(traced.calls())
                    .containsExactly("create(f)", "write(f, 2 bytes at 0)", "one/two three", "rename(f, g)");
        }
    }

    @Test
    void whatACommandLeavesRunningIsNamedKilledAndReaped() throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            UserCommand.Outcome outcome = traced.attempt(
                    "setsid sleep 600 & echo $! > pid; until grep -q sleep /proc/$!/comm; do :; done; exit 7");

            assertThat(outcome.result().status()).isEqualTo(7);
            assertThat(outcome.left()).containsExactly("sleep");
            assertThat(Path.of(
                            "/proc",
                            Files.readString(traced.directory.resolve("pid")).strip()))
                    .doesNotExist();
        }
    }

    @Test
    void whatHappensDuringAPauseIsAddedAfterIt() throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            traced.tracer.onOutput(bytes -> traced.files.mark("printed " + bytes.length));
            RunningCommand command = traced.start(
                    "exec 3> f; echo; until [ -e $ELSEWHERE/go ]; do sleep .01; done; echo late >&3; echo done");
            traced.tracer.pause();
            Files.createFile(temporary.resolve("go"));
            assertThat(command.exitsWithin(Duration.ofMinutes(1))).isTrue();

            assertThat(traced.calls()).containsExactly("create(f)", "printed 1");

            traced.tracer.check();
            assertThat(traced.calls()).endsWith("write(f, 5 bytes at 0)", "printed 5");
        }
    }

    @Test
    void aChangeThatNoCallMadeFailsTheCheck() throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            Files.writeString(traced.run("echo a > f").directory.resolve("f"), "b\n");
            assertThatThrownBy(traced.tracer::check).hasMessageContaining("\"f\" differs");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 500 << 20, 900 << 20})
    void inASparseFileAChangeIsFoundInTheDataAndInTheHoles(int offset) throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            traced.run("echo a > 'f 1' && truncate -s 900M 'f 1' && echo b >> 'f 1'");
            try (FileChannel file = FileChannel.open(traced.directory.resolve("f 1"), StandardOpenOption.WRITE)) {
                file.write(ByteBuffer.wrap(new byte[] {1}), offset);
            }
            assertThatThrownBy(traced.tracer::check).hasMessageContaining("at byte " + offset);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFileThatIsLeftOpenIsSeen(boolean open) throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            traced.start((open ? "exec 3" : ": ") + "> f; echo; sleep 600");
            traced.tracer.pause();
            assertThat(traced.tracer.hasOpenFiles()).isEqualTo(open);
        }
    }

    @Test
    void closingEndsAndReapsEvenAnOrphan() throws IOException {
        List<ProcessHandle> all;
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            all = traced.start("(setsid sleep 600 &); echo; sleep 600").processes();
        }
        assertThat(all).hasSizeGreaterThan(1).noneMatch(process -> Files.exists(Path.of("/proc/" + process.pid())));
    }

    @Test
    void aWriterThatIsKilledInItsCallsLeavesWhatTheRecordingSays() throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            for (int life = 0; life < 20; life++) {
                traced.run(
                        "(while :; do echo $$ >> log; : > t; done) & until [ -s log ]; do :; done; kill -9 $!; wait; rm log");
            }
            assertThat(traced.calls()).filteredOn("unlink(log)"::equals).hasSize(20);
        }
    }

    @Test
    void aStoppedProcessStaysStoppedUntilItIsContinued() throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            traced.run(
                    "sh -c 'kill -STOP $$; echo > second' & sleep .2; echo > first; while kill -CONT $!; do sleep .01; [ -s second ] && break; done; wait");
            assertThat(traced.calls()).containsSubsequence("create(first)", "create(second)");
        }
    }

    @Test
    void aCommandHasOnlyItsThreeStreamsAndNoBlockedSignal() throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            assertThat(traced.attempt("ls /proc/$$/fd; exec grep SigBlk /proc/self/status")
                            .result()
                            .output())
                    .isEqualTo("0\n1\n2\nSigBlk:\t0000000000000000\n");
        }
    }

    @Test
    void aSyncInTheBackgroundLosesTheRaceToAThreadThatDoesNotWaitForIt() throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN.holdingCalls(1))) {
            assertThat(traced.run(Traced.python("unusual.py race")).calls())
                    .containsSubsequence("acknowledged", "fsync(f)");
        }
    }
}
