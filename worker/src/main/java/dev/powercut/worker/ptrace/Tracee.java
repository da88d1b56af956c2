package dev.powercut.worker.ptrace;

import static java.util.Objects.requireNonNull;

import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.NativeBuffer;
import dev.powercut.worker.linux.Processor;
import dev.powercut.worker.linux.RawFiles;
import dev.powercut.worker.linux.SystemCall;
import java.nio.ByteBuffer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A traced thread. While it is stopped at a call, exactly one of {@link #resume}, {@link #answer} and {@link #resumeThen}
 * lets it go on. It can be killed at any moment, after which requests fail in silence until its death is reported.
 */
public final class Tracee {
    /** In place of the result of a call in which the thread was killed. The call may have had its effect, or not. */
    public static final long KILLED = Long.MIN_VALUE;

    private static final int SIGKILL = 9;
    private static final int AT_RETURN = 2;
    private static final int RED_ZONE = 128;

    public final int id;

    /** Its directory in {@code /proc}, with a slash at the end. */
    public final String proc;

    public final ProcessMemory memory;
    private final Halts halts;
    private final long[] arguments = new long[6];
    private long number;
    private boolean foreign;
    private long instruction;
    private long result;
    private boolean returning;
    private int process;
    private boolean dying;
    private @Nullable LongConsumer onReturn;

    public Tracee(Halts halts, int id) {
        this.halts = halts;
        this.id = id;
        proc = "/proc/" + id + "/";
        memory = new ProcessMemory(halts, id);
    }

    /** The id of its process, or 0 if it is gone. */
    public int process() {
        if (process == 0) {
            process = (int) RawFiles.field(halts.files.head(proc + "status"), "Tgid", 10);
        }
        return process;
    }

    /** At a call's entry or return: learns which it is. Returns false if the thread has been killed meanwhile. */
    public boolean readCall() {
        NativeBuffer info = halts.scratch;
        if (request(Ptrace.GET_CALL, info.size(), info.address) < 0) {
            return false;
        }
        returning = info.bytes.get(0) == AT_RETURN;
        if (returning) {
            result = info.bytes.getLong(24);
        } else {
            number = info.bytes.getLong(24);
            foreign = info.bytes.getInt(4) != Processor.CURRENT.audit || (number & CallFilter.X32) != 0;
            instruction = info.bytes.getLong(8) - Registers.CALL_BYTES;
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = info.bytes.getLong(32 + 8 * i);
            }
        }
        return true;
    }

    public long callNumber() {
        return number;
    }

    /** Whether the call is by another convention than ours, such as that of 32-bit programs. */
    public boolean callsForeignly() {
        return foreign;
    }

    public long argument(int index) {
        return arguments[index];
    }

    /** For an argument of type {@code int}, whose upper half may hold anything. */
    public int intArgument(int index) {
        return (int) arguments[index];
    }

    /** Changes the register, but not what {@link #argument} says. Change it back before the thread goes on. */
    public void setArgument(int index, long value) {
        registers().setArgument(index, value);
    }

    /** Valid until those of another thread are asked for. */
    public Registers registers() {
        return halts.registers.of(id);
    }

    public void resume() {
        resume(0);
    }

    /** With the signal that stopped it. */
    public void resume(int signal) {
        if (!dying) {
            request(Ptrace.CONTINUE, 0, signal);
        }
    }

    /** Leaves it in its group stop, from which SIGCONT wakes it. */
    public void listen() {
        request(Ptrace.LISTEN, 0, 0);
    }

    /** The call is not made, and returns this. */
    public void answer(long given) {
        registers().skipCall(given);
        resume();
    }

    /**
     * Has the kernel make the call, and returns its result or {@link #KILLED}. No other thread gets past a stop
     * meanwhile, so this is not for a call that may wait for one. The thread is stopped again afterwards.
     */
    public long finishCall() {
        request(Ptrace.TO_NEXT_CALL_STOP, 0, 0);
        Halt halt = halts.nextOf(id);
        if (halt.isCallStop()) {
            return readCall() ? result : KILLED;
        }
        // Its death, or the exec of another thread, which has taken over its id.
        halts.postpone(halt);
        dying = true;
        return KILLED;
    }

    /**
     * Instead of its call, has the thread add a filter to its whole process. It then makes the call again. Returns whether
     * the kernel took the filter.
     */
    public boolean addFilter(CallFilter filter) {
        byte[] code = filter.finish();
        SystemCall call = requireNonNull(SystemCall.withNumber(number));
        // Below the part of the stack that a function may use without saying so.
        long place = (registers().stackPointer() - RED_ZONE - code.length - 16) & -16;
        ByteBuffer borrowed = memory.read(place, code.length + 16);
        memory.writeLongs(place, code.length / CallFilter.INSTRUCTION_BYTES, place + 16);
        memory.write(place + 16, code);
        registers().replaceCall(SystemCall.SECCOMP, CallFilter.SET_FILTER, CallFilter.ALL_THREADS, place);
        long added = finishCall();
        if (borrowed != null) {
            byte[] former = new byte[borrowed.limit()];
            borrowed.get(former);
            memory.write(place, former);
        }
        registers().prepareCall(instruction, call, arguments);
        resume();
        return added == 0;
    }

    /** For a call that may wait: {@code then} gets the result when {@link #returned} is called. */
    public void resumeThen(LongConsumer then) {
        onReturn = then;
        request(Ptrace.TO_NEXT_CALL_STOP, 0, 0);
    }

    /** At the stop that {@link #resumeThen} asked for. */
    public void returned() {
        LongConsumer then = onReturn;
        onReturn = null;
        if (readCall() && then != null) {
            then.accept(result);
        }
        resume();
    }

    /** At a fork, the child's id. At an exec, the id that the thread had before. */
    public int eventMessage() {
        boolean known = request(Ptrace.GET_EVENT_MESSAGE, 0, halts.scratch.address) == 0;
        return known ? (int) halts.scratch.bytes.getLong(0) : 0;
    }

    /** Its whole process. */
    public void kill() {
        Linux.call(SystemCall.KILL, id, SIGKILL);
    }

    boolean isReturning() {
        return returning;
    }

    long result() {
        return result;
    }

    /** The address of the instruction that made the call. */
    long instruction() {
        return instruction;
    }

    long request(int request, long address, long data) {
        return Linux.call(SystemCall.PTRACE, request, id, address, data);
    }
}
