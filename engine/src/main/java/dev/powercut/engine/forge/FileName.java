package dev.powercut.engine.forge;

import dev.powercut.engine.log.DurableFiles;
import org.jspecify.annotations.Nullable;

/**
 * The name of a numbered file. Numbers come from one counter, so a higher one holds newer records.
 *
 * @param temporary whether it ends in {@code .tmp}
 */
record FileName(int number, Suffix suffix, boolean temporary) {
    static final String LOCK = "LOCK";

    private static final String PREFIX = "data-";
    private static final int MAX_DIGITS = 9;

    enum Suffix {
        LOG(".log"),
        SEALED(".seal"),
        HINT(".hint");

        private final String text;

        Suffix(String text) {
            this.text = text;
        }

        String of(int number) {
            return PREFIX + number + text;
        }
    }

    /** Returns null for a name that forge-store never gives to a numbered file. */
    static @Nullable FileName parse(String name) {
        int number = 0;
        int end = Math.min(name.indexOf('.'), PREFIX.length() + MAX_DIGITS);
        for (int i = PREFIX.length(); i < end; i++) {
            number = 10 * number + Math.max(0, Character.digit(name.charAt(i), 10));
        }
        boolean temporary = name.endsWith(DurableFiles.TEMPORARY);
        for (Suffix suffix : Suffix.values()) {
            String ours = temporary ? suffix.of(number) + DurableFiles.TEMPORARY : suffix.of(number);
            if (number > 0 && name.equals(ours)) {
                return new FileName(number, suffix, temporary);
            }
        }
        return null;
    }
}
