package dev.powercut.oracle.kv.recorded;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.oracle.Promise;
import dev.powercut.oracle.kv.Contract;
import dev.powercut.oracle.kv.Operation;
import dev.powercut.oracle.kv.Shape;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ScriptTest {
    private static final Contract CONTRACT = new Contract(Promise.DURABLE, true, false, false, false, false, 1);

    @Test
    void workAfterACrashHasALongKeyOnlyIfTheRecordingHadOne() {
        Set<Boolean> seen = new HashSet<>();
        for (long seed = 0; seed < 40; seed++) {
            for (Shape shape : Shape.draw(seed, CONTRACT, new Shape.Fixed(4, 3, null))) {
                Script script = Script.of(seed, shape, CONTRACT, true);
                assertThat(script.spareRun((int) seed, 1)).hasSize(1);
                assertThat(!hasLongKey(script.spare()) || hasLongKey(script.operations()))
                        .isTrue();
                seen.add(hasLongKey(script.spare()));
            }
        }
        assertThat(seen).containsOnly(true, false);
    }

    private static boolean hasLongKey(List<Operation> operations) {
        return operations.stream()
                .flatMap(operation -> operation.edits().stream())
                .anyMatch(edit -> edit.key().length() > 100);
    }
}
