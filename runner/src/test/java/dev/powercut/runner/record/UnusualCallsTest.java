package dev.powercut.runner.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.oracle.CannotRunException;
import dev.powercut.oracle.files.FileCall;
import dev.powercut.oracle.files.FileSystemModel;
import dev.powercut.oracle.files.LiveFiles;
import dev.powercut.oracle.files.Profile;
import dev.powercut.runner.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What real programs do besides writing and renaming. Each run ends with the byte-for-byte check. */
class UnusualCallsTest {
    @TempDir
    Path temporary;

    private List<String> calls(TraceOptions options, String command) throws IOException {
        try (Traced traced = new Traced(temporary, options)) {
            return traced.run(command).calls();
        }
    }

    @Test
    void anMsyncOfAReadOnlyMappingSyncsIfItsDescriptorCouldWrite() throws IOException {
        assertThat(calls(TraceOptions.PLAIN, Traced.python("unusual.py msync")))
                .filteredOn(call -> call.startsWith("msync"))
                .hasSize(1);
    }

    @Test
    void aMappingBelongsToItsAddressSpace() throws IOException {
        assertThat(calls(TraceOptions.PLAIN, Traced.python("unusual.py other_address_space")))
                .containsExactly("create(f)");
    }

    @Test
    void modesFollowTheUmaskAndAttributesKeepTheirBytes() throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            LiveFiles files = traced.run(Traced.python("unusual.py attributes")).files;
            assertThat(files.mode(files.get("f"))).isEqualTo(0640);
            assertThat(files.mode(files.get("d/inherits"))).isEqualTo(02750);
            assertThat(traced.calls())
                    .filteredOn(call -> call.contains("xattr"))
                    .hasSize(3);
        }
    }

    @Test
    void socketsAndFifosAreNoPartOfTheRecording() throws IOException {
        assertThat(calls(TraceOptions.PLAIN, Traced.python("unusual.py special_files")))
                .containsExactly("create(socket)");
    }

    @Test
    void everydayProgramsSetModesInTheirOwnWays() throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            LiveFiles files =
                    traced.run("mkdir d; echo a > d/f; chmod 604 d/f; sed -i s/a/b/ d/f; cp -a d e; cat e/f > g").files;
            assertThat(files.mode(files.get("e/f"))).isEqualTo(0604);
        }
    }

    @Test
    void racingAppendsAreRecordedInTheKernelsOrder() throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            traced.run(Traced.python("unusual.py appends"));
            assertThat(traced.calls())
                    .filteredOn(call -> call.startsWith("write("))
                    .hasSize(150);
        }
    }

    @Test
    void bytesFromOutsideAreReadBackAndAsDurableAsTheyWereMade() throws IOException {
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            FileSystemModel model =
                    traced.run(Traced.python("unusual.py arrivals")).files.model();
            List<Boolean> unsynced = IntStream.range(0, model.calls().size())
                    .filter(call -> model.calls().get(call) instanceof FileCall.Write)
                    .mapToObj(call ->
                            model.isUnsynced(Profile.POSIX, call, model.calls().size()))
                    .toList();
            assertThat(unsynced).containsExactly(false, true, true, true);
        }
    }

    @Test
    void theChildOfAVforkIsNotHeldForEver() throws IOException {
        assertThat(calls(TraceOptions.PLAIN, Traced.python("unusual.py spawn")))
                .containsExactly("create(f)", "write(f, 6 bytes at 0)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            passed_descriptor | create(f); write(f, 1 byte
            exec_in_a_thread  | create(f); write(f, 6 bytes
            not_dumpable      | create(f); write(f, 1 byte
            unreadable        | create(f); write(f, 1 byte
            """)
    void theKernelSaysWhatADescriptorIs(String way, String expected) throws IOException {
        assertThat(String.join("; ", calls(TraceOptions.PLAIN, Traced.python("unusual.py " + way))))
                .startsWith(expected);
    }

    @Test
    void aCallWhoseEffectIsNotKnownIsRefusedByName() {
        Programs.assumeRuns("unshare -rm true");
        assertThatThrownBy(() -> calls(TraceOptions.PLAIN, "unshare -rm true"))
                .hasMessageContaining("system call mount");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /x/data" is linked from the directory | ln -s "$O/x" x               | cd x; echo a > data; rm data
            db.log" is written beside             | true                         | echo a > "$PWD.log"
            /wal" is written and synced           | true                         | echo a > "$O/wal"; sync "$O/wal"
            /wal" is written and synced           | cd "$O"; mkdir w             | cd "$O/w"; for i in 1 2; do echo a >> wal; sync wal; done; rm wal
            /state" is written and, after a rest  | for i in 1 2; do echo a >> "$O/state"; mkdir /dev/null/mark:next; done; true | cat "$O/state"
            /x/log" is linked from the          | true                         | ln -s "$O/x" wal; echo a > wal/log; rm wal/log
            /cache/db" is written and synced      | mkdir "$O/cache"             | echo a > "$O/cache/db"; sync "$O/cache/db"
            """)
    void dataKeptOutsideEndsTheRecording(String reason, String first, String second) throws IOException {
        Files.createDirectory(temporary.resolve("x"));
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            assertThatThrownBy(() -> traced.run("O=$ELSEWHERE; " + first).run("O=$ELSEWHERE; " + second))
                    .isInstanceOf(CannotRunException.class)
                    .hasMessageContaining(reason);
        }
    }

    @Test
    void logsCachesAndTemporaryFilesDoNot() throws IOException {
        String life = """
                O=$ELSEWHERE; echo line >> "$O/log"; echo > /dev/null; ln -s /dev/null quiet; echo > quiet; rm quiet
                mkdir -p "$O/.cache"; cat "$O/.cache/index"; echo a > "$O/.cache/index"; echo $$ > "$PWD.permitted"
                echo a > "$O/temporary"; read word < "$O/temporary"; echo b > "$PWD.tmp"; sync "$PWD.tmp"; rm "$PWD.tmp"
                """;
        try (Traced traced = new Traced(temporary, TraceOptions.PLAIN)) {
            assertThat(traced.run(life).run(life).calls()).contains("symlink(quiet)");
        }
    }
}
