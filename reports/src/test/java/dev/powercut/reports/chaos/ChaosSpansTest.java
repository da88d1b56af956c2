package dev.powercut.reports.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.chaos.evidence.TimelineEvent;
import dev.powercut.oracle.chaos.evidence.TimelineEvent.EventType;
import dev.powercut.reports.html.Drawing;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ChaosSpansTest {
    @Test
    void aCallLastsUntilItsAnswerAndAWriteCarriesItsFate() {
        List<TimelineEvent> events = List.of(
                new TimelineEvent(0, 0, EventType.OPERATION, "write #1"),
                new TimelineEvent(0, 20, EventType.DISK_WRITE, "disk write r1"),
                new TimelineEvent(10, 0, EventType.OPERATION, "write #12"),
                new TimelineEvent(20, 0, EventType.ANSWER, "write #1: ok"),
                new TimelineEvent(30, 500, EventType.DISK_WRITE, "disk write r12"),
                new TimelineEvent(50, 0, EventType.POWER_LOSS, "power fails"),
                new TimelineEvent(50, 0, EventType.TORN, "disk write r12, in flight"),
                new TimelineEvent(50, 0, EventType.DROPPED, "disk write r1, in the cache"));

        assertThat(ChaosSpans.of(events))
                .extracting(span -> (span.start + "-" + span.end + " " + span.text + " " + span.fate).strip())
                .containsExactly(
                        "0-20 write #1: ok",
                        "0-20 disk write r1, in the cache dropped",
                        "10-50 write #12: no answer",
                        "30-50 disk write r12, in flight torn",
                        "50-50 power fails");
    }

    @Test
    void aLongStoryKeepsItsEndAndSaysWhatItLeftOut() {
        List<Drawing.Span> spans = ChaosSpans.of(LongStream.range(0, 400)
                .mapToObj(time -> new TimelineEvent(time, 1, EventType.FSYNC, "fsync r" + time))
                .toList());

        assertThat(spans)
                .extracting(span -> span.text)
                .startsWith("250 earlier events", "fsync r250")
                .endsWith("fsync r399");
    }
}
