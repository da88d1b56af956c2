package dev.powercut.oracle.files;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Maps whose values are lists. */
final class Lists {
    private Lists() {}

    /** The key's own list, which is made when it is first asked for. */
    static <K, V> List<V> listOf(Map<K, List<V>> lists, K key) {
        return lists.computeIfAbsent(key, unused -> new ArrayList<>());
    }
}
