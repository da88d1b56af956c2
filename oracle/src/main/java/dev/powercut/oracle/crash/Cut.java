package dev.powercut.oracle.crash;

import dev.powercut.oracle.files.Profile;

/**
 * The recipe for one crash. It is kept in place of the crash, whose losses can be as many as the recording's calls.
 *
 * @param detail the call that is lost or torn, or the seed of a random cut
 */
record Cut(Profile profile, int point, LossPattern kind, long detail) {
    enum LossPattern {
        EVERYTHING_SURVIVES,
        NOTHING_SURVIVES,
        /** Names survive, and files keep the size and bytes that were synced. */
        ONLY_NAMES_SURVIVE,
        /** The same, but files have their full size. */
        NAMES_AND_SIZES_SURVIVE,
        /** Nothing unsynced survives on the disk of one call, and everything does on the others. */
        ONE_DISK_LOSES_ALL,
        ONE_IS_LOST,
        /** The file grows, but none of the write's bytes arrive. */
        ONE_IS_BLANK,
        ENDS_AFTER_FIRST_UNIT,
        ENDS_BEFORE_LAST_UNIT,
        FIRST_UNIT_IS_MISSING,
        MIDDLE_UNIT_IS_MISSING,
        LAST_UNIT_IS_MISSING,
        /** A truncation is lost, but for the zeros that it put into the rest of a page. */
        ONLY_ITS_ZEROS_SURVIVE,
        OVERWRITES_LOSE_THEIR_START,
        OVERWRITES_LOSE_THEIR_END,
        RANDOM;

        boolean tearsAllOverwrites() {
            return this == OVERWRITES_LOSE_THEIR_START || this == OVERWRITES_LOSE_THEIR_END;
        }
    }
}
