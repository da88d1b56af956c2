package dev.powercut.oracle.kv;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RefusalTest {
    private static final String LONG = "k".repeat(200);

    @Test
    void itNamesAllThatIsUnusual() {
        assertThat(Refusal.of(put("k", 6000), "no")).isNull();
        assertThat(Refusal.of(put("k", 0), "no").what()).isEqualTo("empty values");
        assertThat(Refusal.of(put(LONG, 6001), "no").what()).isEqualTo("large values or long keys");
    }

    @Test
    void aKeyThatWasStoredCannotBeRefusedButItsValueCan() {
        Operation delete = Operation.write(1, LONG, null);
        assertThat(Refusal.isRuledOut(delete, List.of(put(LONG, 10)))).isTrue();
        assertThat(Refusal.isRuledOut(delete, List.of(delete))).isFalse();
        assertThat(Refusal.isRuledOut(put(LONG, 0), List.of(put(LONG, 10)))).isFalse();
        assertThat(Refusal.isRuledOut(put(LONG, 6001), List.of(put(LONG, 10)))).isFalse();
    }

    private static Operation put(String key, int length) {
        return Operation.write(0, key, new Value(1, length, Value.Texture.NOISE));
    }
}
