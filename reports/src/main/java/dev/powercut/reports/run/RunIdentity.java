package dev.powercut.reports.run;

import dev.powercut.oracle.random.SeededRandom;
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
        RunType kind, String subject, String arguments, String seeds, boolean timed, int shards, String build) {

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
        return kind == RunType.POWERCUT
                ? suite + " " + subject + " " + HexFormat.of().toHexDigits(options.hashCode())
                : suite;
    }
}
