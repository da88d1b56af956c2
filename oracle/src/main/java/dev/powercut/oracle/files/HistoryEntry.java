package dev.powercut.oracle.files;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry of a history, made by one call. Histories are lists of these in the order of their calls. */
abstract class HistoryEntry {
    static final int NEVER = Integer.MAX_VALUE;
    /** The call of what the starting image has. */
    static final int START = -1;

    final int call;

    HistoryEntry(int call) {
        this.call = call;
    }

    /** A view of the steps made by the calls from {@code first} to before {@code point}. */
    static <T extends HistoryEntry> List<T> between(List<T> steps, int first, int point) {
        return steps.subList(countBefore(steps, first), countBefore(steps, point));
    }

    static <T extends HistoryEntry> @Nullable T lastBefore(List<T> steps, int point) {
        int count = countBefore(steps, point);
        return count == 0 ? null : steps.get(count - 1);
    }

    /** How many of the steps were made before {@code point}. */
    static int countBefore(List<? extends HistoryEntry> steps, int point) {
        int low = 0;
        int high = steps.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (steps.get(middle).call < point) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
