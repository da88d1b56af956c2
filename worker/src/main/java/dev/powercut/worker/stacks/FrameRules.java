package dev.powercut.worker.stacks;

import static java.util.Objects.requireNonNullElse;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * How to get from a frame at one address to its caller's, as {@code .eh_frame} says: a row of DWARF's call frame
 * information. Only what compilers write for ordinary functions is read; the rest is an {@link
 * IllegalArgumentException}.
 */
final class FrameRules {
    /** Version 1; then a pointer, a count and a table, each in four bytes. */
    private static final int USUAL_INDEX = 0x3b031b01;

    /** The caller's stack pointer is a register plus an offset, and the others were saved at offsets from that. */
    private record Row(int register, long offset, Map<Integer, Long> saved) {
        Row saving(int other, @Nullable Long at) {
            Map<Integer, Long> now = new HashMap<>(saved);
            now.compute(other, (unused, former) -> at);
            return new Row(register, offset, now);
        }
    }

    private final ByteBuffer in;
    private final Deque<Row> remembered = new ArrayDeque<>();
    private Row row = new Row(0, 0, Map.of());
    private long codeUnit;
    private long dataUnit;
    private int returnRegister;

    private FrameRules(ByteBuffer in) {
        this.in = in;
    }

    /** Null if the file says nothing of that address. */
    static @Nullable FrameRules at(ElfFile file, long address) {
        ByteBuffer in = file.bytes.duplicate().order(ByteOrder.LITTLE_ENDIAN);
        int index = file.frameIndex();
        if (index < 0 || in.getInt(index) != USUAL_INDEX) {
            return null;
        }
        long wanted = address - file.addressOf(index);
        int low = 0;
        for (int high = in.getInt(index + 8); high - low > 1; ) {
            int middle = (low + high) >>> 1;
            if (in.getInt(index + 12 + 8 * middle) <= wanted) {
                low = middle;
            } else {
                high = middle;
            }
        }
        long within = wanted - in.getInt(index + 12 + 8 * low);
        int entry = index + in.getInt(index + 16 + 8 * low);
        return within < 0 || within >= in.getInt(entry + 12) ? null : new FrameRules(in).read(entry, within);
    }

    private FrameRules read(int entry, long within) {
        int common = entry + 4 - in.getInt(entry + 4);
        boolean augmented = ElfFile.stringIn(in.position(common + 9)).startsWith("z");
        codeUnit = number(false);
        dataUnit = number(true);
        returnRegister = (int) number(false);
        run(augmented, common + 4 + in.getInt(common), 0);
        in.position(entry + 16);
        run(augmented, entry + 4 + in.getInt(entry), within);
        return this;
    }

    private void run(boolean augmented, int end, long until) {
        skipBlockIf(augmented);
        for (long reached = 0; in.position() < end && reached <= until; ) {
            int code = in.get() & 0xff;
            switch (code >= 0x40 ? code & 0xc0 : code) {
                case 0x40 -> reached += codeUnit * (code & 0x3f);
                case 0x02 -> reached += codeUnit * (in.get() & 0xff);
                case 0x03 -> reached += codeUnit * in.getChar();
                case 0x04 -> reached += codeUnit * in.getInt();
                case 0x80 -> row = row.saving(code & 0x3f, dataUnit * number(false));
                case 0x05, 0x11 -> row = row.saving((int) number(false), dataUnit * number(code == 0x11));
                case 0xc0 -> row = row.saving(code & 0x3f, null);
                case 0x06, 0x08 -> row = row.saving((int) number(false), null);
                case 0x0a -> remembered.push(row);
                case 0x0b -> row = requireNonNullElse(remembered.poll(), row);
                case 0x0c -> row = new Row((int) number(false), number(false), row.saved);
                case 0x0d -> row = new Row((int) number(false), row.offset, row.saved);
                case 0x0e -> row = new Row(row.register, number(false), row.saved);
                case 0x2e -> number(false);
                // Padding, and AArch64's note that return addresses are signed.
                case 0x00, 0x2d -> {}
                // Among these is how the outermost frame says that it has no caller.
                default -> throw new IllegalArgumentException("the instruction " + code);
            }
        }
    }

    private void skipBlockIf(boolean present) {
        int length = present ? (int) number(false) : 0;
        in.position(in.position() + length);
    }

    /** In LEB128. */
    private long number(boolean signed) {
        long value = 0;
        int shift = 0;
        byte next;
        do {
            next = in.get();
            value |= (next & 0x7fL) << shift;
            shift += 7;
        } while (next < 0);
        return signed && (next & 0x40) != 0 ? value | -1L << shift : value;
    }

    /** Gives the registers the values that they had in the caller, and returns where that goes on. */
    long unwind(long[] registers, LongUnaryOperator memory) {
        long base = registers[row.register] + row.offset;
        row.saved.forEach((register, offset) -> {
            if (register < registers.length) {
                registers[register] = memory.applyAsLong(base + offset);
            }
        });
        registers[NativeStacks.STACK_POINTER] = base;
        return registers[returnRegister];
    }
}
