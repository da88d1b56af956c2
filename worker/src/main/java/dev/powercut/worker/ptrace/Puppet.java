package dev.powercut.worker.ptrace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.powercut.worker.linux.Errno;
import dev.powercut.worker.linux.Linux;
import dev.powercut.worker.linux.SystemCall;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * A process that runs none of its own code, only the system calls that we put into its registers. It does for us what
 * a C program does between {@code fork} and {@code exec}, where no Java can run.
 */
public final class Puppet {
    /** More than the kernel takes as the words and environment of a program. Only what is used of it costs. */
    private static final int MEMORY = 16 << 20;

    private static final int READ_WRITE = 3;
    private static final int PRIVATE_ANONYMOUS = 0x22;
    private static final int SIGCHLD = 17;
    private static final int SET_NO_NEW_PRIVILEGES = 38;

    public final Tracee tracee;
    private final Halts halts;
    private long instruction;
    private long memory;
    private int used;

    private Puppet(Halts halts, int id) {
        this.halts = halts;
        tracee = new Tracee(halts, id);
    }

    /** Starts a shell that waits to be caught, and catches it. Its signals stay blocked. */
    public static Puppet create(Halts halts) throws IOException {
        Puppet puppet = new Puppet(halts, Linux.spawnShell("while kill -0 $PPID; do :; done"));
        try {
            Linux.checked(SystemCall.PTRACE, puppet.tracee.request(Ptrace.SEIZE, 0, Ptrace.OPTIONS));
            puppet.takeOver();
            return puppet;
        } catch (IOException e) {
            puppet.end();
            throw e;
        }
    }

    private void takeOver() throws IOException {
        tracee.request(Ptrace.INTERRUPT, 0, 0);
        nextHalt();
        blockSignals(true);
        // Its exec may not have returned yet. Only at a call's entry do we learn of an instruction that makes one.
        do {
            runToCallStop();
        } while (tracee.isReturning());
        instruction = tracee.instruction();
        runToCallStop();
        memory = require(SystemCall.MMAP, 0, MEMORY, READ_WRITE, PRIVATE_ANONYMOUS, -1, 0);
    }

    /** Returns the result, or an {@link Errno#result}. What was {@link #put} is free again afterwards. */
    public long call(SystemCall call, long... arguments) throws IOException {
        begin(call, arguments);
        runToCallStop();
        return tracee.result();
    }

    public long require(SystemCall call, long... arguments) throws IOException {
        return Linux.checked(call, call(call, arguments));
    }

    /** Lets it wait in a call, whose return is then a {@link Halt} like any other. */
    public void waitIn(SystemCall call, long... arguments) throws IOException {
        begin(call, arguments);
        tracee.request(Ptrace.TO_NEXT_CALL_STOP, 0, 0);
    }

    private void begin(SystemCall call, long... arguments) throws IOException {
        used = 0;
        tracee.registers().prepareCall(instruction, call, arguments);
        runToCallStop();
    }

    /** Copies an argument for the next call into its memory, and returns the address. */
    long put(byte[] bytes) throws IOException {
        long address = memory + used;
        if (bytes.length > MEMORY - used) {
            throw new IOException("the command and its environment are too long");
        }
        tracee.memory.write(address, bytes);
        used += (bytes.length + 7) & -8;
        return address;
    }

    /** A C string, from one byte in each char. */
    public long put(String raw) throws IOException {
        return put(raw.concat("\0").getBytes(ISO_8859_1));
    }

    public long putLongs(long... numbers) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(8 * numbers.length).order(ByteOrder.nativeOrder());
        bytes.asLongBuffer().put(numbers);
        return put(bytes.array());
    }

    /** An array of C strings that ends with a null pointer. */
    long put(List<String> strings) throws IOException {
        long[] addresses = new long[strings.size() + 1];
        long address = put(String.join("\0", strings));
        for (int i = 0; i < strings.size(); i++) {
            addresses[i] = address;
            address += strings.get(i).length() + 1;
        }
        return putLongs(addresses);
    }

    /** It holds for all that descends from it. */
    public void install(CallFilter filter) throws IOException {
        byte[] code = filter.finish();
        // Root needs no such promise, and so keeps the use of set-user-ID programs.
        if (install(code) == Errno.EACCES.result) {
            require(SystemCall.PRCTL, SET_NO_NEW_PRIVILEGES, 1);
            Linux.checked(SystemCall.SECCOMP, install(code));
        } else {
            Linux.checked(SystemCall.SECCOMP, tracee.result());
        }
    }

    private long install(byte[] code) throws IOException {
        return call(
                SystemCall.SECCOMP,
                CallFilter.SET_FILTER,
                0,
                putLongs(code.length / CallFilter.INSTRUCTION_BYTES, put(code)));
    }

    public Puppet fork() throws IOException {
        Puppet child = new Puppet(halts, (int) require(SystemCall.CLONE, SIGCHLD));
        child.instruction = instruction;
        child.memory = memory;
        child.nextHalt();
        return child;
    }

    /** Sets it free as the program that the first word names. */
    public void become(List<String> words, List<String> environment) throws IOException {
        blockSignals(false);
        require(SystemCall.EXECVE, put(words.get(0)), put(words), put(environment));
        tracee.resume();
    }

    /** Kills it, and waits for that. */
    public void end() {
        tracee.kill();
        while (!halts.nextOf(tracee.id).isDeath()) {
            tracee.resume();
        }
    }

    private void blockSignals(boolean all) {
        halts.scratch.bytes.putLong(0, all ? -1 : 0);
        tracee.request(Ptrace.SET_SIGNAL_MASK, Long.BYTES, halts.scratch.address);
    }

    private void runToCallStop() throws IOException {
        do {
            tracee.request(Ptrace.TO_NEXT_CALL_STOP, 0, 0);
        } while (!nextHalt().isCallStop());
        if (!tracee.readCall()) {
            throw new IOException("ptrace does not show calls here, which takes Linux 5.3 or later");
        }
    }

    private Halt nextHalt() throws IOException {
        Halt halt = halts.nextOf(tracee.id);
        if (halt.isDeath()) {
            halts.postpone(halt);
            throw new IOException("the process that starts commands ended with status " + halt.exitStatus());
        }
        return halt;
    }
}
