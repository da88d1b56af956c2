package dev.powercut.worker.protocol;

import dev.powercut.reports.Texts;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The one encoding between a runner and its workers, which are of the same build. It carries our records and enums,
 * null, primitives, arrays, {@code String}, {@code Path}, {@code Duration}, {@code Optional}, and {@code List}, {@code
 * Set} and {@code Map}, which keep their order but not their class. Anything else is an {@link
 * IllegalArgumentException}.
 *
 * <p>A value is a {@link Tag} and its content. A class is a number, with its name when a message first uses it.
 */
@SuppressWarnings("EnumOrdinal") // Both ends are of one build.
public final class MessageCodec {
    private static final Tag[] TAGS = Tag.values();

    private final List<ClassLayout> layouts = new ArrayList<>();
    private ByteBuffer buffer;

    private MessageCodec(ByteBuffer buffer) {
        this.buffer = buffer;
    }

    static byte[] encode(@Nullable Object value) {
        ByteBuffer buffer = new MessageCodec(ByteBuffer.allocate(1024)).add(value).buffer;
        return Arrays.copyOf(buffer.array(), buffer.position());
    }

    private MessageCodec add(@Nullable Object value) {
        try {
            write(value);
            return this;
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException("cannot encode a message: " + e, e);
        }
    }

    /** Writes the message after its length, in one piece. */
    public static void write(OutputStream stream, Object value) throws IOException {
        MessageCodec codec = new MessageCodec(ByteBuffer.allocate(1024).position(Integer.BYTES)).add(value);
        int length = codec.buffer.position();
        synchronized (stream) {
            stream.write(codec.buffer.putInt(0, length - Integer.BYTES).array(), 0, length);
            stream.flush();
        }
    }

    public static <T> T read(DataInputStream stream, Class<T> type) throws IOException {
        byte[] message = new byte[stream.readInt()];
        stream.readFully(message);
        return decode(message, type);
    }

    static <T> T decode(byte[] message, Class<T> type) {
        try {
            return type.cast(new MessageCodec(ByteBuffer.wrap(message)).present());
        } catch (ReflectiveOperationException | RuntimeException e) {
            throw new IllegalArgumentException("cannot decode a message: " + Texts.explain(e), e);
        }
    }

