package dev.powercut.runner.cluster;

import java.util.Locale;

/** What a round does. */
enum ClusterCut {
    ONE,
    ALL,
    ROLLING,
    BEHIND,
    CORRUPT;

    /** Whether a majority must be left without one node. */
    boolean needsThreeNodes() {
        return this == BEHIND || this == CORRUPT;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
