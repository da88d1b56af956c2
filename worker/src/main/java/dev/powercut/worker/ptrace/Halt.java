package dev.powercut.worker.ptrace;

/** A thread has stopped or ended, and {@code wait4} gave this status. */
public record Halt(int thread, int status) {
    private static final int SIGTRAP = 5;

    public boolean isDeath() {
        return (status & 0x7f) != 0x7f;
    }

    /** As a shell gives it: 128 and the signal's number for a killed one. */
    public int exitStatus() {
        return (status & 0x7f) == 0 ? signal() : 128 + (status & 0x7f);
    }

    /** One of {@link Ptrace}'s events, or 0. */
    public int event() {
        return status >>> 16;
    }

    public int signal() {
        return status >> 8 & 0xff;
    }

    /** Whether it is at the entry to a call or at its return, because we asked for that. */
    public boolean isCallStop() {
        return !isDeath() && signal() == (SIGTRAP | 0x80);
    }

    /** Whether its whole process was stopped, as by SIGSTOP. */
    public boolean isGroupStop() {
        return event() == Ptrace.EVENT_STOP && signal() != SIGTRAP;
    }
}
