package dev.powercut.oracle.crash;

import dev.powercut.oracle.files.Crash;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.random.SeededRandom;

/**
 * A directory to observe.
 *
 * @param context from {@link Subject#contextAt}
 * @param followUp 0 for none; otherwise it picks what is written there after the recovery
 */
public record Probe<S extends Subject>(S subject, DirectoryImage image, int context, int followUp) {
    static <S extends Subject> Probe<S> of(S subject, Crash crash, int followUp) {
        return new Probe<>(
                subject, subject.recording().after(crash).image(), subject.contextAt(crash.point()), followUp);
    }

    long state() {
        return image.hashWithTimes() + SeededRandom.mix(context);
    }
}
