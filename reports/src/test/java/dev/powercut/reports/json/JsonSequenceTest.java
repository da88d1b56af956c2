package dev.powercut.reports.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.powercut.reports.run.EarlyEnd;
import dev.powercut.reports.run.RunIdentity;
import dev.powercut.reports.run.RunStamp;
import dev.powercut.reports.run.RunType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class JsonSequenceTest {
    @Property(tries = 200, seed = "1")
    void stampsReadBackWithTheirLineNumbers(
            @ForAll @Size(max = 5) List<String> texts, @ForAll EarlyEnd end, @ForAll boolean windows)
            throws IOException {
        List<RunStamp> written = texts.stream().map(text -> stamp(text, end)).toList();
        List<String> lines = written.stream().map(JsonSequenceTest::line).toList();
        List<RunStamp> read = new ArrayList<>();

        JsonSequence.read(
                new ByteArrayInputStream(
                        String.join(windows ? "\r\n" : "\n", lines).getBytes(UTF_8)),
                (line, number) -> {
                    read.add(RunStamp.of(line));
                    assertThat(number).isEqualTo(read.size());
                });

        assertThat(read).isEqualTo(written);
    }

    @Property(tries = 300, seed = "2")
    void aLineCutAnywhereIsNamedAndNotHandedOver(@ForAll String text, @ForAll @IntRange(max = 9999) int place) {
        String line = line(stamp(text, EarlyEnd.TIME));
        int length = line.getBytes(UTF_8).length;
        byte[] cut = Arrays.copyOf((line + "\n" + line).getBytes(UTF_8), length + 2 + place % (length - 1));
        List<Integer> handedOver = new ArrayList<>();

        assertThatIllegalArgumentException()
                .isThrownBy(() -> JsonSequence.read(new ByteArrayInputStream(cut), (each, at) -> handedOver.add(at)))
                .withMessage("line 2 is cut short or damaged");
        assertThat(handedOver).containsExactly(1);
    }

    private static RunStamp stamp(String text, EarlyEnd end) {
        RunIdentity run = new RunIdentity(RunType.CHAOS, text, "--store " + text, "1-9", true, 4, "1.0");
        return new RunStamp(run.id(), 2, run, end);
    }

    private static String line(RunStamp stamp) {
        return stamp.addTo(new JsonFields().put("seed", 1)).toString();
    }
}
