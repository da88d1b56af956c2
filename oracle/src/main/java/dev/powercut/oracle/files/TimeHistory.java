package dev.powercut.oracle.files;

import static dev.powercut.oracle.files.Lists.listOf;

import dev.powercut.oracle.image.Inode;
import dev.powercut.oracle.image.Times;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The changes that set each inode's modification time. The time of a write is one of the file system's records, so it
 * can reach the disk without the bytes, and an overwrite's bytes without it.
 */
final class TimeHistory {
    /** After one sync, the times set before {@code end} are durable. */
    private static final class Synced extends HistoryEntry {
        final int end;

        Synced(int call, int end) {
            super(call);
            this.end = end;
        }
    }

    private final StartingTree start;
    private final Map<Node, List<Durability>> stamps = new HashMap<>();
    private final Map<Node, List<Synced>> syncs = new HashMap<>();

    TimeHistory(StartingTree start) {
        this.start = start;
    }

    void add(Durability step) {
        Node node = step.change.node();
        if (step.change instanceof FileCall.NameChange) {
            step.directories().forEach(directory -> listOf(stamps, directory).add(step));
        }
        boolean isNew = !stamps.containsKey(node) && !start.has(node);
        if (isNew || step.change instanceof FileCall.ContentChange || step.change instanceof FileCall.Touch) {
            listOf(stamps, node).add(step);
        }
    }

    void sync(FileCall.Sync sync, int call) {
        for (Node node : sync.coversAVolume() ? stamps.keySet() : Set.of(sync.node())) {
            if (sync.coversAttributes()
                    && sync.reaches(node.volume())
                    && lastBefore(node, sync.began()) >= syncedBefore(node, call)) {
                listOf(syncs, node).add(new Synced(call, sync.began()));
            }
        }
    }

    boolean isAsAtStart(Node node) {
        return start.has(node) && !stamps.containsKey(node);
    }

    private int lastBefore(Node node, int point) {
        Durability last = HistoryEntry.lastBefore(stamps.getOrDefault(node, List.of()), point);
        return last == null ? HistoryEntry.START : last.call;
    }

    private int syncedBefore(Node node, int point) {
        Synced last = HistoryEntry.lastBefore(syncs.getOrDefault(node, List.of()), point);
        return last == null ? 0 : last.end;
    }

    /**
     * The change whose time the inode has after a crash at {@code point}, in which the records before {@code end} survive
     * but for the {@code dropped}. Null if it has the time of the start.
     */
    @Nullable
    Durability stampOf(Node node, int point, int end, IntPredicate dropped) {
        List<Durability> steps = stamps.getOrDefault(node, List.of());
        for (int i = HistoryEntry.countBefore(steps, Math.max(end, syncedBefore(node, point))) - 1; i >= 0; i--) {
            if (!dropped.test(steps.get(i).call)) {
                return steps.get(i);
            }
        }
        return steps.isEmpty() || start.has(node) ? null : steps.get(0);
    }

    long timeOf(Node node, @Nullable Durability stamp) {
        if (stamp != null) {
            return stamp.change instanceof FileCall.Touch touch ? touch.modified() : stamp.time;
        }
        Inode inode = start.inodeOf(node);
        return inode == null ? Times.UNKNOWN : inode.modified;
    }
}
