package dev.powercut.engine.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class AddressesTest {
    private static final Addresses TWO = new Addresses(
            List.of("/a", "/b"),
            List.of(
                    Map.of("POWERCUT_PORT", "11", "POWERCUT_PORT_PEER", "12"),
                    Map.of("POWERCUT_PORT", "21", "POWERCUT_PORT_PEER", "22")));

    /** Each piece, what it is for node 2, and whether it is that node's own. */
    private static final List<List<String>> PIECES = List.of(
            List.of("{node}", "2", "own"),
            List.of("{port}", "21", "own"),
            List.of("{port:peer}", "22", "own"),
            List.of("{each:n{node}=$1:{port:peer}}", "n1=$1:12,n2=$1:22", ""),
            List.of("{each:{dir}}", "/a,/b", ""),
            List.of("{dir}", "{dir}", ""),
            List.of("${node}", "${node}", ""),
            List.of("\\ {a} ", "\\ {a} ", ""));

    @Test
    void anyRowOfPiecesIsFilledPieceByPiece() {
        Random random = new Random(1);
        for (int i = 0; i < 500; i++) {
            List<List<String>> row =
                    random.ints(i % 6, 0, PIECES.size()).mapToObj(PIECES::get).toList();
            String text = column(row, 0);
            assertThat(TWO.fill(text, 2)).as(text).isEqualTo(column(row, 1));
            assertThat(Addresses.isForOneNode(text))
                    .as(text)
                    .isEqualTo(!column(row, 2).isEmpty());
        }
    }

    private static String column(List<List<String>> row, int index) {
        return row.stream().map(piece -> piece.get(index)).collect(Collectors.joining());
    }

    @Test
    void anUnclosedListAndAnUnknownPortAreRefused() {
        assertThatThrownBy(() -> TWO.fill("{each:{port}", 1)).hasMessageContaining("closing brace");

        assertThatThrownBy(() -> TWO.fill("{each:{port:admin}}", 1)).hasMessageContaining("{port:admin}");
    }

    @Test
    void theShellReadsEachDirectoryAsItIsWithinAnyQuotes() throws Exception {
        String odd = "/a b'\"$x`\\";
        String command = new Addresses(List.of(odd, "/c"), TWO.ports())
                .fillCommand("printf '%s\\n' {each:{dir}} \"{each:{dir}}\" '{each:{dir}}'", 2);

        Process shell = new ProcessBuilder("sh", "-c", command).start();

        assertThat(shell.inputReader(UTF_8).lines()).hasSize(3).containsOnly(odd + ",/c");
    }
}
