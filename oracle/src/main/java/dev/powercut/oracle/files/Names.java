package dev.powercut.oracle.files;

import dev.powercut.oracle.files.FileCall.Entry;
import dev.powercut.oracle.files.FileCall.Link;
import dev.powercut.oracle.files.FileCall.NameChange;
import dev.powercut.oracle.files.FileCall.Rename;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What every directory holds at one time, kept as the difference from the start. */
final class Names {
    private final StartingTree start;
    /** Null stands for a starting name that is gone. */
    private final Map<Node, SortedMap<String, @Nullable Node>> directories = new LinkedHashMap<>();

    Names(StartingTree start) {
        this.start = start;
    }

    Names copy() {
        Names copy = new Names(start);
        directories.forEach((directory, names) -> {
            if (!names.isEmpty()) {
                copy.directories.put(directory, new TreeMap<>(names));
            }
        });
        return copy;
    }

    /** What a copy costs. */
    int size() {
        return directories.values().stream().mapToInt(Map::size).sum();
    }

    Set<String> changedIn(Node directory) {
        SortedMap<String, @Nullable Node> changed = directories.get(directory);
        return changed == null ? Collections.emptySet() : changed.keySet();
    }

    SortedMap<String, Node> in(Node directory) {
        SortedMap<String, Node> all = new TreeMap<>(start.entriesOf(directory));
        changedIn(directory).forEach(name -> all.compute(name, (unused, before) -> at(directory, name)));
        return all;
    }

    @Nullable
    Node at(Node directory, String name) {
        SortedMap<String, @Nullable Node> changed = directories.get(directory);
        return changed != null && changed.containsKey(name)
                ? changed.get(name)
                : start.entriesOf(directory).get(name);
    }

    private @Nullable Node at(Entry entry) {
        return at(entry.directory(), entry.name());
    }

    boolean hasName(Node node) {
        return node.equals(Node.ROOT)
                || start.placesOf(node).stream().anyMatch(place -> node.equals(at(place.directory(), place.name())))
                || directories.values().stream().anyMatch(names -> names.containsValue(node));
    }

    /** Whether nothing is in the way of the change, with what came before it lost. */
    boolean hasRoomFor(NameChange change) {
        if (change instanceof Link link) {
            return at(link.entry()) == null;
        }
        if (change instanceof Rename rename) {
            Node occupant = at(rename.entry());
            return rename.exchange()
                    ? occupant != null && occupant.equals(rename.replaced())
                    : occupant == null
                            || (occupant.isDirectory() == rename.node().isDirectory() && isEmpty(occupant));
        }
        return isEmpty(change.node());
    }

    private boolean isEmpty(Node node) {
        return !node.isDirectory() || in(node).isEmpty();
    }

    /** The inode that has the name which the change gives, if the change did not replace that one. */
    @Nullable
    Node strangerAt(NameChange change) {
        Node occupant = change instanceof FileCall.Unlink ? null : at(change.entry());
        return change instanceof Rename rename && Objects.equals(occupant, rename.replaced()) ? null : occupant;
    }

    /** Whether the name that the change removes is there. */
    boolean hasOldName(NameChange change) {
        return !(change instanceof Link) && change.node().equals(at(oldEntry(change)));
    }

    static Entry oldEntry(NameChange change) {
        return change instanceof Rename rename ? rename.from() : change.entry();
    }

    void apply(NameChange change, boolean removesOldName) {
        if (change instanceof Rename rename && rename.exchange() && rename.replaced() != null) {
            bind(rename.from(), rename.replaced());
        } else if (removesOldName && hasOldName(change)) {
            unbind(oldEntry(change));
        }
        if (!(change instanceof FileCall.Unlink)) {
            bind(change.entry(), change.node());
        }
    }

    void bind(Entry entry, Node node) {
        namesOf(entry).put(entry.name(), node);
    }

    private void unbind(Entry entry) {
        if (start.entriesOf(entry.directory()).containsKey(entry.name())) {
            namesOf(entry).put(entry.name(), null);
        } else {
            namesOf(entry).remove(entry.name());
        }
    }

    private SortedMap<String, @Nullable Node> namesOf(Entry entry) {
        return directories.computeIfAbsent(entry.directory(), unused -> new TreeMap<>());
    }
}
