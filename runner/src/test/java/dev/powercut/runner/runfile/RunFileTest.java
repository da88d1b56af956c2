package dev.powercut.runner.runfile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.oracle.CannotRunException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.tomlj.Toml;

class RunFileTest {
    private static final Path PATH = Path.of("powercut.toml");

    @Test
    void aByteOrderMarkAndCrlfChangeNothing() {
        String clean = "fs = ['ext4', 'xfs']\n\n[a]\nstep = '''\none\ntwo'''\nset = {x.y = 1}\nplain = true\n";
        RunFile file = RunFile.parse(PATH, clean);

        assertThat(file.tables().get(0).keys())
                .containsExactly(
                        new RunFile.KeyValue("step", 4, List.of("one\ntwo"), false),
                        new RunFile.KeyValue("set", 7, List.of("x.y=1"), false),
                        new RunFile.KeyValue("plain", 8, List.of("true"), true));
        assertThat(RunFile.parse(PATH, "\uFEFF" + clean.replace("\n", "\r\n"))).isEqualTo(file);
    }

    @Property(tries = 100, seed = "1")
    void anyCommandArrivesAsItWasWritten(
            @ForAll @Chars({'a', '"', '\'', '\\', '$', '#', '[', '-', ' ', '\n', '\r', 'é'}) @StringLength(max = 12)
                    String step) {
        RunFile file = RunFile.parse(PATH, "[a]\nstep = \"" + Toml.tomlEscape(step) + "\"");

        assertThat(file.tables().get(0).keys().get(0).values()).containsExactly(step);
    }

    @Property(tries = 200, seed = "1")
    void anyTextIsReadOrRefused(
            @ForAll @Chars({'a', '[', ']', '=', '"', '1', '.', '{', '}', '\n'}) @StringLength(max = 16) String text) {
        try {
            assertThat(RunFile.parse(PATH, text).tables()).isNotEmpty();
        } catch (CannotRunException refused) {
            assertThat(refused).hasMessageMatching("powercut.toml (line \\d+:|has no run).*");
        }
    }

    /** A semicolon is a line break, and P starts a program's run on lines 1 to 3. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            [a];steps = 1;steps = 2             | 3 | previously defined
            [a];steps = 'one                    | 2 | Unexpected
            [[a]];steps = 1                     | 1 | a run starts with [NAME]
            [a];steps = 1.5                     | 2 | a whole number
            [a];plain = true;steps = 'many'     | 3 | 'many'
            [a];steps = 1;plain = 'yes'         | 3 | plain is true or false
            [a];step = 'x'                      | 2 | it is a chaos run, which has no option step
            [a];command = 'torture fill'        | 2 | command is one of torture program,
            [a];steps = 1;seeds = '5-x'         | 3 | not 'x'
            [a];config = 99;seeds = 'x'         | 2 | not 99
            P;stats = 3                         | 4 | torture program has no option stats
            P;states = 0                        | 4 | [a] states must be
            P;fs = ['ext4', 'zfs']              | 4 | zfs
            fs = 'zfs';P                        | 1 | zfs
            P;setup = ['a', 'b']                | 4 | setup takes one value, not a list
            P;observe = true                    | 4 | observe takes a value
            P;accept = 'no-such-file'           | 4 | no-such-file
            P;from = 'no-such-directory'        | 4 | no-such-directory
            P;html = 'a.html'                   | 4 | put it above the first table
            P;open = 'finding-1'                | 4 | runs no seeds
            ;[a];command = 'torture program'    | 2 | at least one
            """)
    void aMistakeNamesItsLine(String text, int line, String reason) {
        assertThatThrownBy(() -> argumentsOf(text))
                .isInstanceOf(CannotRunException.class)
                .hasMessageStartingWith("powercut.toml line " + line + ": ")
                .hasMessageContaining(reason);
    }

    @Test
    void aTableOverrulesTheTopOfTheFileWhoseOtherKeysItTakesIfItCan() {
        assertThat(argumentsOf(
                        "fs = ['ext4', 'xfs'];states = 5;swarm = true;duration = '1h';P;states = 7;seeds = [1, 3]"))
                .containsSequence("--fs", "ext4,xfs")
                .containsSequence("--states", "7")
                .endsWith("--seeds", "1,3")
                .doesNotContain("--swarm", "5");
    }

    private static List<String> argumentsOf(String text) {
        String program = "[a];command = 'torture program';step = 'true'";
        RunFile file = RunFile.parse(PATH, text.replace("P", program).replace(';', '\n'));
        List<String> arguments = new ArrayList<>();
        new TableCall(file, file.tables().get(0), List.of()).parse(command -> {
            arguments.addAll(command.subject().arguments());
            arguments.addAll(command.plan().arguments());
        });
        return arguments;
    }
}
