package dev.powercut.worker.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.powercut.engine.Facade;
import dev.powercut.engine.api.KeyValueEngine;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ConnectionTest {
    private static final byte[] KEY = {'k'};

    /** Reads at once, and writes more slowly than the shortest limit allows. */
    private static KeyValueEngine slowToWrite() {
        return Facade.of(List.of(KeyValueEngine.class), (proxy, method, arguments) -> {
            Thread.sleep(method.getName().equals("put") ? 500 : 0);
            return null;
        });
    }

    @Test
    void aQuickReadBeforeEachWriteDoesNotKeepASlowStoreFromWriting() {
        Connection connection = new Connection(ConnectionTest::slowToWrite, Duration.ofSeconds(15));
        Stream<Throwable> failures = Stream.generate(() -> catchThrowable(() -> {
            KeyValueEngine engine = connection.engine();
            engine.get(KEY);
            engine.put(KEY, KEY);
        }));
        assertThat(failures.limit(6).anyMatch(Objects::isNull)).isTrue();
    }
}
