package dev.powercut.oracle.trace;

import static dev.powercut.oracle.image.RawNames.quote;

import dev.powercut.oracle.files.Node;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the recording lacks. Comparing directories at the end is not enough: a file that was written unseen and then
 * deleted still shaped every crash state in between. A gap in a scratch file does no harm, and an engine names those
 * only once it is open, so nothing is thrown before {@link #check}.
 */
final class Gaps {
    /** @param watchable whether a watched recording would not have it */
    private record Gap(String reason, boolean watchable) {}

    private final Map<String, Gap> byPath = new LinkedHashMap<>();
    private final Map<Node, Gap> byFile = new HashMap<>();
    private @Nullable String general;

    /** For a cause that lies with no one file. */
    void refuse(String reason) {
        general = general == null ? reason : general;
    }

    void refuse(String path, String reason) {
        byPath.putIfAbsent(path, new Gap(reason, false));
    }

    void needsWatching(String path, String reason) {
        byPath.put(path, new Gap(reason, true));
    }

    /** The file takes its path's gap along to each name that it gets. */
    void stickTo(Node file, String path) {
        byFile.put(file, byPath.get(path));
    }

    void named(Node file, String path) {
        Gap gap = byFile.get(file);
        if (gap != null) {
            byPath.putIfAbsent(path, gap);
        }
    }

    boolean isIn(Node file) {
        return byFile.containsKey(file);
    }

    /** Watching comes first: calls that were read in the wrong order can look like any other gap. */
    void check(Predicate<String> scratch) {
        Map<String, Gap> real = new LinkedHashMap<>(byPath);
        real.keySet().removeIf(scratch);
        real.forEach((path, gap) -> {
            if (gap.watchable()) {
                throw new RecordAgainException(quote(path) + " " + gap.reason());
            }
        });
        if (general != null) {
            throw new IncompleteRecordingException(general);
        }
        real.forEach((path, gap) -> {
            throw new IncompleteRecordingException(quote(path) + " " + gap.reason());
        });
    }
}
