package dev.powercut.runner.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.runner.process.Machine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The user's files outside the directory, under a recorded command and under one that is only supervised. */
class UsersFilesTest {
    @TempDir
    Path temporary;

    private List<CommandResult> inBothWays(String script, List<String> notes) throws IOException {
        List<CommandResult> results = new ArrayList<>();
        for (boolean recorded : List.of(true, false)) {
            try (Traced traced = new Traced(temporary, TraceOptions.PLAIN);
                    Machine plain =
                            traced.protection.machine(traced.protection.rulesIn(traced.directory, List.of(), false))) {
                traced.tracer.recordInto(traced.files);
                results.add(traced.command("F=$ELSEWHERE/mine; " + script)
                        .runOn(recorded ? traced.tracer.machine() : plain, Duration.ofMinutes(5))
                        .result());
                notes.addAll(traced.protection.notes());
            }
        }
        return results;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo x > $F",
                "echo x 1<> $F",
                "truncate -s 1 $F",
                "rm $F",
                "mv $F $F.old",
                "mv $F here",
                "echo x > $F.new; mv $F.new $F",
                "ln -s $F link; echo x > link",
                "ln $F hard; echo x 1<> hard",
                "exec 3< $F; echo x > /proc/self/fd/3",
                "cd $ELSEWHERE; dd if=/dev/zero of=../${PWD##*/}/mine count=1 conv=notrunc",
                "fallocate -p -l 2 $F",
                "PYTHON store_elsewhere"
            })
    void nothingOverwritesTruncatesRemovesOrMovesThem(String script) throws IOException {
        Path mine = Files.writeString(temporary.resolve("mine"), "mine\n");
        List<String> notes = new ArrayList<>();
        String command = script.startsWith("PYTHON") ? script.replace("PYTHON", Traced.python("unusual.py")) : script;

        assertThat(inBothWays(command, notes)).noneMatch(CommandResult::succeeded);
        assertThat(mine).hasContent("mine");
        assertThat(notes).hasSize(2).allMatch(note -> note.contains("--outside"));
    }

    @Test
    void newFilesAppendsAndWhatIsPermittedAreFree() throws IOException {
        Path mine = Files.writeString(temporary.resolve("mine"), "mine\n");
        Files.writeString(temporary.resolve("mine.permitted"), "old\n");
        List<String> notes = new ArrayList<>();
        String script =
                "set -e; echo more >> $F; : 1<> $F; echo a > $F.new; echo b > $F.new; mv $F.new $F.newer; rm $F.newer; echo new > $F.permitted";

        assertThat(inBothWays(script, notes)).allMatch(CommandResult::succeeded);
        assertThat(mine).hasContent("mine\nmore\nmore");
        assertThat(notes).isEmpty();
    }

    @Test
    void aFailureAfterADenialIsNoVerdictUnlessAnotherCommandShruggedThatOff() throws IOException {
        Files.writeString(temporary.resolve("mine"), "mine\n");
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            Function<String, CommandResult> run = script -> traced.protection
                    .run("it", traced.command(script), traced.tracer.machine(), Duration.ofMinutes(5))
                    .result();

            assertThatThrownBy(() -> run.apply("rm $ELSEWHERE/mine"))
                    .extracting(e ->
                            traced.protection.explain((CannotRunException) e).getMessage())
                    .asString()
                    .contains("--outside '" + temporary.toRealPath().resolve("mine") + "'");
            assertThat(run.apply("rm $ELSEWHERE/mine; true").status()).isZero();
            assertThat(run.apply("rm $ELSEWHERE/mine").status()).isOne();
        }
    }
}
