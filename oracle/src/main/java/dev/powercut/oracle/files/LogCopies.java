package dev.powercut.oracle.files;

import static dev.powercut.oracle.files.Lists.listOf;

import dev.powercut.oracle.files.FileCall.Entry;
import dev.powercut.oracle.files.FileCall.Link;
import dev.powercut.oracle.files.FileCall.NameChange;
import dev.powercut.oracle.files.FileCall.Rename;
import dev.powercut.oracle.files.FileCall.Unlink;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What an {@link InodeLog} may take besides what a sync was for. It goes to the disk with anybody's next sync, and so
 * can survive without earlier records.
 */
final class LogCopies {
    /** The changes that are not yet copied: by their inode, and by the directories that they are in. */
    private final Map<Node, List<Durability>> ofInode = new HashMap<>();

    private final Map<Node, List<Durability>> inDirectory = new HashMap<>();
    /** For each change, the inodes that had its new name, and the new directories on the way to it. */
    private final Map<Durability, List<Node>> companions = new HashMap<>();

    private final Map<Place, List<Node>> formerOwners = new HashMap<>();
    /** The directories of each file that lost a name. The log takes those whole, to be sure that the name is gone. */
    private final Map<Node, List<Node>> directoriesToCheck = new HashMap<>();

    private final Set<Node> created = new HashSet<>();
    private final Set<Node> logged = new HashSet<>();

    /** Takes changes to names and attributes. */
    void add(Durability durability) {
        Node node = durability.change.node();
        listOf(ofInode, node).add(durability);
        if (!(durability.change instanceof NameChange change)) {
            return;
        }
        Entry entry = change.entry();
        Entry old = change instanceof Rename rename ? rename.from() : entry;
        List<Node> owners = listOf(formerOwners, Place.of(entry));
        if (change instanceof Rename rename && rename.replaced() != null) {
            owners.add(rename.replaced());
        }
        if (!(change instanceof Unlink)) {
            // Only the last: its own change to this name brings the one before.
            listOf(companions, durability).addAll(owners);
            owners.clear();
            if (created.contains(entry.directory())) {
                listOf(companions, durability).add(entry.directory());
            }
        }
        listOf(inDirectory, entry.directory()).add(durability);
        if (change instanceof Link link) {
            if (link.creates()) {
                created.add(node);
            }
        } else {
            listOf(inDirectory, old.directory()).add(durability);
            listOf(formerOwners, Place.of(old)).add(node);
            listOf(directoriesToCheck, node).addAll(List.of(old.directory(), entry.directory()));
        }
        boolean replacesLogged = change instanceof Rename rename && logged.contains(rename.replaced());
        if (logged.contains(node)
                || replacesLogged
                || (!(change instanceof Link) && logged.contains(old.directory()))) {
            copy(node, false, durability.call + 1);
        }
    }

    void sync(Node node, int point) {
        copy(node, true, point);
    }

    /** After a commit the log is empty. */
    void commit() {
        logged.clear();
        created.clear();
        formerOwners.clear();
        directoriesToCheck.clear();
    }

    private void copy(Node first, boolean synced, int point) {
        Deque<Node> inodes = new ArrayDeque<>(List.of(first));
        Deque<Node> directories = new ArrayDeque<>(synced && first.isDirectory() ? List.of(first) : List.of());
        while (!inodes.isEmpty() || !directories.isEmpty()) {
            boolean whole = inodes.isEmpty();
            Node node = whole ? directories.remove() : inodes.remove();
            logged.add(node);
            if (whole) {
                inodes.add(node);
            }
            if (!whole && synced) {
                directories.addAll(take(directoriesToCheck, node));
            }
            for (Durability change : take(whole ? inDirectory : ofInode, node)) {
                change.loggedAt = Math.min(change.loggedAt, point);
                Node subject = change.change.node();
                inodes.add(subject);
                if (whole && subject.isDirectory()) {
                    directories.add(subject);
                }
                inodes.addAll(take(companions, change));
            }
        }
    }

    private static <K, V> List<V> take(Map<K, List<V>> lists, K key) {
        return Objects.requireNonNullElse(lists.remove(key), List.of());
    }
}
