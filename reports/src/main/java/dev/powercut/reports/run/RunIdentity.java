package dev.powercut.reports.run;

import dev.powercut.oracle.random.SeededRandom;
import dev.powercut.reports.json.JsonFields;
import java.util.HexFormat;

/**
 * What all shards of one run have in common, and no other run has.
 *
 * @param subject the user's store or engine; empty for the built-in stores
 * @param arguments what repeats the whole run, quoted for a shell
 * @param seeds all of them, as {@code --seeds} takes them; for a timed run, those that it takes from
 * @param build tells apart builds of the tester and of what it tests
 */
public record RunIdentity(
        Kind kind, String subject, String arguments, String seeds, boolean timed, int shards, String build) {

    /** The kinds of run. One that is listed here has shards, {@code report}, HTML and XML. */
    public enum Kind {
        CHAOS("Chaos run of", ""),
        /** One saved schedule, which says nothing about any seed. */
        REPLAY("A saved schedule, replayed on", ""),
        POWERCUT("Power cuts on", "powercut"),
        KILL("Kills of", "round"),
        BITFLIP("Flipped bytes in", "round"),
        FLAKEY("Real power cuts on", "round");

        private final String title;
        private final String lineType;

        /** Kinds whose lines have the same {@code type} share their {@link Results}. */
        Kind(String title, String lineType) {
            this.title = title;
            this.lineType = lineType;
        }

        /** Throws {@link IllegalArgumentException} if no seed's line has this type. */
        public static Kind ofLineType(String type) {
            for (Kind kind : values()) {
                if (kind.lineType.equals(type)) {
                    return kind;
                }
            }
            throw new IllegalArgumentException("its type is \"" + type + "\"");
        }

        public Results<?> newResults() {
            return switch (this) {
                case CHAOS, REPLAY -> new ChaosResults();
                case POWERCUT -> new PowercutResults();
                case KILL, BITFLIP, FLAKEY -> new CampaignResults();
            };
        }
    }

    public String id() {
        String all = kind + "\n" + subject + "\n" + arguments + "\n" + seeds + "\n" + timed + shards + "\n" + build;
        long hash = 0;
        for (int i = 0; i < all.length(); i++) {
            hash = SeededRandom.mix(hash + all.charAt(i));
        }
        return HexFormat.of().toHexDigits(hash);
    }

    String title() {
        return kind.title + " " + (subject.isEmpty() ? "the built-in stores" : subject);
    }

    /**
     * What a CI server shows as the class of a test in {@code suite}. It merges tests of one name, and two programs may
     * start alike, so a hash of the options tells them apart. Those that choose seeds do not count.
     */
    String className(String suite) {
        String options = arguments.replaceAll(" --(seeds?|random|duration|run-seed) \\S+", "");
        return kind == Kind.POWERCUT
                ? suite + " " + subject + " " + HexFormat.of().toHexDigits(options.hashCode())
                : suite;
    }

    void addTo(JsonFields json) {
        json.put("kind", kind)
                .put("subject", subject)
                .put("arguments", arguments)
                .put("seeds", seeds)
                .put("timed", timed)
                .put("shards", shards)
                .put("build", build);
    }

    static RunIdentity read(JsonFields json) {
        return new RunIdentity(
                json.constant("kind", Kind.class),
                json.text("subject"),
                json.text("arguments"),
                json.text("seeds"),
                json.flag("timed"),
                json.count("shards"),
                json.text("build"));
    }
}
