package dev.powercut.oracle.kv;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.engine.api.KeyValueEngine;
import dev.powercut.oracle.Verdict;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WriterHistoryTest {
    private final Map<String, byte[]> table = new HashMap<>();
    private final WriterHistory history = new WriterHistory(Contract.PLAIN, List.of());
    private boolean timesOut;

    private final KeyValueEngine cluster = new KeyValueEngine() {
        @Override
        public void put(byte[] key, byte[] value) throws IOException {
            if (timesOut) {
                throw new IOException("timed out");
            }
            table.put(new String(key, US_ASCII), value);
        }

        @Override
        public byte[] get(byte[] key) {
            return table.get(new String(key, US_ASCII));
        }

        @Override
        public void delete(byte[] key) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void close() {}
    };

    private static Value value(int operation) {
        return Shape.USUAL_SIZES.valueOf("k", operation);
    }

    private void put(int operation, boolean fails) throws IOException {
        timesOut = fails;
        history.perform(Operation.write(operation, "k", value(operation)), cluster, false);
    }

    /** Those of the operations up to 4 whose value the key may hold. */
    private List<Integer> legalIn(WriterHistory judged) {
        return IntStream.rangeClosed(1, 4)
                .filter(operation -> {
                    table.put("k", value(operation).bytes());
                    return judged.judge(judged.readAll(cluster)).isEmpty();
                })
                .boxed()
                .toList();
    }

    @Test
    void aFailedWriteMayTakeEffectAfterLaterOnesButAnAcknowledgedOneMayNot() throws IOException {
        put(1, false);
        put(2, true);
        assertThat(legalIn(history)).containsExactly(1, 2);
        put(3, false);
        put(4, false);
        assertThat(legalIn(history)).containsExactly(2, 4);
    }

    @Test
    void aRewindForgetsLaterWritesButForThoseThatMayStillArrive() throws IOException {
        put(1, false);
        put(2, false);
        put(3, false);
        put(4, true);
        history.rewind(history.calls().get(1).ended() - 1);
        assertThat(legalIn(history)).containsExactly(1, 2, 4);
    }

    @Test
    void itsEventsGiveTheSameVerdicts() throws IOException {
        put(1, false);
        put(2, true);
        put(3, false);
        byte[] kept = EventCodec.encode(history.calls().stream()
                .flatMap(call -> WriterHistory.eventsOf(call).stream())
                .toList());
        assertThat(legalIn(new WriterHistory(Contract.PLAIN, WriterHistory.callsOf(EventCodec.decode(kept)))))
                .containsExactly(2, 3);
    }

    @Test
    void twoNodesThatAreEachRightMayStillDiverge() throws IOException {
        put(1, false);
        put(2, true);
        Snapshot one = history.readAll(cluster);
        assertThat(history.compare(one, history.readAll(cluster))).isNull();
        table.put("k", value(2).bytes());
        assertThat(history.compare(one, history.readAll(cluster)).verdict()).isEqualTo(Verdict.DIVERGED);
    }
}
