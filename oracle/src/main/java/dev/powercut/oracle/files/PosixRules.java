package dev.powercut.oracle.files;

import static dev.powercut.oracle.files.Lists.listOf;

import dev.powercut.oracle.files.FileCall.AttributeChange;
import dev.powercut.oracle.files.FileCall.NameChange;
import dev.powercut.oracle.files.FileCall.Rename;
import dev.powercut.oracle.files.FileCall.Sync;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A name waits for a sync of its directory, and an attribute for an fsync of its inode. */
final class PosixRules implements RecordRules {
    private final Map<Node, List<Durability>> names = new LinkedHashMap<>();
    private final Map<Node, List<Durability>> attributes = new LinkedHashMap<>();
    /** The renames that wait for two directories, of which one has been synced. */
    private final Set<Durability> halfSynced = new HashSet<>();

    @Override
    public void add(Durability durability) {
        if (durability.change instanceof NameChange change) {
            listOf(names, change.entry().directory()).add(durability);
            if (durability.part != null && change instanceof Rename rename) {
                listOf(names, rename.entry().directory()).add(durability.part);
                listOf(names, rename.from().directory()).add(durability);
            }
        } else if (durability.change instanceof AttributeChange change) {
            listOf(attributes, change.node()).add(durability);
        }
    }

    @Override
    public void sync(Sync sync, int lastAllocation, int point) {
        settle(names, sync, point);
        if (sync.coversAttributes()) {
            settle(attributes, sync, point);
        }
    }

    private void settle(Map<Node, List<Durability>> waiting, Sync sync, int point) {
        boolean all = sync.coversAVolume();
        for (List<Durability> changes :
                all ? waiting.values() : List.of(waiting.getOrDefault(sync.node(), new ArrayList<>()))) {
            List<Durability> covered = HistoryEntry.between(changes, 0, sync.began());
            for (Durability durability : covered) {
                if (durability.part == null || !halfSynced.add(durability)) {
                    durability.settle(Profile.POSIX, point);
                }
            }
            covered.clear();
        }
    }
}
