package dev.powercut.engine.server;

import java.io.IOException;

/** A server's time ran out. Unlike its other failures, more time might have helped. */
public final class SlowServerException extends IOException {
    private static final long serialVersionUID = 1L;

    SlowServerException(String message) {
        super(message);
    }

    /** A finding quotes this, and our class's name would tell its reader nothing. */
    @Override
    @SuppressWarnings("OverrideThrowableToString")
    public String toString() {
        return String.valueOf(getMessage());
    }
}
