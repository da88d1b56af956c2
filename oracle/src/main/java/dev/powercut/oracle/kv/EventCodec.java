package dev.powercut.oracle.kv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.powercut.oracle.Promise;
import java.io.ByteArrayOutputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Events as bytes, as ledgers and kept findings store them. Numbers are big-endian; a constant is its position.
 *
 * <pre>
 * 0 Promised   promise (1); batches, unsynced, keeps order, scans, compacts (1 each); writers (1)
 * 1 Began      index (4), writer (1), kind (1), edits
 * 2 Returned   writer (1)          3 Failed  writer (1)
 * 4 Recovered  edits               5 Killed              6 PowerLost
 * edits        count (4); each a key's length (2), the key, a value's length (4) or -1, and for a value its
 *              identity (8) and texture (1)
 * </pre>
 */
@SuppressWarnings("EnumOrdinal") // A test pins the positions.
public final class EventCodec {
    private static final List<Operation.Verb> KINDS = List.of(Operation.Verb.values());
    private static final List<Value.Texture> TEXTURES = List.of(Value.Texture.values());

    private EventCodec() {}

    public static byte[] encode(List<? extends Event> events) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            for (Event event : events) {
                write(event, out);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Throws {@link IllegalArgumentException} for anything but whole events. */
    public static List<Event> decode(byte[] bytes) {
        List<Event> events = new ArrayList<>(2);
        ByteBuffer in = ByteBuffer.wrap(bytes);
        try {
            while (in.hasRemaining()) {
                events.add(read(in));
            }
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            throw new IllegalArgumentException("an event is cut short or damaged", e);
        }
        return events;
    }

    private static void write(Event event, DataOutput out) throws IOException {
        if (event instanceof Event.Promised promised) {
            Contract contract = promised.contract();
            out.write(new byte[] {0, (byte) contract.promise().ordinal()});
            for (boolean flag : List.of(
                    contract.batches(),
                    contract.unsynced(),
                    contract.keepsOrder(),
                    contract.scans(),
                    contract.compacts())) {
                out.writeBoolean(flag);
            }
            out.write(contract.writers());
        } else if (event instanceof Event.Began began) {
            Operation operation = began.operation();
            out.write(1);
            out.writeInt(operation.index());
            out.write(operation.writer());
            out.write(operation.kind().ordinal());
            write(operation.edits(), out);
        } else if (event instanceof Event.Returned returned) {
            out.write(new byte[] {2, (byte) returned.writer()});
        } else if (event instanceof Event.Failed failed) {
            out.write(new byte[] {3, (byte) failed.writer()});
        } else if (event instanceof Event.Recovered recovered) {
            out.write(4);
            write(recovered.shown(), out);
        } else {
            out.write(event instanceof Event.Killed ? 5 : 6);
        }
    }

    private static void write(List<Edit> edits, DataOutput out) throws IOException {
        out.writeInt(edits.size());
        for (Edit edit : edits) {
            Value value = edit.value();
            byte[] key = edit.key().getBytes(UTF_8);
            out.writeShort(key.length);
            out.write(key);
            out.writeInt(value == null ? -1 : value.length());
            if (value != null) {
                out.writeLong(value.identity());
                out.write(value.texture().ordinal());
            }
        }
    }

    private static Event read(ByteBuffer in) {
        return switch (in.get()) {
            case 0 ->
                new Event.Promised(new Contract(
                        Promise.values()[in.get()],
                        in.get() != 0,
                        in.get() != 0,
                        in.get() != 0,
                        in.get() != 0,
                        in.get() != 0,
                        writer(in)));
            case 1 -> new Event.Began(new Operation(in.getInt(), writer(in), KINDS.get(in.get()), edits(in)));
            case 2 -> new Event.Returned(writer(in));
            case 3 -> new Event.Failed(writer(in));
            case 4 -> new Event.Recovered(edits(in));
            case 5 -> new Event.Killed();
            case 6 -> new Event.PowerLost();
            default -> throw new IllegalArgumentException("an event is of an unknown type");
        };
    }

    private static int writer(ByteBuffer in) {
        return Byte.toUnsignedInt(in.get());
    }

    private static List<Edit> edits(ByteBuffer in) {
        List<Edit> edits = new ArrayList<>(1);
        for (int left = in.getInt(); left > 0; left--) {
            byte[] key = new byte[in.getChar()];
            int length = in.get(key).getInt();
            edits.add(new Edit(
                    new String(key, UTF_8),
                    length < 0 ? null : new Value(in.getLong(), length, TEXTURES.get(in.get()))));
        }
        return edits.size() == 1 ? List.of(edits.get(0)) : edits;
    }
}
