package dev.powercut.reports.torture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.kv.Finding;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Refusal;
import dev.powercut.oracle.kv.ledger.Usage;
import dev.powercut.oracle.torture.Round;
import dev.powercut.oracle.torture.Verification;
import dev.powercut.reports.json.JsonFields;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class CampaignReportsTest {
    private static final Round.Setup KILLS = new Round.Setup(Round.Fault.KILL, "MyEngine", List.of("ledger"), true);

    private static Round round(long number, Promise promise, boolean kept, int missing, Finding... findings) {
        Usage usage = new Usage(
                promise, Set.of(Operation.Verb.WRITE, Operation.Verb.COMPACT), Set.of(Operation.Verb.WRITE), 4, 900);
        return new Round(
                KILLS,
                number,
                100 * number,
                "ledger",
                "kill",
                List.of(new Refusal("long keys", "put: no")),
                new Verification(
                        new Verification.Coverage(9, 1, usage, true, false, 5, 1, kept, missing),
                        List.of(findings),
                        List.of("a note")),
                findings.length == 0 ? null : new Round.Failure("verify failed", "here", List.of("look")));
    }

    private static CampaignResults summary(Round... rounds) {
        CampaignResults summary = new CampaignResults();
        List.of(rounds).forEach(summary::add);
        return summary;
    }

    @Test
    void aWeakPromiseSaysWhatWasLostAndNeedsSomethingKept() {
        CampaignResults summary = summary(round(1, Promise.ATOMIC, true, 7), round(2, Promise.ATOMIC, false, 3));

        assertThat(summary.noVerdict()).isNull();
        assertThat(summary.scope())
                .containsExactly(
                        "Tested: MyEngine, promise atomic; put, delete, get; 4 writers; values of up to 900 bytes",
                        "Not reached in these rounds: compaction",
                        "Refused, and so not tested: long keys, such as put: no");
        assertThat(summary.verdict())
                .isEqualTo(
                        "PASS: 2 rounds of kill -9, promise atomic kept; a crash took at most 7 operations; engine MyEngine\n");
        assertThat(summary(round(2, Promise.ATOMIC, false, 3)).noVerdict()).contains("no round kept anything");
    }

    @Test
    void theLowestFailedRoundEndsTheText() {
        Finding finding = Finding.failed("it opens", "it\nthrew");
        CampaignResults summary =
                summary(round(8, Promise.DURABLE, true, 0, finding), round(3, Promise.DURABLE, true, 0, finding));

        assertThat(summary.verdict()).isEqualTo("""
                damaged: expected: it opens; actual: it; broken promise: integrity
                  | threw
                verify failed; engine MyEngine
                kept in here
                  look
                FAIL at round 3
                """);
    }

    @Property(tries = 100, seed = "1")
    void aRoundReadsBackFromItsLine(
            @ForAll long number, @ForAll Promise promise, @ForAll boolean kept, @ForAll String text) {
        Finding keyless = Finding.failed("expected", text);
        Finding placed = Finding.failed("key", text, new IOException()).at("file", number);
        Round round = kept ? round(number, promise, true, 1) : round(number, promise, false, 0, keyless, placed);

        assertThat(CampaignJson.read(JsonFields.parse(CampaignJson.of(round).toString())))
                .isEqualTo(round);
    }

    /** They follow from the names of record components, which nothing else ties to the format. */
    @Test
    void theFieldsOfALineKeepTheirNames() {
        String line = CampaignJson.of(round(1, Promise.DURABLE, true, 0, Finding.failed("opens", "threw")))
                .toString();

        assertThat(Pattern.compile("\"(\\w+)\":").matcher(line).results().map(name -> name.group(1)))
                .containsExactlyInAnyOrder(
                        "type format round ok outcome detail millis fault engine phases phases_required refused what example keys in_doubt operations fills opened scrubbed kept_anything missing promise offered calls writers largest_value findings verdict key expected actual broken notes reason kept commands"
                                .split(" "));
    }
}
