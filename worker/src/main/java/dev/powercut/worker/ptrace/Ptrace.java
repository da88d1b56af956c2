package dev.powercut.worker.ptrace;

/** The requests, events and options of ptrace(2) that we use. */
public final class Ptrace {
    public static final int EVENT_FORK = 1;
    public static final int EVENT_VFORK = 2;
    public static final int EVENT_CLONE = 3;
    public static final int EVENT_EXEC = 4;
    public static final int EVENT_SECCOMP = 7;
    public static final int EVENT_STOP = 128;

    static final int CONTINUE = 7;
    static final int TO_NEXT_CALL_STOP = 24;
    static final int GET_EVENT_MESSAGE = 0x4201;
    static final int GET_REGISTERS = 0x4204;
    static final int SET_REGISTERS = 0x4205;
    static final int SEIZE = 0x4206;
    static final int INTERRUPT = 0x4207;
    static final int LISTEN = 0x4208;
    static final int SET_SIGNAL_MASK = 0x420b;
    static final int GET_CALL = 0x420e;

    private static final int MARK_CALL_STOPS = 1;

    /** The kernel kills every traced thread when its tracer ends, however that ends. */
    private static final int KILL_AT_EXIT = 1 << 20;

    static final int OPTIONS = MARK_CALL_STOPS
            | KILL_AT_EXIT
            | 1 << EVENT_FORK
            | 1 << EVENT_VFORK
            | 1 << EVENT_CLONE
            | 1 << EVENT_EXEC
            | 1 << EVENT_SECCOMP;

    private Ptrace() {}
}
