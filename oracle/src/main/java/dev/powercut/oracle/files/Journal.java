package dev.powercut.oracle.files;

import static dev.powercut.oracle.files.Lists.listOf;

import dev.powercut.oracle.files.FileCall.ContentChange;
import dev.powercut.oracle.files.FileCall.Link;
import dev.powercut.oracle.files.FileCall.Sync;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One log of all records, which reaches the disk in order. A sync of an inode commits it as far as that inode's last
 * record. It often commits more, but not if the kernel had committed that record by itself in the meantime.
 */
final class Journal implements RecordRules {
    private final Profile profile;
    private final List<Durability> uncommitted = new ArrayList<>();
    /** For each inode, the records that an fsync waits for. */
    private final Map<Node, List<Durability>> forFsync = new HashMap<>();

    private final Map<Node, List<Durability>> forFdatasync = new HashMap<>();

    Journal(Profile profile) {
        this.profile = profile;
    }

    @Override
    public void add(Durability durability) {
        uncommitted.add(durability);
        Node node = durability.change.node();
        listOf(forFsync, node).add(durability);
        for (Node other : durability.nodes()) {
            if (other.isDirectory() && !other.equals(node)) {
                listOf(forFsync, other).add(durability);
            }
        }
        if (durability.change instanceof ContentChange || (durability.change instanceof Link link && link.creates())) {
            listOf(forFdatasync, node).add(durability);
        }
    }

    @Override
    public void sync(Sync sync, int lastAllocation, int point) {
        int end = sync.began();
        boolean directory = sync.node().isDirectory();
        if (!sync.coversAVolume() && !(directory && profile.commitsForAnyDirectory())) {
            Map<Node, List<Durability>> records = directory || sync.coversAttributes() ? forFsync : forFdatasync;
            Durability last = HistoryEntry.lastBefore(records.getOrDefault(sync.node(), List.of()), sync.began());
            end = Math.max(lastAllocation, last == null ? HistoryEntry.START : last.call) + 1;
        }
        Durability.settle(uncommitted, end, profile, point);
    }
}
