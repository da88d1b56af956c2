package dev.powercut.runner.crash;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps a subject that hangs or dies in state after state from taking all day. Any thread may use it. */
public final class HangBudget {
    private static final int FULL = 24;

    /** A death costs one. */
    private static final int COST_OF_A_HANG = 8;

    private static final int SHORTENED_BY = 8;
    private static final int TIMES_THE_SLOWEST = 3;

    private final AtomicInteger left = new AtomicInteger(FULL);
    private final AtomicLong slowestNanos = new AtomicLong();
    private volatile boolean hasHung;

    /** Once one state has hung, others get less time. Only a hang that lasts the full time is ever reported. */
    public Duration allowed(Duration timeout) {
        long full = longest(timeout).toNanos();
        long enough = Math.max(timeout.toNanos() / SHORTENED_BY, TIMES_THE_SLOWEST * slowestNanos.get());
        return Duration.ofNanos(hasHung ? Math.min(full, enough) : full);
    }

    /** A recovery has more to do than a start on an intact directory, and one that is only slow is no finding. */
    public static Duration longest(Duration timeout) {
        return timeout.multipliedBy(3);
    }

    public void answeredIn(long nanos) {
        slowestNanos.accumulateAndGet(nanos, Math::max);
    }

    /** Its worker lives on, and others wait beside it, so it costs no more than a death. */
    public void serverWasSilent() {
        hasHung = true;
        died();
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
