package dev.powercut.worker.calls;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.trace.Intent;
import dev.powercut.worker.ptrace.Tracee;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a clock of its own, with one thread that syncs and one that can always run. */
class HoldsTest {
    private static final long MILLISECOND = 1_000_000;

    private final Caller syncing = new Caller(new Tracee(null, 1), null);
    private final Caller other = new Caller(new Tracee(null, 2), null);
    private final Deque<Runnable> glances = new ArrayDeque<>();
    private long nanos;

    private final Host host = (Host) Proxy.newProxyInstance(
            Host.class.getClassLoader(), new Class<?>[] {Host.class}, (proxy, method, arguments) -> {
                if (method.getName().equals("later")) {
                    nanos += (long) arguments[0];
                    glances.add((Runnable) arguments[1]);
                }
                return List.of(syncing, other);
            });

    /** The longest of fifty syncs, if the other thread makes that many calls between two glances. */
    private long longestHold(int calls) {
        syncing.marks = true;
        other.takesPart = true;
        other.waiting = true;
        Holds holds = new Holds(host, null, 1);
        long longest = 0;
        for (int sync = 0; sync < 50; sync++) {
            nanos = 0;
            holds.hold(syncing, Intent.onName(Intent.Effect.SYNC, "fsync", "log"), () -> {});
            while (!glances.isEmpty()) {
                IntStream.range(0, calls).forEach(call -> holds.noteProgress());
                glances.remove().run();
            }
            longest = Math.max(longest, nanos);
        }
        return longest;
    }

    @Test
    void aSyncLastsWhileOthersOvertakeItSlowly() {
        assertThat(longestHold(1)).isBetween(30 * MILLISECOND, 200 * MILLISECOND);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1000})
    void itIsShortIfNobodyDoesOrManyCallsHave(int calls) {
        assertThat(longestHold(calls)).isBetween(1L, 6 * MILLISECOND);
    }
}
