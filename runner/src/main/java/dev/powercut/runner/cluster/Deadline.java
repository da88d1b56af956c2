package dev.powercut.runner.cluster;

import dev.powercut.engine.shell.Patience;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * A wait whose end is a finding. Servers that starve look like broken ones, so before the time is up a control starts a
 * cluster with no fault on the machine as busy as it is now, and the wait goes on for as long as that suggests.
 */
final class Deadline {
    /** An election that follows a fault gets this many first starts. */
    static final int STARTS = 5;

    private final Supplier<Duration> control;
    private Patience patience;
    private boolean isExtended;

    /** {@code control} returns how long its cluster took to start, and throws if that fails too. */
    Deadline(Duration allowed, Supplier<Duration> control) {
        this.control = control;
        patience = new Patience(allowed);
    }

    boolean isSpent() {
        if (patience.isSpent() && !isExtended) {
            isExtended = true;
            patience = new Patience(control.get().multipliedBy(STARTS));
            return false;
        }
        return patience.isSpent();
    }
}
