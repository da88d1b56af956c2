package dev.powercut.runner.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.program.CommandResult;
import dev.powercut.oracle.program.KnownAnswers;
import dev.powercut.runner.process.Machine;
import dev.powercut.runner.process.Protection;
import dev.powercut.runner.process.UserCommand;
import dev.powercut.worker.supervisor.Order;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Two states that differ in one respect share an answer only if the command cannot tell them apart. */
class FootprintTest {
    private static final String START = """
            mkdir d e; echo 1 > a; echo 2 > b; echo 3 > d/c; echo 4 > e/c; ln -s d link; cp /bin/sh shell
            printf '#!shell\\necho hi' > ../script; chmod +x ../script
            """;

    private static final String SAME_TIMES = "find . -exec touch -h -d 2001-01-01 {} +";

    @TempDir
    Path temp;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            cat a                 | echo 9 > b; echo 9 > new      | true
            cat a                 | echo 9 > a                    | false
            cat a                 | chmod 600 a                   | false
            cat a                 | ln -f a b                     | false
            stat -c %Y a          | LATER='touch a'               | false
            stat -c %Y d          | LATER='touch d'               | false
            test -e new           | echo > new                    | false
            test -e d/new         | echo 9 > d/c                  | true
            ls d                  | echo 9 > d/c                  | true
            ls d                  | echo > d/new                  | false
            ls -l d               | echo 99 > d/c                 | false
            cat link/c            | echo 9 > e/c                  | true
            cat link/c            | echo 9 > d/c                  | false
            cat link/c            | ln -sfn e link                | false
            cat d/../a            | rm -r d                       | false
            cd d; cat c           | echo 9 > d/c                  | false
            cat /proc/self/cwd/a  | echo 9 > a                    | false
            mv d f; cat f/c       | echo 9 > d/c                  | false
            ln -s a l; cat l      | echo 9 > a                    | false
            rmdir e               | rm e/c                        | false
            ../script             | echo 9 > a                    | true
            ../script             | cp /bin/false shell           | false
            mkfifo ../p; : <>../p | echo 9 > a                    | false
            """)
    void statesShareAnAnswerOnlyIfTheCommandCannotTellThemApart(String command, String change, boolean shared)
            throws IOException {
        Path root = temp.toRealPath();
        Protection protection = new Protection(List.of(), List.of(root));
        Path directory = root.resolve("run");
        try (Machine machine = Machine.of(protection.rulesIn(directory, List.of(), false))) {
            for (String name : List.of("run", "first", "second")) {
                String script = START + (name.equals("second") ? change + "\n" : "") + SAME_TIMES + "; $LATER";
                assertThat(run(machine, script, Files.createDirectory(root.resolve(name)))
                                .succeeded())
                        .isTrue();
            }
            machine.order(new Order.WatchLooks());
            run(machine, command, directory);
            KnownAnswers<String> known = new KnownAnswers<>();
            DirectoryImage first = DirectoryImage.read(root.resolve("first"));
            known.add("given", first, machine.order(new Order.TakeLooks()), "answer");

            assertThat(known.find("given", first)).isEqualTo("answer");
            assertThat(known.find("other", first)).isNull();
            assertThat(known.find("given", DirectoryImage.read(root.resolve("second"))))
                    .isEqualTo(shared ? "answer" : null);
        }
    }

    private static CommandResult run(Machine machine, String script, Path directory) {
        return UserCommand.of(script, directory)
                .runOn(machine, Duration.ofMinutes(1))
                .result();
    }
}
