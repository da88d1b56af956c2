package dev.powercut.reports.json;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A record as JSON fields and back, so that a writer and its reader cannot drift apart. Each component is a field, under
 * its name in snake case: to rename one changes the format. A record in a list is an object, and the fields of any other
 * inner record stand among its owner's.
 */
public final class RecordJson {
    private RecordJson() {}

    public static JsonFields of(Record record) {
        return addTo(new JsonFields(), record);
    }

    /** Returns {@code json}. A field that it has already keeps its place. */
    public static JsonFields addTo(JsonFields json, Record record) {
        for (RecordComponent component : record.getClass().getRecordComponents()) {
            try {
                Object value = component.getAccessor().invoke(record);
                if (value instanceof Record inner) {
                    addTo(json, inner);
                } else {
                    json.put(nameOf(component), value);
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
        return json;
    }

    /** Throws {@link IllegalArgumentException} unless each field is there or, at any depth, one of the {@code optional}. */
    public static <T> T read(JsonFields json, Class<T> type, String... optional) {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        @Nullable Object[] values = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            String name = nameOf(components[i]);
            types[i] = components[i].getType();
            if (types[i].isRecord()) {
                values[i] = read(json, types[i], optional);
            } else if (json.has(name) || !List.of(optional).contains(name)) {
                values[i] = field(json, name, components[i].getGenericType(), optional);
            }
        }
        try {
            return type.getConstructor(types).newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    @SuppressWarnings({"unchecked", "rawtypes"}) // The class is known to be an enum's.
    private static Object field(JsonFields json, String name, Type type, String[] optional) {
        if (type instanceof ParameterizedType several) {
            Class<?> element = (Class<?>) several.getActualTypeArguments()[0];
            List<Object> values = json.elements(name).stream()
                    .map(one -> element.isRecord()
                            ? read(one.object(name), element, optional)
                            : field(one, name, element, optional))
                    .toList();
            return several.getRawType() == Set.class ? new TreeSet<>(values) : values;
        } else if (type == int.class) {
            return json.count(name);
        } else if (type == long.class) {
            return json.number(name);
        } else if (type == boolean.class) {
            return json.flag(name);
        }
        return type == String.class ? json.text(name) : json.constant(name, (Class) type);
    }

    private static String nameOf(RecordComponent component) {
        return component.getName().replaceAll("(?=[A-Z])", "_").toLowerCase(Locale.ROOT);
    }
}
