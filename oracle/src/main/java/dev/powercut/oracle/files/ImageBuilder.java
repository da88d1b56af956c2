package dev.powercut.oracle.files;

import dev.powercut.oracle.image.DirectoryImage;
import dev.powercut.oracle.image.Inode;
import dev.powercut.oracle.image.RawNames;
import dev.powercut.oracle.random.SeededRandom;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Walks the names of one crash state, as far as its recording touched them, and makes its image. */
final class ImageBuilder {
    private final FileSystemModel model;
    private final CrashState state;
    private final int firstPoint;
    private final Map<Node, String> firstNames = new HashMap<>();
    private final Map<Node, Inode> files = new HashMap<>();
    private final Map<String, String> hardLinks = new LinkedHashMap<>();
    private long lastStamps;

    ImageBuilder(FileSystemModel model, CrashState state) {
        this.model = model;
        this.state = state;
        firstPoint = state.firstPoint();
    }

    DirectoryImage build() {
        Inode root = directory(Node.ROOT, "");
        return new DirectoryImage(root, hardLinks, model.disks(), lastStamps);
    }

    private long modified(Node node) {
        Durability stamp = state.stampOf(node, firstPoint);
        lastStamps += stamp == null ? 0 : SeededRandom.mix(((long) node.id() << Integer.SIZE) + stamp.call + 1);
        return model.times.timeOf(node, stamp);
    }

    private Inode directory(Node directory, String path) {
        SortedMap<String, @Nullable Inode> changed = new TreeMap<>();
        Names names = state.namesOn(directory);
        names.changedIn(directory).forEach(name -> changed.put(name, null));
        model.touched.namesIn(directory).forEach(name -> changed.put(name, null));
        for (Map.Entry<String, @Nullable Inode> entry : changed.entrySet()) {
            Node node = names.at(directory, entry.getKey());
            if (node != null) {
                entry.setValue(inode(node, RawNames.join(path, entry.getKey())));
            }
        }
        return Inode.directory(
                state.attributes(directory), modified(directory), model.start.inodeOf(directory), changed);
    }

    private @Nullable Inode inode(Node node, String path) {
        if (model.isScratch(path)) {
            return null;
        }
        String firstName = firstNames.putIfAbsent(node, path);
        if (node.isDirectory()) {
            return firstName == null ? directory(node, path) : null;
        }
        if (!node.isFile()) {
            return Inode.symlink(node.target(), modified(node));
        }
        if (firstName != null) {
            hardLinks.put(path, firstName);
        }
        return files.computeIfAbsent(
                node, file -> Inode.file(state.attributes(file), modified(file), state.content(file)));
    }
}
