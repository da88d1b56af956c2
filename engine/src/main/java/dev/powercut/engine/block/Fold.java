package dev.powercut.engine.block;

import java.util.ArrayList;
import java.util.List;

/** The stable versions of one object, and the one version that background work makes of them. */
public final class Fold {
    /** Oldest first. */
    public final List<Version> versions;

    /** A base with the sequence and place of the newest version, or that version itself if it is a delete. */
    public final Version result;

    /** The granules that must be copied from the journal area into the result's data block. */
    final int patched;

    Fold(VersionChain chain) {
        int count = chain.stableCount;
        versions = new ArrayList<>(chain.versions.subList(0, count));
        int root = chain.rootOf(count);
        int granules = 0;
        for (int i = root + 1; i < count; i++) {
            granules |= versions.get(i).granules;
        }
        patched = granules;
        Version newest = versions.get(count - 1);
        result = newest.placement == Version.Placement.TOMBSTONE ? newest : baseOf(newest, versions.get(root));
    }

    private static Version baseOf(Version newest, Version root) {
        Version base = newest.stableCopy(Version.Placement.BASE);
        base.location = root.location;
        base.granules = newest.written;
        return base;
    }

    public boolean isDelete() {
        return result.placement == Version.Placement.TOMBSTONE;
    }

    /** Whether this one of the versions has a data block that the result does not take over. */
    boolean freesBlockOf(Version version) {
        return version.hasBlock() && (isDelete() || version.location != result.location);
    }
}