    private void write(@Nullable Object value) throws ReflectiveOperationException {
        if (value == null) {
            begin(Tag.NULL, 0);
        } else if (value instanceof Record) {
            for (Field field : writeLayout(Tag.RECORD, value.getClass()).fields) {
                write(field.get(value));
            }
        } else if (value instanceof Integer number) {
            begin(Tag.INT, 4).putInt(number);
        } else if (value instanceof Long number) {
            begin(Tag.LONG, 8).putLong(number);
        } else if (value instanceof String text) {
            writeText(Tag.STRING, text);
        } else if (value instanceof Enum<?> constant) {
            writeLayout(Tag.ENUM, constant.getDeclaringClass());
            write(constant.ordinal());
        } else if (value instanceof Boolean flag) {
            begin(Tag.BOOLEAN, 1).put((byte) (flag ? 1 : 0));
        } else if (value instanceof byte[] bytes) {
            begin(Tag.BYTES, 4 + bytes.length).putInt(bytes.length).put(bytes);
        } else if (value instanceof int[] numbers) {
            begin(Tag.INTS, 4 + 4 * numbers.length).putInt(numbers.length);
            for (int number : numbers) {
                buffer.putInt(number);
            }
        } else if (value instanceof List<?> list) {
            writeAll(Tag.LIST, list);
        } else if (value instanceof Set<?> set) {
            writeAll(Tag.SET, set);
        } else if (value instanceof Map<?, ?> map) {
            begin(Tag.MAP, 4).putInt(map.size());
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                write(entry.getKey());
                write(entry.getValue());
            }
        } else {
            writeRare(value);
        }
    }

    private void writeRare(Object value) throws ReflectiveOperationException {
        if (value instanceof Path path) {
            // A URI keeps the bytes of a name, which the locale may be unable to spell.
            boolean absolute = path.isAbsolute();
            writeText(absolute ? Tag.ABSOLUTE_PATH : Tag.RELATIVE_PATH, (absolute ? path.toUri() : path).toString());
        } else if (value instanceof Duration duration) {
            begin(Tag.DURATION, 12).putLong(duration.getSeconds()).putInt(duration.getNano());
        } else if (value instanceof Optional<?> optional) {
            begin(Tag.OPTIONAL, 0);
            write(optional.orElse(null));
        } else if (value instanceof Byte number) {
            begin(Tag.BYTE, 1).put(number);
        } else if (value instanceof Short number) {
            begin(Tag.SHORT, 2).putShort(number);
        } else if (value instanceof Character letter) {
            begin(Tag.CHAR, 2).putChar(letter);
        } else if (value instanceof Float number) {
            begin(Tag.FLOAT, 4).putFloat(number);
        } else if (value instanceof Double number) {
            begin(Tag.DOUBLE, 8).putDouble(number);
        } else {
            writeLayout(Tag.ARRAY, value.getClass());
            write(Array.getLength(value));
            for (int i = 0; i < Array.getLength(value); i++) {
                write(Array.get(value, i));
            }
        }
    }

    private void writeAll(Tag tag, Collection<?> elements) throws ReflectiveOperationException {
        begin(tag, 4).putInt(elements.size());
        for (Object element : elements) {
            write(element);
        }
    }

    /** As UTF-16, since UTF-8 would lose half a surrogate pair. */
    private void writeText(Tag tag, String text) {
        begin(tag, 4 + 2 * text.length()).putInt(text.length()).asCharBuffer().put(text.toCharArray());
        buffer.position(buffer.position() + 2 * text.length());
    }

    private ClassLayout writeLayout(Tag tag, Class<?> type) throws ReflectiveOperationException {
        ClassLayout layout = ClassLayout.named(type.getName());
        int known = layouts.indexOf(layout);
        begin(tag, 2).putShort((short) known);
        if (known < 0) {
            layouts.add(layout);
            write(type.getName());
        }
        return layout;
    }

    /** Makes room for the tag and so many bytes. */
    private ByteBuffer begin(Tag tag, int bytes) {
        if (buffer.remaining() <= bytes) {
            buffer = ByteBuffer.allocate(2 * buffer.capacity() + bytes).put(buffer.flip());
        }
        return buffer.put((byte) tag.ordinal());
    }

    private @Nullable Object read() throws ReflectiveOperationException {
        return switch (TAGS[buffer.get()]) {
            case NULL -> null;
            case BOOLEAN -> buffer.get() != 0;
            case BYTE -> buffer.get();
            case SHORT -> buffer.getShort();
            case CHAR -> buffer.getChar();
            case INT -> buffer.getInt();
            case LONG -> buffer.getLong();
            case FLOAT -> buffer.getFloat();
            case DOUBLE -> buffer.getDouble();
            case BYTES -> {
                byte[] bytes = new byte[buffer.getInt()];
                buffer.get(bytes);
                yield bytes;
            }
            case INTS -> {
                int[] numbers = new int[buffer.getInt()];
                buffer.asIntBuffer().get(numbers);
                buffer.position(buffer.position() + 4 * numbers.length);
                yield numbers;
            }
            case STRING -> readText();
            case ABSOLUTE_PATH -> Path.of(URI.create(readText()));
            case RELATIVE_PATH -> Path.of(readText());
            case DURATION -> Duration.ofSeconds(buffer.getLong(), buffer.getInt());
            case OPTIONAL -> Optional.ofNullable(read());
            case LIST -> readAll(new ArrayList<>());
            case SET -> readAll(new LinkedHashSet<>());
            case MAP -> {
                Map<Object, Object> map = new LinkedHashMap<>();
                for (int left = buffer.getInt(); left > 0; left--) {
                    map.put(read(), read());
                }
                yield map;
            }
            case ARRAY -> {
                Object array = Array.newInstance(readLayout().type.getComponentType(), (Integer) present());
                for (int i = 0; i < Array.getLength(array); i++) {
                    Array.set(array, i, read());
                }
                yield array;
            }
            case ENUM -> readLayout().type.getEnumConstants()[(Integer) present()];
            case RECORD -> {
                ClassLayout layout = readLayout();
                @Nullable Object[] components = new Object[layout.fields.length];
                for (int i = 0; i < components.length; i++) {
                    components[i] = read();
                }
                yield layout.newRecord(components);
            }
        };
    }

    private Object present() throws ReflectiveOperationException {
        return Objects.requireNonNull(read());
    }

    private Collection<Object> readAll(Collection<Object> elements) throws ReflectiveOperationException {
        for (int left = buffer.getInt(); left > 0; left--) {
            elements.add(read());
        }
        return elements;
    }

    private String readText() {
        char[] text = new char[buffer.getInt()];
        buffer.asCharBuffer().get(text);
        buffer.position(buffer.position() + 2 * text.length);
        return new String(text);
    }

    private ClassLayout readLayout() throws ReflectiveOperationException {
        int known = buffer.getShort();
        if (known < 0) {
            known = layouts.size();
            layouts.add(ClassLayout.named((String) present()));
        }
        return layouts.get(known);
    }
}
