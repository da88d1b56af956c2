package dev.powercut.oracle.files;

import dev.powercut.oracle.image.Attributes;
import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.FileImage;
import dev.powercut.oracle.image.Inode;
import dev.powercut.oracle.image.RawNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The durable image that a recording starts from, with a {@link Node} for each inode. Equal images number alike. */
final class StartingTree {
    private record Known(Inode inode, SortedMap<String, Node> entries, List<Place> places) {}

    final DirectoryImage image;
    /** Hard-linked and scratch files: what a state makes of these depends on their paths. */
    final List<Node> special = new ArrayList<>();

    private final List<Known> known = new ArrayList<>();

    StartingTree(DirectoryImage image, Predicate<String> scratch) {
        this.image = image;
        add(image.root, "", scratch, new IdentityHashMap<>());
    }

    private Node add(Inode inode, String path, Predicate<String> scratch, IdentityHashMap<Inode, Node> seen) {
        Node node = seen.get(inode);
        if (node != null) {
            special.add(node);
            return node;
        }
        int id = known.size();

        node = new Node(id, inode.type(), inode.target(), inode.attributes, image.volumeOf(path));
        seen.put(inode, node);
        if (!path.isEmpty() && scratch.test(path)) {
            special.add(node);
        }
        SortedMap<String, Node> entries = inode.isDirectory() ? new TreeMap<>() : Collections.emptySortedMap();
        List<Place> places = new ArrayList<>(1);
        known.add(new Known(inode, entries, places));
        for (Map.Entry<String, Inode> entry : inode.entries().entrySet()) {
            Node child = add(entry.getValue(), RawNames.join(path, entry.getKey()), scratch, seen);
            entries.put(entry.getKey(), child);
            placesOf(child).add(new Place(node, entry.getKey()));
        }
        if (!inode.changed.isEmpty()) {
            // Merged once here, and not for each state.
            known.set(
                    id, new Known(Inode.directory(inode.attributes, inode.modified, inode.entries()), entries, places));
        }
        return node;
    }

    /** How many nodes there are, and so the first free id. */
    int size() {
        return known.size();
    }

    boolean has(Node node) {
        return node.id() >= 0 && node.id() < known.size();
    }

    @Nullable
    Inode inodeOf(Node node) {
        return has(node) ? known.get(node.id()).inode() : null;
    }

    SortedMap<String, Node> entriesOf(Node directory) {
        return has(directory) ? known.get(directory.id()).entries() : Collections.emptySortedMap();
    }

    List<Place> placesOf(Node node) {
        return has(node) ? known.get(node.id()).places() : Collections.emptyList();
    }

    Attributes attributesOf(Node node) {
        Inode inode = inodeOf(node);
        return inode == null ? node.attributes() : inode.attributes;
    }

    FileImage contentOf(Node file) {
        Inode inode = inodeOf(file);
        return inode == null ? FileImage.EMPTY : inode.content;
    }
}
