package dev.powercut.oracle.kv;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class NoCrashControlTest {
    private static final String LONG = "k".repeat(200);

    private final History history = new History(new Catalog(true));
    private final NoCrashControl control = new NoCrashControl();
    private final List<List<Operation>> trials = new ArrayList<>();

    @Test
    void aRefusalNamesAllThatIsUnusual() {
        assertThat(put("k", 6000).isUnusual()).isFalse();
        assertThat(InputSize.of(put("k", 0)).unusual()).isEqualTo("empty values");
        assertThat(InputSize.of(put(LONG, 6001)).unusual()).isEqualTo("large values or long keys");
    }

    @Test
    void aLimitIsARefusalAndNeedsNoSecondTrialForWhatIsLarger() {
        assertThat(isRefusal(put("k", 9000), all -> last(all).bytes() > 8000)).isTrue();
        assertThat(isRefusal(put("k", 20_000), all -> last(all).bytes() > 8000)).isTrue();
        assertThat(trials).hasSize(1);
        assertThat(isRefusal(put("k", 7000), all -> last(all).bytes() > 8000)).isFalse();
        assertThat(isRefusal(put(LONG, 10), all -> last(all).bytes() > 8000)).isFalse();
    }

    @Test
    void whatNoLongerFitsIsRefusedToo() {
        history.add(new Event.Began(put("k1", 5000)));
        history.add(new Event.Returned(0));
        assertThat(isRefusal(put("k", 9000), all -> all.size() > 1)).isTrue();
    }

    @Test
    void aThrowOnOneSizeOneKeyOrADeleteIsNoLimit() {
        assertThat(isRefusal(put("k", 1 << 16), all -> last(all).bytes() == 1 << 16))
                .isFalse();
        assertThat(isRefusal(put("k", 9000), all -> last(all).valueOf("k") != null))
                .isFalse();
        assertThat(isRefusal(Operation.write(1, LONG, null), all -> last(all).bytes() == 0))
                .isFalse();
    }

    private boolean isRefusal(Operation operation, Predicate<List<Operation>> throwsOnLast) {
        return control.isRefusal(operation, () -> history, all -> {
            trials.add(all);
            return throwsOnLast.test(all) ? Finding.failed("", "no").expecting("", last(all)) : null;
        });
    }

    private static Operation last(List<Operation> operations) {
        return operations.get(operations.size() - 1);
    }

    private static Operation put(String key, int length) {
        return Operation.write(0, key, new Value(1, length, Value.Texture.NOISE));
    }
}
