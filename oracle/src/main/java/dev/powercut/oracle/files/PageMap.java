package dev.powercut.oracle.files;

import static dev.powercut.oracle.image.Page.PAGE;
import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** A value for some pages of a file, by where the page starts. It takes about four bytes for each of a run of pages. */
final class PageMap<V> {
    private static final int PAGES_IN_A_ROW = 32;
    private static final long ROW_BYTES = (long) PAGES_IN_A_ROW * PAGE;

    private final NavigableMap<Long, @Nullable Object[]> rows = new TreeMap<>();
    private int size;

    int size() {
        return size;
    }

    @SuppressWarnings("unchecked")
    @Nullable
    V get(long start) {
        @Nullable Object[] row = rows.get(start / ROW_BYTES);
        return row == null ? null : (V) row[columnOf(start)];
    }

    void put(long start, V value) {
        @Nullable
        Object[] row = rows.computeIfAbsent(start / ROW_BYTES, unused -> new @Nullable Object[PAGES_IN_A_ROW]);
        size += row[columnOf(start)] == null ? 1 : 0;
        row[columnOf(start)] = value;
    }

    /** The page must have a value. */
    void remove(long start) {
        @Nullable Object[] row = requireNonNull(rows.get(start / ROW_BYTES));
        row[columnOf(start)] = null;
        size--;
        if (Arrays.stream(row).allMatch(Objects::isNull)) {
            rows.remove(start / ROW_BYTES);
        }
    }

    /** In ascending order, those that start from {@code from} to before {@code to}. The action may replace values. */
    @SuppressWarnings("unchecked")
    void forEach(long from, long to, ObjLongConsumer<V> action) {
        rows.subMap(from / ROW_BYTES, true, to / ROW_BYTES, true).forEach((number, row) -> {
            for (int column = 0; column < PAGES_IN_A_ROW; column++) {
                long start = number * ROW_BYTES + (long) column * PAGE;
                if (row[column] != null && start >= from && start < to) {
                    action.accept((V) row[column], start);
                }
            }
        });
    }

    /** The last page with a value that starts before {@code end}, or -1. */
    long lastBefore(long end) {
        for (Map.Entry<Long, @Nullable Object[]> row :
                rows.headMap(end / ROW_BYTES, true).descendingMap().entrySet()) {
            for (int column = PAGES_IN_A_ROW - 1; column >= 0; column--) {
                long start = row.getKey() * ROW_BYTES + (long) column * PAGE;
                if (row.getValue()[column] != null && start < end) {
                    return start;
                }
            }
        }
        return -1;
    }

    private static int columnOf(long start) {
        return (int) (start % ROW_BYTES / PAGE);
    }
}
