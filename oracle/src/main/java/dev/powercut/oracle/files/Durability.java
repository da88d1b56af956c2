package dev.powercut.oracle.files;

import dev.powercut.oracle.files.FileCall.NameChange;
import dev.powercut.oracle.files.FileCall.Rename;
import dev.powercut.oracle.image.Times;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** From which crash point on one change can no longer be lost. */
@SuppressWarnings("EnumOrdinal") // An EnumMap for each change would take three times the room.
final class Durability extends HistoryEntry {
    private static final int PROFILES = Profile.values().length;

    final FileCall.Change change;
    /**
     * What can be durable before the rest. Of a file's move to another directory: the new name, with the old one still
     * there. Of a truncation within a page: the size, without the zeros for the rest of that page.
     */
    @Nullable
    Durability part;
    /** What the clock read. */
    long time = Times.UNKNOWN;

    /** Of a write. */
    int unsyncedPages;
    /** From which point on it may be in an {@link InodeLog}, and so survive without earlier records. */
    int loggedAt = NEVER;
    /** From which point on that log has given the name that it removes to another inode. */
    int inTheWayAt = NEVER;

    private int everywhereAt = NEVER;
    /** By profile, for those that have it sooner. Most changes are writes, and need none. */
    private int @Nullable [] soonerAt;

    /** A sync of a range can make some pages of a write durable, or its size, before the rest. */
    private int partly = NEVER;

    Durability(int call, FileCall.Change change) {
        super(call);
        this.change = change;
    }

    void split() {
        part = new Durability(call, change);
    }

    /** Those whose entries it changes. */
    List<Node> directories() {
        if (change instanceof Rename rename
                && !rename.from().directory().equals(rename.entry().directory())) {
            return List.of(rename.entry().directory(), rename.from().directory());
        }
        return change instanceof NameChange named ? List.of(named.entry().directory()) : List.of();
    }

    /** The inode that the change is about, and the directories and other inodes whose names it changes. */
    List<Node> nodes() {
        List<Node> nodes = new ArrayList<>(List.of(change.node()));
        nodes.addAll(directories());
        if (change instanceof Rename rename && rename.replaced() != null) {
            nodes.add(rename.replaced());
        }
        return nodes;
    }

    int durableAt(Profile profile) {
        return soonerAt == null ? everywhereAt : Math.min(everywhereAt, soonerAt[profile.ordinal()]);
    }

    int partlyDurableAt(Profile profile) {
        return Math.min(partly, Math.min(part == null ? NEVER : part.durableAt(profile), durableAt(profile)));
    }

    void settle(Profile profile, int point) {
        if (point < durableAt(profile)) {
            if (soonerAt == null) {
                soonerAt = new int[PROFILES];
                Arrays.fill(soonerAt, NEVER);
            }
            soonerAt[profile.ordinal()] = point;
        }
    }

    /** All of it, unless the zeros of a truncation go to the disk by themselves. */
    void settleRecord(Profile profile, int point) {
        (part != null && keepsItsZerosApart(profile) ? part : this).settle(profile, point);
    }

    boolean keepsItsZerosApart(Profile profile) {
        return part != null && change instanceof FileCall.Resize && profile.truncatesAheadOfZeros();
    }

    void settleEverywhere(int point) {
        everywhereAt = Math.min(everywhereAt, point);
    }

    void settlePartly(int point) {
        partly = Math.min(partly, point);
    }

    /** Makes the changes before the call {@code end} durable from {@code point} on, and takes them off the list. */
    static void settle(List<Durability> waiting, int end, Profile profile, int point) {
        List<Durability> covered = between(waiting, 0, end);
        covered.forEach(durability -> durability.settleRecord(profile, point));
        covered.clear();
    }
}
