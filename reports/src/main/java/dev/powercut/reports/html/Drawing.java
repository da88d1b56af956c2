package dev.powercut.reports.html;

import dev.powercut.oracle.Labelled;
import java.util.List;

/**
 * A timeline: one row for each thing that happened, with a bar for when.
 *
 * @param open whether it shows without a click
 * @param unit of the rows' places, such as {@code µs}
 * @param cuts where on the axis the power failed
 * @param laneNames if there are any, a row has a mark in each lane, in place of a bar
 */
public record Drawing(
        String title, boolean open, String unit, List<Row> rows, List<String> cuts, List<String> laneNames) {
    boolean hasLanes() {
        return !laneNames.isEmpty();
    }
    /** How a row looks; the names are classes in the style sheet. */
    public enum Look implements Labelled {
        OPERATION,
        PROBE,
        READ,
        WRITE,
        SYNC,
        FAULT,
        /** A power loss, across the whole drawing. */
        CUT,
        /** Any other end or start of the engine's life. */
        LIFE,
        GAP
    }

    /** One thing that happened, while the drawing is being made. Its place is its row's first column. */
    public static final class Span {
        public final Look look;
        final String place;
        public final long start;
        public long end;
        public String text;
        public String fate = "";

        public Span(Look look, String place, long start, long end, String text) {
            this.look = look;
            this.place = place;
            this.start = start;
            this.end = end;
            this.text = text;
        }
    }

    public record Row(
            String look, String place, String text, String fate, String left, String width, List<String> lanes) {}

    public static Drawing of(String title, boolean open, String unit, List<Span> spans) {
        long first = spans.stream().mapToLong(span -> span.start).min().orElse(0);
        double length = spans.stream().mapToLong(span -> span.end).max().orElse(0) - first;
        List<Row> rows = spans.stream()
                .map(span -> new Row(
                        span.look.label(),
                        span.place,
                        span.text,
                        span.fate,
                        HtmlPage.percent((double) (span.start - first), length),
                        HtmlPage.percent((double) (span.end - span.start), length),
                        List.of()))
                .toList();
        List<String> cuts = spans.stream()
                .filter(span -> span.look == Look.CUT)
                .map(span -> HtmlPage.percent((double) (span.start - first), length))
                .toList();
        return new Drawing(title, open, unit, rows, cuts, List.of());
    }
}
