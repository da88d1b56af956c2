package dev.powercut.worker.ptrace;

import dev.powercut.worker.linux.Processor;
import dev.powercut.worker.linux.SystemCall;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** The seccomp program that stops a thread for its tracer: at the calls given, and at all that we do not know. */
public final class CallFilter {
    /** On x86-64, the bit of a number that asks for the x32 convention. */
    static final int X32 = 0x40000000;

    // From linux/filter.h and linux/seccomp.h.
    private static final int LOAD = 0x20;
    private static final int JUMP_IF_EQUAL = 0x15;
    private static final int JUMP_IF_ABOVE = 0x25;
    private static final int JUMP_IF_ANY_BIT = 0x45;
    private static final int RETURN = 0x06;
    private static final int ALLOW = 0x7fff0000;
    private static final int TRACE = 0x7ff00000;
    private static final int NUMBER_AT = 0;
    private static final int CONVENTION_AT = 4;
    private static final int ARGUMENTS_AT = 16;

    static final int INSTRUCTION_BYTES = 8;
    static final int SET_FILTER = 1;
    static final int ALL_THREADS = 1;

    private final ByteBuffer code = ByteBuffer.allocate(4096).order(ByteOrder.nativeOrder());

    public CallFilter() {
        add(LOAD, 0, 0, CONVENTION_AT);
        add(JUMP_IF_EQUAL, 1, 0, Processor.CURRENT.audit);
        add(RETURN, 0, 0, TRACE);
        add(LOAD, 0, 0, NUMBER_AT);
        add(JUMP_IF_ABOVE, 0, 1, SystemCall.NEWEST);
        add(RETURN, 0, 0, TRACE);
    }

    public void stopAt(SystemCall call) {
        if (call.exists()) {
            add(JUMP_IF_EQUAL, 0, 1, call.number);
            add(RETURN, 0, 0, TRACE);
        }
    }

    public void stopIfAnyBit(SystemCall call, int argument, int bits) {
        stopIf(call, argument, JUMP_IF_ANY_BIT, bits);
    }

    public void stopIfEqual(SystemCall call, int argument, int value) {
        stopIf(call, argument, JUMP_IF_EQUAL, value);
    }

    private void stopIf(SystemCall call, int argument, int test, int operand) {
        if (call.exists()) {
            add(JUMP_IF_EQUAL, 0, 4, call.number);
            add(LOAD, 0, 0, ARGUMENTS_AT + Long.BYTES * argument);
            add(test, 0, 1, operand);
            add(RETURN, 0, 0, TRACE);
            add(RETURN, 0, 0, ALLOW);
        }
    }

    /** Nothing can be added afterwards. */
    byte[] finish() {
        add(RETURN, 0, 0, ALLOW);
        return Arrays.copyOf(code.array(), code.position());
    }

    private void add(int operation, int skipIfTrue, int skipIfFalse, int operand) {
        code.putShort((short) operation)
                .put((byte) skipIfTrue)
                .put((byte) skipIfFalse)
                .putInt(operand);
    }
}
