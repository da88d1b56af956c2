package dev.powercut.oracle.kv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.powercut.oracle.Promise;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EventCodecTest {
    private static final Contract ALL = new Contract(Promise.ORDERED, true, true, true, true, true, 4);

    @Property(tries = 20, seed = "1")
    void eventsComeBackAndACutIsNoticed(@ForAll long seed) {
        List<Event> events =
                new ArrayList<>(List.of(new Event.Promised(ALL), new Event.Killed(), new Event.PowerLost()));
        for (Shape shape : Shape.draw(seed, ALL, Shape.Fixed.NOTHING)) {
            Stream.generate(new Workload(seed, shape, ALL))
                    .limit(30)
                    .forEach(operation -> events.addAll(List.of(
                            new Event.Began(operation),
                            new Event.Failed(1),
                            new Event.Recovered(operation.edits()),
                            new Event.Returned(3))));
        }
        byte[] bytes = EventCodec.encode(events);
        assertThat(EventCodec.decode(bytes)).isEqualTo(events);
        assertThatThrownBy(() -> EventCodec.decode(Arrays.copyOf(bytes, bytes.length - 1)))
                .isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void storedConstantsKeepTheirPositions() {
        assertThat(Arrays.toString(Promise.values())).isEqualTo("[durable, ordered, atomic]");
        assertThat(Arrays.toString(Operation.Verb.values()))
                .isEqualTo("[WRITE, COMMIT, UNSYNCED, SYNC, COMPACT, READ, SCAN]");
        assertThat(Arrays.toString(Value.Texture.values())).isEqualTo("[NOISE, COMPRESSIBLE, ZEROS]");
    }
}
