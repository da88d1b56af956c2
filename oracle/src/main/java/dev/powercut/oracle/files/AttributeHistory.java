package dev.powercut.oracle.files;

import dev.powercut.oracle.image.Attributes;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Every change to a mode or an extended attribute, replayed with some left out. */
final class AttributeHistory {
    private final StartingTree start;
    private final Map<Node, List<Durability>> changes = new HashMap<>();

    AttributeHistory(StartingTree start) {
        this.start = start;
    }

    void add(Durability durability) {
        changes.computeIfAbsent(durability.change.node(), unused -> new ArrayList<>())
                .add(durability);
    }

    /** After the calls before {@code point}, without those in {@code dropped}. */
    Attributes of(Node node, int point, BitSet dropped) {
        Attributes first = start.attributesOf(node);
        List<Durability> steps = changes.get(node);
        if (steps == null) {
            return first;
        }
        int mode = first.mode();
        SortedMap<String, String> xattrs = new TreeMap<>(first.xattrs());
        for (Durability step : HistoryEntry.between(steps, 0, point)) {
            if (dropped.get(step.call)) {
                continue;
            }
            if (step.change instanceof FileCall.Chmod chmod) {
                mode = chmod.mode();
            } else if (step.change instanceof FileCall.Xattr xattr) {
                xattrs.compute(xattr.name(), (name, before) -> xattr.value());
                mode = xattr.mode() == Node.ANY_MODE ? mode : xattr.mode();
            }
        }
        return new Attributes(mode, xattrs);
    }
}
