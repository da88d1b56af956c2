package dev.powercut.reports.powercut;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.powercut.oracle.Guarantee;
import dev.powercut.oracle.Verdict;
import dev.powercut.oracle.files.Fate;
import dev.powercut.oracle.files.Profile;
import java.util.List;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PowercutReportsTest {
    private static PowercutResult result(long seed, String text, Verdict verdict, Profile profile, Fate fate) {
        List<TimelineEntry> timeline = List.of(
                new TimelineEntry(7, TimelineEntry.Role.CHANGE, text, fate),
                new TimelineEntry(0, TimelineEntry.Role.POWER_LOSS, "the power fails", null));
        PowercutFinding finding = new PowercutFinding(
                verdict,
                Guarantee.ORDER,
                "cause",
                false,
                212,
                new PowercutFinding.Where(
                        profile == Profile.POSIX ? List.of() : List.of(profile), List.of(Profile.EXT4), false),
                text,
                List.of("why", text),
                "out/finding-1",
                "reopen",
                "repeat",
                timeline);
        return new PowercutResult(
                seed,
                "forge",
                List.of(Profile.EXT4, Profile.POSIX),
                400,
                new PowercutResult.Calls(6, 4, 30, 9000, 20, 1, 0),
                2000,
                90,
                new PowercutResult.Coverage(3, 40, "--states"),
                List.of(finding),
                List.of("this"),
                List.of(text),
                List.of("the rest"),
                new PowercutResult.Cost(1500, 300, 900, 700, 2));
    }

    @Property(tries = 200, seed = "1")
    void aLineReadsBackAsItWasWritten(
            @ForAll long seed,
            @ForAll String text,
            @ForAll Verdict verdict,
            @ForAll Profile profile,
            @ForAll Fate fate) {
        PowercutResult result = result(seed, text, verdict, profile, fate);
        String line = PowercutJson.write(result).toString();
        assertThat(line.lines()).hasSize(1);
        assertThat(PowercutJson.read(line)).isEqualTo(result);
    }

    @Test
    void aLineThatIsCutShortOrAlteredIsRefused() {
        String line = PowercutJson.write(result(1, "text", Verdict.LOST, Profile.EXT4, Fate.TORN))
                .toString();
        for (int length = 0; length < line.length(); length++) {
            String cut = line.substring(0, length);
            assertThatIllegalArgumentException().isThrownBy(() -> PowercutJson.read(cut));
        }
        for (String altered : List.of(
                line + line,
                line.replace("\"ok\":false", "\"ok\":true"),
                line.replace("\"format\":1", "\"format\":2"))) {
            assertThatIllegalArgumentException().isThrownBy(() -> PowercutJson.read(altered));
        }
    }

    @Test
    void theTextGivesTheFindingThenTheRecordingThenTheVerdict() {
        PowercutResult result = result(3, "red\u001b[31m", Verdict.LOST, Profile.POSIX, Fate.TORN);
        assertThat(String.join("\n", PowercutText.of(result))).isEqualTo("""
                lost: red\\x1b[31m   (212 of 2,000 states)
                  why
                  red\\x1b[31m
                  posix allows this, but ext4 does not do it: it takes another file system
                  it breaks order; cause cause
                  kept in out/finding-1
                  open it again:  reopen
                  repeat the run: repeat

                recorded 400 operations over 6 opens, 4 of them ended by a kill: 30 writes, 20 fsyncs, 1 rename, 0 unlinks
                tested: this
                note: red\\x1b[31m
                not tested: the rest
                FAIL: 1 finding (1 only under posix) in 2,000 distinct states of forge (ext4 and posix; 90 also written to and reopened), seed 3, 1.5 s; CUT SHORT by --states: tried 3 of 40 situations""");
    }

    /** They follow from the names of record components, which nothing else ties to the format. */
    @Test
    void theFieldsOfALineKeepTheirNames() {
        String line = PowercutJson.write(result(1, "text", Verdict.LOST, Profile.EXT4, Fate.TORN))
                .toString();

        assertThat(Pattern.compile("\"(\\w+)\":").matcher(line).results().map(name -> name.group(1)))
                .containsOnly(
                        "type format seed ok engine profiles operations lives kills writes bytes fsyncs renames unlinks states follow_ups situations situations_tried cut_short cut_short_by findings verdict promise cause accepted profile file_systems not_on tears_within_page summary explanation kept reopen reproduce timeline call kind text fate lanes tested notes untested total_ms recording_ms judging_ms engine_ms jobs"
                                .split(" "));
    }
}
