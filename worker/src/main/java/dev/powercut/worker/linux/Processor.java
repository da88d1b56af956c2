package dev.powercut.worker.linux;

import dev.powercut.oracle.CannotRunException;

/** What differs between the two processors, apart from the numbers of calls and the registers. */
public enum Processor {
    X86_64(0xc000003e, 040000, 0400000),
    AARCH64(0xc00000b7, 0200000, 0100000);

    public static final Processor CURRENT = current();

    /** How seccomp and ptrace name its calling convention. */
    public final int audit;

    /** {@code O_DIRECT}. */
    public final int openDirect;

    /** {@code O_NOFOLLOW}. */
    public final int openNoFollow;

    Processor(int audit, int openDirect, int openNoFollow) {
        this.audit = audit;
        this.openDirect = openDirect;
        this.openNoFollow = openNoFollow;
    }

    private static Processor current() {
        String system = System.getProperty("os.name") + " on " + System.getProperty("os.arch");
        return switch (system) {
            case "Linux on amd64" -> X86_64;
            case "Linux on aarch64" -> AARCH64;
            default -> throw new CannotRunException("this needs Linux on x86-64 or AArch64, and not " + system);
        };
    }
}
