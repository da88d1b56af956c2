package dev.powercut.runner.junit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.BaseStream;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What an observer's result is compared as. */
final class ResultText {
    /** A longer one gets a line for each element, so that a difference shows the element. */
    private static final int LONGEST_LINE = 100;

    private ResultText() {}

    static String of(@Nullable Object result) {
        String text = plain(result);
        return (text.length() > LONGEST_LINE ? text.replace(", ", ", \n") : text) + "\n";
    }

    /** Arrays and streams tell only who they are, so they are opened wherever they stand. */
    private static String plain(@Nullable Object value) {
        if (value instanceof BaseStream<?, ?> stream) {
            try (stream) {
                List<Object> elements = new ArrayList<>();
                stream.iterator().forEachRemaining(elements::add);
                return plain(elements);
            }
        } else if (value instanceof Collection<?> elements) {
            return elements.stream().map(ResultText::plain).collect(Collectors.joining(", ", "[", "]"));
        } else if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(each -> plain(each.getKey()) + "=" + plain(each.getValue()))
                    .collect(Collectors.joining(", ", "{", "}"));
        } else if (value != null && value.getClass().isArray()) {
            String wrapped = Arrays.deepToString(new Object[] {value});
            return wrapped.substring(1, wrapped.length() - 1);
        }
        return String.valueOf(value);
    }
}
