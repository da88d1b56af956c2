package dev.powercut.runner.campaign;

import static org.assertj.core.api.Assertions.assertThat;

import dev.powercut.engine.api.Locatable;
import dev.powercut.worker.torture.FlipSites;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlipAimTest {
    @TempDir
    Path dir;

    @Test
    void theEndsOfFilesAndOfRecordsAreHitHoweverLongTheyAre() throws IOException {
        assertThat(offsets(List.of(new Locatable.Location("a", 10_000, 50_000))))
                .anyMatch(at -> at < 32)
                .anyMatch(at -> at >= 10_000 && at < 10_032)
                .anyMatch(at -> at >= 59_992 && at < 60_000)
                .anyMatch(at -> at >= 99_992)
                .allMatch(at -> at >= 0 && at < 100_000);
    }

    @Test
    void keysAreFoundInAnEngineThatLocatesNothing() throws IOException {
        assertThat(offsets(List.of()))
                .anyMatch(at -> at >= 49_984 && at < 50_000)
                .anyMatch(at -> at >= 50_000 && at < 50_006);
    }

    private List<Long> offsets(List<Locatable.Location> live) throws IOException {
        Files.writeString(dir.resolve("a"), ".".repeat(50_000) + "s42-k0" + ".".repeat(49_994));
        FlipAim aim = new FlipAim(dir, new FlipSites(true, List.of("a"), live), 42);
        List<Long> offsets = new ArrayList<>();
        for (int round = 1; round <= 50; round++) {
            offsets.add(aim.choose(round).offset());
        }
        return offsets;
    }
}
