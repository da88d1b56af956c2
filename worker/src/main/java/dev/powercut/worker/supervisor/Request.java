package dev.powercut.worker.supervisor;

/**
 * One message from the runner.
 *
 * @param ticket for the answer; 0 if none is wanted
 * @param content a {@link Plan} for a new machine, an {@link Order}, or the {@link Intent.Answer} that it waits for;
 *     or a short {@link Job}, which is for no machine
 */
public record Request(int machine, long ticket, Record content) {}
