package dev.powercut.oracle.files;

import static dev.powercut.oracle.files.Lists.listOf;

import dev.powercut.oracle.files.FileCall.ContentChange;
import dev.powercut.oracle.files.FileCall.Entry;
import dev.powercut.oracle.files.FileCall.Link;
import dev.powercut.oracle.files.FileCall.NameChange;
import dev.powercut.oracle.files.FileCall.Rename;
import dev.powercut.oracle.files.FileCall.Sync;
import dev.powercut.oracle.files.FileCall.Unlink;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Records reach the disk in order, a transaction at a time, but a sync does not wait for one: it copies its inode to a
 * log, with what that takes to make sense. {@link LogCopies} has what else may get there.
 */
final class InodeLog implements RecordRules {
    /** One inode's coming to a name, or leaving it. */
    private record Use(Item item, boolean leaves, @Nullable Use earlier) {}

    /** A change, with the earlier ones that it makes no sense without. */
    private static final class Item extends HistoryEntry {
        final Durability durability;
        final List<Item> needs = new ArrayList<>();

        Item(Durability durability) {
            super(durability.call);
            this.durability = durability;
        }
    }

    private final Profile profile;
    private final List<Durability> uncommitted = new ArrayList<>();
    private final Map<Place, Use> lastUses = new HashMap<>();
    private final Map<Node, Item> creations = new HashMap<>();
    /** For each inode, what a sync of it makes durable. */
    private final Map<Node, List<Item>> unsynced = new HashMap<>();

    private final LogCopies copies = new LogCopies();

    InodeLog(Profile profile) {
        this.profile = profile;
    }

    @Override
    public void add(Durability durability) {
        uncommitted.add(durability);
        if (durability.change instanceof ContentChange) {
            return;
        }
        Item item = new Item(durability);
        Node node = durability.change.node();
        if (durability.change instanceof NameChange change) {
            addNames(item, change);
        }
        listOf(unsynced, node).add(item);
        copies.add(durability);
    }

    private void addNames(Item item, NameChange change) {
        Item named = item;
        if (item.durability.part != null) {
            named = new Item(item.durability.part);
            item.needs.add(named);
        }
        addName(named, change.entry(), change instanceof Unlink);
        if (change instanceof Rename rename) {
            addName(item, rename.from(), true);
        }
        if (change instanceof Link link && link.creates()) {
            creations.put(change.node(), item);
        } else if (creations.containsKey(change.node())) {
            named.needs.add(creations.get(change.node()));
        }
        if (change instanceof Unlink && change.node().isDirectory()) {
            item.needs.addAll(listOf(unsynced, change.node()));
        }
    }

    private void addName(Item item, Entry entry, boolean leaves) {
        listOf(unsynced, entry.directory()).add(item);
        lastUses.compute(Place.of(entry), (name, earlier) -> new Use(item, leaves, earlier));
        if (creations.containsKey(entry.directory())) {
            item.needs.add(creations.get(entry.directory()));
        }
    }

    @Override
    public void sync(Sync sync, int lastAllocation, int point) {
        if (sync.coversAVolume()) {
            Durability.settle(uncommitted, sync.began(), profile, point);
            copies.commit();
            return;
        }
        List<Item> own = HistoryEntry.between(listOf(unsynced, sync.node()), 0, sync.began());
        Deque<Item> due = new ArrayDeque<>(own);
        own.clear();
        for (Item item = due.poll(); item != null; item = due.poll()) {
            if (item.durability.durableAt(profile) > point) {
                item.durability.settle(profile, point);
                due.addAll(item.needs);
                makeRoom(item, due, point);
            }
        }
        copies.sync(sync.node(), point);
    }

    /** The log has an inode's present names. An inode that has moved away from one is logged as well. */
    private void makeRoom(Item item, Deque<Item> due, int point) {
        Use use = item.durability.change instanceof NameChange change ? lastUses.get(Place.of(change.entry())) : null;
        if (use == null || use.leaves() || !use.item().equals(item)) {
            return;
        }
        for (use = use.earlier(); use != null && use.item().durability.inTheWayAt > point; use = use.earlier()) {
            Use arrival = use.earlier();
            if (use.leaves() && use.item().durability.change instanceof Rename) {
                use.item().durability.inTheWayAt = point;
                if (arrival == null || arrival.item().durability.durableAt(profile) <= point) {
                    due.add(use.item());
                }
            }
        }
    }
}
