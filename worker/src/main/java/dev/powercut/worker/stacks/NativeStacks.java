package dev.powercut.worker.stacks;

import dev.powercut.oracle.image.RawNames;
import dev.powercut.worker.linux.Processor;
import dev.powercut.worker.ptrace.Mapping;
import dev.powercut.worker.ptrace.Registers;
import dev.powercut.worker.ptrace.Tracee;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Walks a native stack: by each file's tables for exceptions or, where it has none, by the chain of frame pointers. */
final class NativeStacks {
    private static final int MOST_FRAMES = 24;
    private static final boolean X86 = Processor.CURRENT == Processor.X86_64;

    // By their DWARF numbers.
    static final int STACK_POINTER = X86 ? 7 : 31;
    private static final int FRAME_POINTER = X86 ? 6 : 29;

    /** AArch64 may sign a return address in the bits above. */
    private static final long ADDRESS_BITS = (1L << 48) - 1;

    /** @param function empty if the file has no name for it */
    record Frame(String file, long address, String function) {
        boolean isNamed() {
            return !function.isEmpty();
        }

        String text() {
            String place = RawNames.text(file.substring(file.lastIndexOf('/') + 1)) + "+0x" + Long.toHexString(address);
            return isNamed() ? demangled(function) + " (" + place + ")" : place;
        }
    }

    private final Map<String, Optional<ElfFile>> files = new HashMap<>();

    List<Frame> of(Tracee tracee, List<Mapping> mappings) {
        Registers now = tracee.registers();
        long[] registers = Arrays.copyOf(now.inDwarfOrder(), 32);
        LongUnaryOperator memory = address -> {
            ByteBuffer word = tracee.memory.read(address, Long.BYTES);
            return word == null ? 0 : word.getLong(0);
        };
        List<Frame> frames = new ArrayList<>();
        for (long next = now.counter(); frames.size() < MOST_FRAMES; ) {
            // It points behind the call, which may be in the next function.
            long counter = (next & ADDRESS_BITS) - 1;
            Mapping mapping = mappings.stream()
                    .filter(each -> each.start() <= counter && counter < each.end())
                    .findFirst()
                    .orElse(null);
            ElfFile file = mapping == null
                    ? null
                    : files.computeIfAbsent(mapping.path(), ElfFile::read).orElse(null);
            if (mapping == null || file == null) {
                break;
            }
            try {
                long address = file.addressOf(counter - mapping.start() + mapping.offset());
                frames.add(new Frame(mapping.path(), address, file.functionAt(address)));
                if (file.functionAt(address).equals("main")) {
                    break;
                }
                FrameRules rules = FrameRules.at(file, address);
                next = rules == null ? followFramePointer(registers, memory) : rules.unwind(registers, memory);
            } catch (IndexOutOfBoundsException | IllegalArgumentException | BufferUnderflowException unreadable) {
                break;
            }
        }
        return frames;
    }

    private static long followFramePointer(long[] registers, LongUnaryOperator memory) {
        long frame = registers[FRAME_POINTER];
        registers[FRAME_POINTER] = memory.applyAsLong(frame);
        registers[STACK_POINTER] = frame + 16;
        return memory.applyAsLong(frame + 8);
    }

    /** C++ and Rust spell {@code a::bc} as {@code _ZN1a2bcE}. What comes after the plain names is left out. */
    static String demangled(String symbol) {
        Matcher length = Pattern.compile("(?:^_Z[NKL]*|\\G)(\\d{1,4})").matcher(symbol);
        List<String> names = new ArrayList<>();
        for (int at = 0; length.region(at, symbol.length()).lookingAt(); ) {
            at = Math.min(symbol.length(), length.end() + Integer.parseInt(length.group(1)));
            names.add(symbol.substring(length.end(), at));
        }
        return names.isEmpty() ? symbol : String.join("::", names);
    }
}
