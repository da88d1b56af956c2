package dev.powercut.oracle.files;

import java.util.Arrays;
import java.util.List;

/**
 * One file system of a model, with a journal of its own. No call but {@code sync()} concerns two of them, and what one
 * loses takes nothing with it on another.
 */
final class Volume {
    final NameHistory names;
    final List<RecordRules> rules =
            Arrays.stream(Profile.values()).map(Profile::newRules).toList();

    Volume(StartingTree start) {
        names = new NameHistory(start);
    }
}
