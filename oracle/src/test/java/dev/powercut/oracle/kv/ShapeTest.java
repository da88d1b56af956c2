package dev.powercut.oracle.kv;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.Promise;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ShapeTest {
    private static final Contract ALL = new Contract(Promise.DURABLE, true, true, true, true, true, 4);

    private static List<Operation> operations(long seed, Shape shape, Contract contract) {
        return Stream.generate(new Workload(seed, shape, contract))
                .limit(shape.operations())
                .toList();
    }

    private static List<Value> values(List<Operation> operations) {
        return operations.stream()
                .flatMap(each -> each.edits().stream())
                .map(Edit::value)
                .filter(Objects::nonNull)
                .toList();
    }

    @Property(tries = 30, seed = "1")
    void everyDefaultRunReachesEveryExtreme(@ForAll long seed) {
        List<Operation> all = new ArrayList<>();
        for (Shape shape : Shape.draw(seed, ALL, Shape.Fixed.NOTHING)) {
            Map<String, Integer> owners = new HashMap<>();
            for (Operation operation : operations(seed, shape, ALL)) {
                all.add(operation);
                operation
                        .edits()
                        .forEach(edit -> assertThat(owners.computeIfAbsent(edit.key(), key -> operation.writer()))
                                .isEqualTo(operation.writer()));
            }
        }
        assertThat(all).extracting(Operation::kind).contains(Operation.Verb.values());
        for (int changes : List.of(6, 400, 600)) {
            assertThat(all.stream()
                            .filter(operation -> operation.edits().size() == changes)
                            .map(Operation::kind))
                    .contains(Operation.Verb.COMMIT, Operation.Verb.UNSYNCED);
        }
        assertThat(all.stream()
                        .flatMap(each -> each.edits().stream())
                        .map(edit -> edit.key().length()))
                .contains(1, 200);
        assertThat(values(all)).extracting(Value::length).contains(0, 1, 16, 6000, 65_535, 65_536, 65_537, 256 << 10);
        assertThat(new Catalog(all, true).size()).isGreaterThan(1500);
        assertThat(values(all))
                .anyMatch(value -> value.length() > 1 << 20)
                .extracting(Value::texture)
                .contains(Value.Texture.values());
    }

    @Test
    void whatTheUserGivesStaysFixed() {
        for (Shape shape : Shape.draw(3, ALL, new Shape.Fixed(50, 3, new ValueSizes(100, 100)))) {
            List<Operation> operations = operations(3, shape, ALL);
            assertThat(operations).hasSize(50);
            assertThat(new Catalog(operations, true).size()).isLessThanOrEqualTo(3);
            assertThat(values(operations)).isNotEmpty().allMatch(value -> value.length() == 100);
        }
    }

    @Property(tries = 200, seed = "1")
    void aValueIsRecognisedAndAChangedByteIsNot(@ForAll long identity, @ForAll Value.Texture texture) {
        Value value = new Value(identity, 1 + Math.floorMod(identity, 2000), texture);
        byte[] bytes = value.bytes();
        assertThat(value.matches(bytes)).isTrue();
        int at = Math.floorMod(identity >> 20, bytes.length);
        bytes[at] ^= 1;
        assertThat(value.commonPrefix(bytes)).isEqualTo(at);
    }
}
