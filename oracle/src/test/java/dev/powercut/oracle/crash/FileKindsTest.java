package dev.powercut.oracle.crash;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class FileKindsTest {
    @Test
    void allFilesThatAreNamedByAUuidAreOfOneKind() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            UUID name = new UUID(random.nextLong(), random.nextLong());
            assertThat(FileKinds.of("values/" + name + ".blob")).isEqualTo("values/*.blob");
            assertThat(FileKinds.of("part-" + name)).isEqualTo("part-*");
        }
    }
}
