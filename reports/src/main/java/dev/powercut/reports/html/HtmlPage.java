package dev.powercut.reports.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import dev.powercut.reports.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fills the templates. Every value goes through {@link #escape}: they have no tag that does not. */
public final class HtmlPage {
    private static final int LONGEST_TEXT = 20_000;

    /**
     * The top of the page.
     *
     * @param command repeats the whole run; may be empty
     * @param gaps why this is not the whole run
     */
    public record Header(String title, String command, long seeds, long failed, List<String> notes, List<String> gaps) {
        public String style() {
            return failed > 0 ? "failed" : gaps.isEmpty() ? "ok" : "incomplete";
        }

        public String verdict() {
            String incomplete = gaps.isEmpty() ? "" : "Incomplete: ";
            if (failed > 0) {
                return incomplete + number(failed) + " of " + Texts.count(seeds, "seed") + " failed";
            }
            return gaps.isEmpty()
                    ? (seeds == 1 ? "" : "All ") + Texts.count(seeds, "seed") + " passed"
                    : incomplete + "no verdict after " + Texts.count(seeds, "seed");
        }

        public boolean incomplete() {
            return !gaps.isEmpty();
        }
    }

    /** One run, or with no findings the overview of several. A run by itself has no {@code runName}. */
    public record Section(
            String runName, Header header, @Nullable Findings findings) {}

    private HtmlPage() {}

    /** The first section gives the page its title. */
    public static void write(List<Section> sections, OutputStream out) throws IOException {
        String page = Mustache.compiler()
                .emptyStringIsFalse(true)
                .withEscaper(HtmlPage::escape)
                .withLoader(name -> new StringReader(resource(name)))
                .compile(resource("page.html"))
                .execute(Map.of("header", sections.get(0).header(), "sections", sections));
        out.write(page.getBytes(UTF_8));
    }

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** A share as CSS takes it. */
    static String percent(double part, double whole) {
        return Math.round(10_000 * part / Math.max(1, whole)) / 100.0 + "%";
    }

    private static String escape(String text) {
        return Escapers.HTML.escape(Texts.visible(Texts.shortened(text, LONGEST_TEXT)));
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(HtmlPage.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
