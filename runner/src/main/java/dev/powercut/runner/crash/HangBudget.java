package dev.powercut.runner.crash;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;

/** Keeps a subject that hangs or dies in state after state from taking all day. Any thread may use it. */
public final class HangBudget {
    private static final int FULL = 24;

    /** A death costs one. */
    private static final int COST_OF_A_HANG = 8;

    private static final int SHORTENED_BY = 8;

    private final AtomicInteger left = new AtomicInteger(FULL);
    private volatile boolean hasHung;

    /** Once one state has hung, others get less time. Only a hang that lasts the full time is ever reported. */
    public Duration allowed(Duration timeout) {
        return hasHung ? timeout.dividedBy(SHORTENED_BY) : longest(timeout);
    }

    /** A recovery has more to do than a start on an intact directory, and one that is only slow is no finding. */
    public static Duration longest(Duration timeout) {
        return timeout.multipliedBy(3);
    }

    public void hung() {
        hasHung = true;
        left.addAndGet(-COST_OF_A_HANG);
    }

    public void died() {
        left.decrementAndGet();
    }

    public boolean isSpent() {
        return left.get() <= 0;
    }

    /** Returns whether it was spent: then states were left unopened. */
    boolean renew() {
        return left.getAndSet(FULL) <= 0;
    }
}
