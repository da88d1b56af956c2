package dev.powercut.oracle.trace;

/** The program did something to its files that the recording lacks, so no verdict can rest on it. */
public final class IncompleteRecordingException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    IncompleteRecordingException(String reason) {
        super(reason);
    }
}
