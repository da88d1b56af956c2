package dev.powercut.oracle;

/** A wrong call, or a run that cannot be carried out. It is never a verdict: the user sees one line, and status 2. */
public final class CannotRunException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public CannotRunException(String reason) {
        super(reason);
    }

    public CannotRunException(String reason, Throwable cause) {
        super(reason, cause);
    }

    /** The thread stays interrupted. */
    public static CannotRunException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new CannotRunException("interrupted", cause);
    }

    public static void refuseIf(boolean wrong, String reason) {
        if (wrong) {
            throw new CannotRunException(reason);
        }
    }

    public static void requireWithin(String option, long value, long least, long most) {
        if (value < least || value > most) {
            String range = most == Long.MAX_VALUE ? "at least " + least : "from " + least + " to " + most;
            throw new CannotRunException(option + " must be " + range + ", not " + value);
        }
    }
}
