package dev.powercut.engine.block;

import dev.powercut.engine.api.ObjectId;
import java.util.ArrayList;

/** The versions of one object, oldest first: a run of stable ones, then the unstable ones. */
final class VersionChain {
    final ObjectId object;
    final ArrayList<Version> versions = new ArrayList<>();
    int stableCount;

    VersionChain(ObjectId object) {
        this.object = object;
    }

    Version latest() {
        return versions.get(versions.size() - 1);
    }

    boolean exists() {
        return latest().placement != Version.Placement.TOMBSTONE;
    }

    int unstableCount() {
        return versions.size() - stableCount;
    }

    /** The stable versions that background work has yet to fold. */
    int foldableCount() {
        return !versions.isEmpty() && versions.get(0).placement == Version.Placement.BASE
                ? stableCount - 1
                : stableCount;
    }

    /** 0 if no version since the last delete is stable. */
    long stableNumber() {
        return stableCount == 0 ? 0 : versions.get(stableCount - 1).number;
    }

    /** The version with this number, which is above the stable one and at most the latest. */
    Version unstable(long number) {
        return versions.get(stableCount + (int) (number - stableNumber()) - 1);
    }

    /** The index of the newest of the first {@code count} versions that needs nothing before it. */
    int rootOf(int count) {
        int index = count - 1;
        while (versions.get(index).placement == Version.Placement.PATCH) {
            index--;
        }
        return index;
    }

    /** How many versions are older than this sequence. */
    int countBefore(long sequence) {
        int count = versions.size();
        while (count > 0 && versions.get(count - 1).sequence >= sequence) {
            count--;
        }
        return count;
    }
}
