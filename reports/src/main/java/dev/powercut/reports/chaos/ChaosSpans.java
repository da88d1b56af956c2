package dev.powercut.reports.chaos;

import dev.powercut.oracle.chaos.evidence.TimelineEvent;
import dev.powercut.reports.html.Drawing.Look;
import dev.powercut.reports.html.Drawing.Span;
import dev.powercut.reports.html.HtmlPage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Pairs each call with its answer, and each disk write with its fate. Both repeat the text of what they belong to. */
final class ChaosSpans {
    private static final int MOST_ROWS = 150;

    private final List<Span> spans = new ArrayList<>();
    private final List<Span> unanswered = new ArrayList<>();
    private final Map<String, Span> writes = new HashMap<>();

    private ChaosSpans() {}

    static List<Span> of(List<TimelineEvent> events) {
        ChaosSpans all = new ChaosSpans();
        events.forEach(all::add);
        int leftOut = all.spans.size() - MOST_ROWS;
        if (leftOut <= 0) {
            return all.spans;
        }
        List<Span> last = new ArrayList<>(all.spans.subList(leftOut, all.spans.size()));
        long start = last.get(0).start;
        last.add(0, new Span(Look.GAP, "", start, start, leftOut + " earlier events"));
        return last;
    }

    private void add(TimelineEvent event) {
        unanswered.forEach(call -> call.end = event.micros());
        switch (event.kind()) {
            case OPERATION -> unanswered.add(append(Look.OPERATION, event));
            case ANSWER -> {
                if (!answers(event)) {
                    append(Look.OPERATION, event);
                }
            }
            case PROBE -> {
                if (!answers(event)) {
                    Span probe = append(Look.PROBE, event);
                    // An answer whose call came before the excerpt waits for nothing.
                    if (!event.text().contains(": ")) {
                        unanswered.add(probe);
                    }
                }
            }
            case DISK_READ -> append(Look.READ, event);
            case DISK_WRITE -> writes.put(event.text(), append(Look.WRITE, event));
            case FSYNC -> append(Look.SYNC, event);
            case FAULT -> append(Look.FAULT, event);
            case POWER_LOSS -> endLife(Look.CUT, event);
            case PROCESS_CRASH, RESTART -> endLife(Look.LIFE, event);
            case KEPT, TORN, DROPPED -> settle(event);
        }
    }

    private Span append(Look look, TimelineEvent event) {
        long start = event.micros();
        Span span = new Span(look, HtmlPage.number(start), start, start + event.duration(), event.text());
        spans.add(span);
        return span;
    }

    private boolean answers(TimelineEvent answer) {
        for (Span call : unanswered) {
            if (answer.text().startsWith(call.text + ": ")) {
                call.text = answer.text();
                return unanswered.remove(call);
            }
        }
        return false;
    }

    private void endLife(Look look, TimelineEvent event) {
        unanswered.forEach(call -> call.text += ": no answer");
        unanswered.clear();
        // A request in flight never completed.
        spans.forEach(span -> span.end = Math.min(span.end, event.micros()));
        append(look, event);
    }

    private void settle(TimelineEvent fate) {
        int comma = fate.text().indexOf(", ");
        Span write = comma < 0 ? null : writes.remove(fate.text().substring(0, comma));
        write = write == null ? append(Look.WRITE, fate) : write;
        write.text = fate.text();
        write.fate = fate.kind().label();
    }
}
