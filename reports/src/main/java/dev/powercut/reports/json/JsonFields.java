package dev.powercut.reports.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.powercut.reports.Secrets;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One JSON object, to write or to read, as the maps and lists that Jackson jr takes and gives. Reading a field that is
 * missing, or of another type, is an {@link IllegalArgumentException}: a damaged line must not read as a pass.
 */
public final class JsonFields {
    private static final int FORMAT = 1;

    private final Map<String, Object> fields;

    public JsonFields() {
        this(new LinkedHashMap<>());
    }

    JsonFields(Map<String, Object> fields) {
        this.fields = fields;
    }

    /** Begins a line with its {@code type} and {@code format}. */
    public static JsonFields ofType(String type) {
        return new JsonFields().put("type", type).put("format", FORMAT);
    }

    public static JsonFields parse(String line) {
        try (JsonParser parser = JSON.std.createParser(line)) {
            JsonFields object = new JsonFields(JSON.std.mapFrom(parser));
            if (parser.nextToken() != null) {
                throw new IllegalArgumentException("more than one JSON object");
            }
            return object;
        } catch (IOException e) {
            throw new IllegalArgumentException("not a JSON object", e);
        }
    }

    /** Takes text, a number, a flag, an enum constant, an object, a record, or a list or map of those. Null adds nothing. */
    public JsonFields put(String name, @Nullable Object value) {
        if (value != null) {
            fields.put(name, plain(value));
        }
        return this;
    }

    /** As {@link #put}, for a field that is there even when it is null. It reads as missing. */
    @SuppressWarnings("NullAway") // Every reader takes null for missing.
    public JsonFields putOrNull(String name, @Nullable String value) {
        fields.put(name, value);
        return this;
    }

    /** For a field that the lines of an earlier release lack. */
    public JsonFields orElse(String name, Object standard) {
        return has(name) ? this : put(name, standard);
    }

    /** A list of objects. */
    public <T> JsonFields put(String name, Collection<T> values, Function<T, JsonFields> toJson) {
        return put(name, values.stream().map(toJson).toList());
    }

    /** One line, with no line break. */
    @Override
    public String toString() {
        try {
            return JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES).asString(fields);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public boolean has(String name) {
        return fields.get(name) != null;
    }

    public String text(String name) {
        return as(String.class, name, fields.get(name));
    }

    /** The empty string if the field is missing. */
    public String textOrEmpty(String name) {
        return has(name) ? text(name) : "";
    }

    public long number(String name) {
        return wholeNumber(name, fields.get(name));
    }

    public int count(String name) {
        return as(Integer.class, name, fields.get(name));
    }

    public boolean flag(String name) {
        return as(Boolean.class, name, fields.get(name));
    }

    /** An enum constant, which is written in lower case. */
    public <E extends Enum<E>> E constant(String name, Class<E> type) {
        return Enum.valueOf(type, text(name).toUpperCase(Locale.ROOT));
    }

    public JsonFields object(String name) {
        return asObject(name, fields.get(name));
    }

    public List<String> texts(String name) {
        return list(name).stream().map(text -> as(String.class, name, text)).toList();
    }

    public List<JsonFields> objects(String name) {
        return list(name).stream().map(object -> asObject(name, object)).toList();
    }

    /** An object whose fields are all numbers, in the order of the line. */
    @SuppressWarnings("unchecked") // Each value is converted in place, which is much cheaper than a copy.
    public Map<String, Long> numbers(String name) {
        Map<String, Object> object = object(name).fields;
        object.replaceAll(JsonFields::wholeNumber);
        return (Map<String, Long>) (Map<String, ?>) object;
    }

    /** Each element of a list, as an object that has only it, under the list's name. */
    List<JsonFields> elements(String name) {
        return list(name).stream()
                .<JsonFields>map(each -> new JsonFields(Collections.singletonMap(name, each)))
                .toList();
    }

    private static Object plain(Object value) {
        if (value instanceof Collection<?> several) {
            return several.stream().map(JsonFields::plain).toList();
        } else if (value instanceof Map<?, ?> map) {
            JsonFields object = new JsonFields();
            map.forEach((key, each) -> object.put(plain(key).toString(), each));
            return object.fields;
        } else if (value instanceof Enum<?> constant) {
            return constant.name().toLowerCase(Locale.ROOT);
        } else if (value instanceof JsonFields object) {
            return object.fields;
        } else if (value instanceof Record record) {
            return RecordJson.of(record).fields;
        }
        return value instanceof Number || value instanceof Boolean ? value : Secrets.mask(value.toString());
    }

    private List<?> list(String name) {
        return as(List.class, name, fields.get(name));
    }

    @SuppressWarnings("unchecked") // The names in JSON are strings.
    private static JsonFields asObject(String name, @Nullable Object value) {
        return new JsonFields((Map<String, Object>) as(Map.class, name, value));
    }

    private static long wholeNumber(String name, @Nullable Object value) {
        return value instanceof Integer small ? small : as(Long.class, name, value);
    }

    private static <T> T as(Class<T> type, String name, @Nullable Object value) {
        if (value == null || !type.isInstance(value)) {
            throw new IllegalArgumentException(
                    "\"" + name + "\" is " + (value == null ? "missing" : "of the wrong type"));
        }
        return type.cast(value);
    }
}
