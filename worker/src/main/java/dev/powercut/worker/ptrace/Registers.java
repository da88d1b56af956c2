package dev.powercut.worker.ptrace;

import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.NativeBuffer;
import dev.powercut.worker.linux.Processor;
import dev.powercut.worker.linux.SystemCall;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A copy of a stopped thread's general registers, laid out as {@code user_regs_struct} is on this processor. */
public final class Registers {
    private static final boolean X86 = Processor.CURRENT == Processor.X86_64;

    /** How long the instruction is that makes a system call. */
    static final int CALL_BYTES = X86 ? 2 : 4;

    private static final int COUNT = X86 ? 27 : 34;
    private static final int[] ARGUMENTS = X86 ? new int[] {14, 13, 12, 7, 9, 8} : new int[] {0, 1, 2, 3, 4, 5};
    private static final int RESULT = X86 ? 10 : 0;
    private static final int NEXT_CALL = X86 ? 10 : 8;
    private static final int COUNTER = X86 ? 16 : 32;
    private static final int STACK_POINTER = X86 ? 19 : 31;
    private static final int X86_CURRENT_CALL = 15;

    /** Where each register stands that DWARF numbers from 0 on. */
    private static final int[] BY_DWARF_NUMBER = X86
            ? new int[] {10, 12, 11, 5, 13, 14, 4, 19, 9, 8, 7, 6, 3, 2, 1, 0}
            : IntStream.range(0, 32).toArray();

    private static final int GENERAL_SET = 1;
    private static final int ARM_CURRENT_CALL_SET = 0x404;
    private static final int VECTOR_AT = 8 * 34;

    private final NativeBuffer memory = new NativeBuffer(VECTOR_AT + 16);
    private int thread;

    Registers() {}

    Registers of(int stopped) {
        thread = stopped;
        request(Ptrace.GET_REGISTERS, GENERAL_SET, 8 * COUNT);
        return this;
    }

    public long counter() {
        return memory.bytes.getLong(8 * COUNTER);
    }

    public long[] inDwarfOrder() {
        return Arrays.stream(BY_DWARF_NUMBER)
                .mapToLong(index -> memory.bytes.getLong(8 * index))
                .toArray();
    }

    void setArgument(int index, long value) {
        set(ARGUMENTS[index], value);
        store();
    }

    /** At the entry to a call: the kernel leaves it out, and the thread gets this result. */
    void skipCall(long result) {
        set(RESULT, result);
        changeCall(-1);
    }

    /** At the entry to a call: the kernel makes this one instead. */
    void replaceCall(SystemCall call, long... arguments) {
        for (int i = 0; i < arguments.length; i++) {
            set(ARGUMENTS[i], arguments[i]);
        }
        changeCall(call.number);
    }

    private void changeCall(int number) {
        if (X86) {
            set(X86_CURRENT_CALL, number);
        }
        store();
        if (!X86) {
            memory.bytes.putInt(0, number);
            request(Ptrace.SET_REGISTERS, ARM_CURRENT_CALL_SET, Integer.BYTES);
        }
    }

    long stackPointer() {
        return memory.bytes.getLong(8 * STACK_POINTER);
    }

    /** Outside of a call: the thread makes this one next, by the instruction at that address. */
    void prepareCall(long instruction, SystemCall call, long... arguments) {
        for (int i = 0; i < ARGUMENTS.length; i++) {
            set(ARGUMENTS[i], i < arguments.length ? arguments[i] : 0);
        }
        set(NEXT_CALL, call.number);
        set(COUNTER, instruction);
        store();
    }

    private void set(int index, long value) {
        memory.bytes.putLong(8 * index, value);
    }

    private void store() {
        request(Ptrace.SET_REGISTERS, GENERAL_SET, 8 * COUNT);
    }

    private void request(int request, int set, int length) {
        memory.bytes.putLong(VECTOR_AT, memory.address).putLong(VECTOR_AT + 8, length);
        Linux.call(SystemCall.PTRACE, request, thread, set, memory.address + VECTOR_AT);
    }
}
