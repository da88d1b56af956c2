package dev.powercut.runner.crash;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AcceptedCausesTest {
    @Property(tries = 50, seed = "1")
    void readsIdsHoweverTheFileWasSaved(@ForAll long seed) {
        Random random = new Random(seed);
        List<String> ids = IntStream.range(0, random.nextInt(5))
                .mapToObj(i -> "unsynced:write:data-*." + i)
                .toList();
        String end = List.of("\n", "\r\n", "\n\n", " \t# a reason, é\r\n", "\n# only a comment\n")
                .get(random.nextInt(5));
        String text =
                (random.nextBoolean() ? "\uFEFF" : "") + String.join(end, ids) + (random.nextBoolean() ? end : "");
        assertThat(AcceptedCauses.parse("known", text).ids()).containsExactlyElementsOf(ids);
    }

    @Test
    void aLineThatIsNoIdIsNamed() {
        assertThatThrownBy(() -> AcceptedCauses.parse("known", "a\ncause b\n")).hasMessageContaining("known: line 2");
    }

    @ParameterizedTest
    @CsvSource({
        "unsynced:write:*.json~, unsynced:write:cache.json~, true",
        "unsynced:*, unsynced:create:log:at-open, true",
        "torn:write:?, torn:write:ab, false",
        "torn:write:a.b, torn:write:aXb, false",
        "unsynced:write:*.dat, unsynced:write:a.dat+unsynced:write:b.dat, true",
        "unsynced:*, failed:fsync:log+unsynced:write:log, false",
        "failed:fsync:log+unsynced:write:log, unsynced:write:log, false"
    })
    void aGlobMustNameEveryMistakeOfACause(String line, String id, boolean matches) {
        assertThat(AcceptedCauses.matches(line, id)).isEqualTo(matches);
    }
}
