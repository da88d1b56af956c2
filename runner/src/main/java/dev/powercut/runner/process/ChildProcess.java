package dev.powercut.runner.process;

import java.io.OutputStream;

/** A worker's process, under the supervisor or by itself. */
interface ChildProcess {
    long pid();

    OutputStream input();

    boolean isAlive();

    /** Returns whether it has ended in time. */
    boolean awaitExit(long nanos);

    /** As a shell gives it. */
    int status();

    /** Kills it with all that it started, and waits for that. Returns whether it may have seen its children die. */
    boolean kill();
}
