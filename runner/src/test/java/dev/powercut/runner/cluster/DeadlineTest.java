package dev.powercut.runner.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class DeadlineTest {
    @Test
    void aSlowControlBuysTime() {
        Deadline deadline = new Deadline(Duration.ZERO, () -> Duration.ofHours(1));

        assertThat(List.of(deadline.isSpent(), deadline.isSpent())).containsOnly(false);
    }

    @Test
    void theControlRunsOnceAndThereIsOneMoreLookAfterIt() {
        AtomicInteger controls = new AtomicInteger();
        Deadline deadline = new Deadline(Duration.ZERO, () -> Duration.ofNanos(controls.getAndIncrement()));

        assertThat(List.of(deadline.isSpent(), deadline.isSpent(), deadline.isSpent()))
                .containsExactly(false, true, true);
        assertThat(controls).hasValue(1);
    }
}
