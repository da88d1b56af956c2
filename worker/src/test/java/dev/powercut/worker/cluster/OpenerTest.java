package dev.powercut.worker.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.powercut.engine.Facade;
import dev.powercut.engine.api.KeyValueEngine;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OpenerTest {
    private final AtomicInteger opens = new AtomicInteger();
    private final CountDownLatch interrupted = new CountDownLatch(1);

    /** The first open is quick, which sets the pace. The function gives the milliseconds of the later ones. */
    private Opener after(IntUnaryOperator millis) throws Exception {
        Opener opener = new Opener(
                () -> {
                    int number = opens.getAndIncrement();
                    try {
                        Thread.sleep(number == 0 ? 0 : millis.applyAsInt(number));
                    } catch (InterruptedException e) {
                        interrupted.countDown();
                        throw e;
                    }
                    return Facade.of(List.of(KeyValueEngine.class), (proxy, method, arguments) -> null);
                },
                Duration.ofMinutes(5));
        opener.next();
        return opener;
    }

    private static boolean opensWithin(int tries, Opener opener) {
        return Stream.generate(() -> catchThrowable(opener::next)).limit(tries).anyMatch(Objects::isNull);
    }

    @Test
    void anOpenThatHangsIsOvertakenAndEnded() throws Exception {
        assertThat(opensWithin(20, after(number -> number == 1 ? 600_000 : 0))).isTrue();
        assertThat(interrupted.await(1, TimeUnit.MINUTES)).isTrue();
    }

    @Test
    void nothingBeginsBesideTheFirstOpen() throws Exception {
        new Opener(
                        () -> {
                            opens.incrementAndGet();
                            Thread.sleep(1200);
                            return Facade.of(List.of(KeyValueEngine.class), (proxy, method, arguments) -> null);
                        },
                        Duration.ofMinutes(5))
                .next();

        assertThat(opens).hasValue(1);
    }

    @Test
    void theOldestOpenKeepsItsTimeHoweverManyFollow() throws Exception {
        assertThat(opensWithin(100, after(number -> number == 1 ? 600 : 600_000)))
                .isTrue();
    }
}
